/** An operator with its arguments: checked, and with host values copied, at the moment that a block is called. */
import { GpuArray } from '../gpu/array';
import { BindingError, CompileError } from '../wgsl/errors';
import { type Layout, sameLayout, widened } from '../wgsl/layout';
import { type Fragment, fragmentOf } from '../wgsl/operators/fragment';
import { pack, packInto } from '../wgsl/pack';
import { describeValue, isNumbers } from '../wgsl/scalars';
import type { Args, Offer, Operator } from './operator';
import { POSITIONS, resolveOperator } from './resolve';

/** Where a parameter's value comes from. */
export type Input =
  | { kind: 'leading'; index: number }
  | { kind: 'element'; name: string; array: GpuArray }
  | { kind: 'neighbour'; name: string; array: GpuArray; offset: number[] }
  | { kind: 'window'; name: string; array: GpuArray; layout: Layout }
  | { kind: 'value'; name: string; value: unknown; layout: Layout }
  | { kind: 'position'; name: string };

export interface Call {
  fragment: Fragment;
  label: string;
  inputs: Input[];
  /** The values of its bindings and overrides, by their names in the fragment. */
  globals: Map<string, { name: string; value: unknown }>;
  result: Layout;
}

export function callOf(operator: Operator, args: Args, context: Omit<Offer, 'named'>): Call {
  const named: Offer['named'] = {};
  for (const [name, value] of Object.entries(args)) {
    named[name] = { value, layout: value instanceof GpuArray ? value.element : undefined };
    if (value instanceof GpuArray) value.checkAlive();
  }
  const resolved = resolveOperator(operator, { ...context, named });
  const fragment = fragmentOf(resolved.shader, resolved.name);
  const { parameters, bindings, overrides, written, result, place } = fragment;
  const title = typeof operator === 'string' ? `'${operator.trim()}'` : fragment.name;
  const values: Args = { ...resolved.values, ...args };
  const aliasOf = (name: string) => resolved.aliases?.[name] ?? { name };
  const missing = (name: string) => new BindingError(`${title} uses ${name}, but no value was passed for it.`);

  if (written.length)
    throw new CompileError(`${title} writes to ${written[0]}, but an operator only returns a value.`, place);
  if (!result.layout) throw new CompileError(`${title} must return a bool, or a type that an array can hold.`, place);
  if (parameters.length < context.leading.length) {
    const wanted = context.leading.map(({ name, layout }) => `${name}: ${layout.name}`).join(', ');
    throw new CompileError(`Here, ${title} needs the parameters (${wanted}).`, place);
  }
  const known = [
    ...parameters.slice(context.leading.length),
    ...resolved.shader.bindings,
    ...resolved.shader.overrides,
  ];
  // An expression may leave some of its arguments unused, which then only give it a shape.
  const unknown =
    typeof operator === 'object' && Object.keys(args).find((arg) => !known.some(({ name }) => name === arg));
  if (unknown)
    throw new BindingError(
      `${title} has nothing named ${unknown}. It takes: ${known.map(({ name }) => name).join(', ') || 'nothing'}.`,
    );

  const inputs = parameters.map(({ name: own, layout, isBool }, index): Input => {
    if (!layout) throw new CompileError(`The parameter ${own} of ${title} has a type that cannot be passed in.`, place);
    const expect = (wanted: Layout, given: Layout, name: string) => {
      if (sameLayout(wanted, widened(given))) return;
      throw new BindingError(
        `${title} takes ${name} as ${isBool ? 'bool' : wanted.name}, but got an array of ${given.name}.`,
      );
    };
    if (index < context.leading.length) {
      expect(layout, context.leading[index].layout, own);
      return { kind: 'leading', index };
    }
    const { name, offset } = aliasOf(own);
    const value = Object.hasOwn(values, name) ? values[name] : undefined;
    if (value === undefined) {
      if (POSITIONS.includes(name) && layout.kind === 'scalar') return { kind: 'position', name };
      throw missing(name);
    }
    if (layout.kind === 'scalar' && isNumbers(value))
      throw new BindingError(
        `${title} takes ${name} from a number or a GPU array, but got ${describeValue(value)}. Upload it with gpu.array.`,
      );
    if (!(value instanceof GpuArray))
      return { kind: 'value', name, layout, value: copied(layout, isBool ? truth(value, name) : value, name) };
    if (layout.kind !== 'array') {
      expect(layout, value.element, name);
      return offset ? { kind: 'neighbour', name, array: value, offset } : { kind: 'element', name, array: value };
    }
    const { sizes, element } = windowOf(layout);
    if (sizes.length !== context.rank) {
      throw new BindingError(
        `${title} takes ${name} as a window of ${sizes.length} axes, which needs gpu.stencil on an array with as many.`,
      );
    }
    expect(element, value.element, name);
    return { kind: 'window', name, array: value, layout };
  });

  const globals: Call['globals'] = new Map();
  for (const { name: own, resource } of bindings) {
    const { name } = aliasOf(own);
    const value = values[name];
    if (resource.kind !== 'buffer')
      throw new CompileError(`An operator cannot use the ${resource.kind} ${own}.`, place);
    if (value === undefined) throw missing(name);
    globals.set(own, { name, value: value instanceof GpuArray ? value : copied(resource.layout, value, name) });
  }
  for (const name of overrides) if (values[name] !== undefined) globals.set(name, { name, value: values[name] });
  return { fragment, label: resolved.label ?? resolved.name, inputs, globals, result: result.layout };
}

/** The sizes of nested arrays, outermost first, and what the innermost holds. */
export function windowOf(layout: Layout): { sizes: number[]; element: Layout } {
  if (layout.kind !== 'array') return { sizes: [], element: layout };
  const { sizes, element } = windowOf(layout.element);
  return { sizes: [layout.count ?? 0, ...sizes], element };
}

const SPARE = new DataView(new ArrayBuffer(4));

/** Refuses a value that does not fit. */
export function copied(layout: Layout, value: unknown, name: string): unknown {
  // Making a buffer for each number would be a good part of a block's cost.
  if (layout.kind === 'scalar') packInto(SPARE, 0, layout, value, name);
  else pack(layout, value, name);
  return typeof value === 'object' ? structuredClone(value) : value;
}

function truth(value: unknown, name: string): number {
  if (typeof value === 'boolean') return Number(value);
  throw new BindingError(`${name} is bool and needs true or false, but got ${describeValue(value)}.`);
}

/** The GPU arrays that it reads. */
export function arraysOf({ inputs, globals }: Call): GpuArray[] {
  const values = [
    ...inputs.map((input) => 'array' in input && input.array),
    ...[...globals.values()].map(({ value }) => value),
  ];
  return values.filter((value) => value instanceof GpuArray);
}
