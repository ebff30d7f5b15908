/** The types of a function's arguments, from its annotations or else from the values. Both sides use these rules. */
import { GpuArray } from '../../gpu/array';
import { arrayLayout, type Layout, namedLayout } from '../../wgsl/layout';
import { describeValue } from '../../wgsl/scalars';
import type { Parameter, Signature } from './compiler/program';
import {
  BOOL,
  type BufferType,
  ELEMENTS,
  F32,
  I32,
  refuse,
  refuseUnknownAnnotation,
  supported,
  vectorOf,
} from './compiler/types';
import type { GpuFunction } from './handle';
import { tagOf } from './std';

export type Marked = Pick<GpuFunction, 'site' | 'captured'>;

/** An array without its shape. */
export const flat = (value: unknown) => (value as { data?: unknown; shape?: unknown } | undefined)?.data ?? value;

/** Tells apart all values for which `typeOf` differs. */
export function kindOf(value: unknown): string {
  if (typeof value !== 'object') return typeof value;
  return value instanceof GpuArray
    ? JSON.stringify(value.element)
    : (tagOf(value) ?? `${flat(value)?.constructor.name}`);
}

export function typeOf({ name, annotation, declared }: Parameter, value: unknown): Layout {
  if (declared) return declared;
  if (value instanceof GpuArray) return arrayLayout(supported(value.element));
  const kind = kindOf(value);
  if (kind === 'number') refuseUnknownAnnotation(annotation);
  if (kind === 'number' || kind === 'boolean') return kind === 'number' ? F32 : BOOL;
  if (kind.startsWith('vec')) return namedLayout(kind);
  if (Object.hasOwn(ELEMENTS, kind)) return arrayLayout(ELEMENTS[kind]);
  return refuse(
    `The type of ${name} cannot be told from ${describeValue(value)}. Annotate it, as f32[], vec3f or a struct imported from WGSL.`,
  );
}

export const asArgument = (type: Layout, binding: number): Layout | BufferType =>
  type.kind === 'array' ? { ...type, binding } : type;

export const loopSignature =
  ({ site }: Marked, rank: number, args: readonly unknown[]): Signature =>
  ([index, ...rest]) => {
    if (!index || rest.length !== args.length)
      refuse(`${site.name} must take an index and then the loop's ${args.length} arguments.`);
    const given = rest.map((parameter, k) => asArgument(typeOf(parameter, args[k]), k + 1));
    const position = rank > 1 ? vectorOf(rank, I32) : I32;
    const fitting = index.declared?.name.replace(/u(32)?$/, 'i$1') === position.name;
    return { given: [fitting ? (index.declared as Layout) : position, ...given], wanted: [index.declared] };
  };
