/** An operator is a WGSL function. Expressions, functions of `.wgsl` files and TypeScript functions all become one. */
import type { Place } from '../wgsl/errors';
import type { Layout } from '../wgsl/layout';
import type { Aliases } from '../wgsl/operators/expression';
import type { Shader } from '../wgsl/shader';

/** A function of a `.wgsl` file that is not an entry point. `Data` is what an array of its results reads as. */
export interface WgslFunction<Data = unknown> {
  readonly kind: 'function';
  readonly name: string;
  /** Only for the type checker. */
  readonly data?: Data;
}

/** A WGSL expression, a function imported from a `.wgsl` file, or a TypeScript function. */
export type Operator<Data = unknown> = string | WgslFunction<Data> | MarkedFunction;

/** A function whose body starts with `'use gpu'`. */
// biome-ignore lint/suspicious/noExplicitAny: its parameters take their types from the block
type MarkedFunction = (...args: any[]) => unknown;

/** What an operator's names stand for: GPU arrays, and host values such as numbers. */
export type Args = Record<string, unknown>;

/** @internal */
export class LoadedFunction implements WgslFunction {
  readonly kind = 'function';

  constructor(
    readonly shader: Shader,
    readonly name: string,
  ) {}
}

/** What a block can give an operator. @internal */
export interface Offer {
  /** The types of its first parameters, whatever their names: two for a reduce, one for a filter, none for a map. */
  leading: { name: string; layout: Layout }[];
  /** What the caller passed by name. A GPU array has the layout of its elements, and a host value has none. */
  named: Record<string, { value: unknown; layout?: Layout }>;
  /** In a stencil, the number of axes. */
  rank?: number;
  /** The type that the result must have, where that is settled. */
  result?: Layout;
  /** Where the block was called. */
  place?: Place;
}

/**
 * The function `name` of `shader`, with whatever it calls. `shader.locate` gives the user's lines.
 *
 * After the leading ones, each parameter is filled by its name: from a GPU array (an element, or in a stencil a window
 * of a fixed-size array type), from a host value (as a uniform), or with the position (`i`, `column`, `row`, `layer`).
 * The bindings and overrides that the function uses are filled by name too, as by `gpu.run`. Their groups and numbers
 * do not matter, and neither do clashes between the names of different operators.
 * @internal
 */
export interface Resolved {
  /** Keep this the same object for the same text: what is learnt of it is cached. */
  shader: Shader;
  name: string;
  /** For kernels' names. Defaults to `name`. */
  label?: string;
  /** Values that the operator brings itself, such as the variables that a closure captured. */
  values?: Record<string, unknown>;
  /** Parameters and bindings that are filled from another name than their own. */
  aliases?: Aliases;
}
