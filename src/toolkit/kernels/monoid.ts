/** An associative operator and its identity. */
import { usage } from '../../gpu/errors';
import { BindingError, type Place } from '../../wgsl/errors';
import { type Layout, sameLayout, soleScalar } from '../../wgsl/layout';
import { callOf, copied } from '../call';
import type { Operator } from '../operator';
import type { CombineOptions } from '../options';
import { invoke } from './invoke';
import type { KernelText } from './kernel-text';

export interface Monoid {
  label: string;
  element: Layout;
  /** The end of its subgroup builtin's name. Only commutative operators have one. */
  builtin?: string;
  /** The expression that combines `a` and `b`. */
  combine(k: KernelText): string;
  identity(k: KernelText): string;
}

const LIMITS = { f: [-Infinity, Infinity], u: [0, 2 ** 32 - 1], i: [-(2 ** 31), 2 ** 31 - 1] };
type Kind = keyof typeof LIMITS;

const KNOWN: { text: string; label: string; builtin: string; identity(kind: Kind): number | undefined }[] = [
  { text: 'a + b', label: 'sum', builtin: 'Add', identity: () => 0 },
  { text: 'a * b', label: 'product', builtin: 'Mul', identity: () => 1 },
  { text: 'min(a, b)', label: 'min', builtin: 'Min', identity: (kind) => LIMITS[kind][1] },
  { text: 'max(a, b)', label: 'max', builtin: 'Max', identity: (kind) => LIMITS[kind][0] },
  { text: 'a | b', label: 'or', builtin: 'Or', identity: (kind) => (kind === 'f' ? undefined : 0) },
  { text: 'a ^ b', label: 'xor', builtin: 'Xor', identity: (kind) => (kind === 'f' ? undefined : 0) },
  { text: 'a & b', label: 'and', builtin: 'And', identity: (kind) => ({ f: undefined, u: 2 ** 32 - 1, i: -1 })[kind] },
];

const bare = (text: string) => text.replace(/\s/g, '');
const BY_TEXT = new Map(KNOWN.map((known) => [bare(known.text), known]));

/** A number stands for a vector of it. */
export const filled = (layout: Layout, value: unknown) =>
  layout.kind === 'vector' && typeof value === 'number' ? Array(layout.count).fill(value) : value;

function knownMonoid(operator: Operator, element: Layout, given?: unknown): Monoid | undefined {
  const known = typeof operator === 'string' && BY_TEXT.get(bare(operator));
  if (!known || (element.kind !== 'scalar' && element.kind !== 'vector')) return undefined;
  const own = known.identity(soleScalar(element)?.[0] as Kind);
  if (own === undefined) return undefined;
  if (given !== undefined && /sum|product|xor/.test(known.label) && [given].flat().some((value) => value !== own))
    throw usage(`The identity of '${known.text}' is ${own}. It is no starting value.`);
  const value = copied(element, filled(element, given ?? own), 'identity');
  const { label, builtin } = known;
  return { label, builtin, element, combine: () => known.text, identity: (k) => k.uniform('identity', element, value) };
}

export const sumOf = (element: Layout) => knownMonoid('a + b', element) as Monoid;

export function monoidOf(
  operator: Operator,
  element: Layout,
  { identity, args = {} }: CombineOptions<unknown>,
  locate: () => Place | undefined,
): Monoid {
  const known = knownMonoid(operator, element, identity);
  if (known) return known;
  const leading = ['a', 'b'].map((name) => ({ name, layout: element }));
  const call = callOf(operator, args, { leading, result: element, place: locate() });
  if (!sameLayout(call.result, element))
    throw new BindingError(
      `This operator combines two ${element.name}, so it must return one, not ${call.result.name}.`,
    );
  if (identity === undefined)
    throw usage('This operator needs { identity }: the value that it leaves any other unchanged with.');
  const value = copied(element, filled(element, identity), 'identity');
  return {
    label: call.label,
    element,
    combine: (k) => invoke(k, call, ['a', 'b']),
    identity: (k) => k.uniform('identity', element, value),
  };
}

/** Declares the type `T`, `combine(a, b)` and `identity()`. */
export function declareMonoid(k: KernelText, monoid: Monoid): void {
  k.declare(`alias T = ${k.type(monoid.element)};
fn combine(a: T, b: T) -> T { return ${monoid.combine(k)}; }
fn identity() -> T { return ${monoid.identity(k)}; }`);
}
