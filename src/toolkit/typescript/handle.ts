/** Recognises functions marked `'use gpu'` without loading the compiler: each of them brings it along. */
import type { Compute } from '../../gpu/compute';
import type { Offer, Resolved } from '../operator';

/** A function as it was written, without its types. The transform leaves this in its place. */
export interface Site {
  name: string;
  file: string;
  line: number;
  /** The parameters and the body. */
  text: string;
  /** Annotations, by the offset in `text` where what they annotate ends. */
  types: Record<number, string>;
  /** The captured constants that were written with a decimal point. */
  floats: string[];
}

/** A site, with the values that it captures at this moment. @internal */
export interface GpuFunction {
  site: Site;
  captured: Record<string, unknown>;
  asOperator(offer: Offer): Resolved;
  /** On the CPU where there is no `gpu`. */
  loop(gpu: Compute | undefined, size: readonly number[], args: readonly unknown[]): void;
}

/** Passed to a transformed function, makes it give its `GpuFunction`. */
export const DESCRIBE = Symbol.for('kernelpad.describe');

/** Starts the text that describes a site. */
export const SITE_MARK = 'use gpu ';

/** The mark must be the first text in the function, or this is only a function around a marked one. */
const TRANSFORMED = new RegExp(`^[^({]*\\(\\.\\.\\.[\\w$]+\\)[^"'\`]*["'\`]${SITE_MARK}`);
const transformed = new WeakMap<object, boolean>();

export const mentionsDirective = (text: string) => /(['"])use gpu\1/.test(text);

/** @internal */
export function gpuFunctionOf(value: unknown): GpuFunction | undefined {
  if (typeof value !== 'function') return undefined;
  if (!transformed.has(value)) transformed.set(value, TRANSFORMED.test(String(value)));
  return transformed.get(value) ? value(DESCRIBE) : undefined;
}
