/** What the blocks take and give. */
import type { GpuArray } from '../gpu/array';
import type { Args } from './operator';

/** What lies outside a stencil's array: its nearest edge, its other side, its reflection, or this element. */
export type Boundary = 'clamp' | 'wrap' | 'mirror' | number | object;

export interface Into<Data> {
  /** The array that gets the result, in place of a new one. It may be one of the inputs. */
  into?: GpuArray<Data>;
}

export interface MapOptions<Data> extends Into<Data> {
  /** Needed where no array is taken element by element. */
  shape?: number | readonly number[];
  /** With `false`, it runs now and its result is kept. */
  lazy?: boolean;
}

export interface StencilOptions<Data> extends Into<Data> {
  /** `'clamp'` unless given. */
  boundary?: Boundary;
  /** With `false`, it runs now and its result is kept. */
  lazy?: boolean;
}

export interface CombineOptions<Data> extends Into<Data> {
  /** The value that changes nothing. Known for `a + b`, `a * b`, `min(a, b)`, `max(a, b)` and the bitwise operators. */
  identity?: number | object;
  /** What the operator uses beside its two operands. */
  args?: Args;
}

export interface RowOptions<Data> extends Into<Data> {
  /** Gives a result for each row: along the last axis. */
  rows?: boolean;
}

export interface ScanOptions<Data> extends CombineOptions<Data> {
  /** Leaves each element out of its own result. */
  exclusive?: boolean;
  /** An array of one element, which gets the result of the whole. */
  total?: GpuArray<Data>;
}

export interface HistogramOptions extends Into<Uint32Array> {
  bins: number;
  /** The range that the bins divide. Without it, each element is an integer: the number of its bin. */
  min?: number;
  max?: number;
}

export interface Filtered<Data> {
  /** As long as the input: the elements that were kept, then zeros. */
  values: GpuArray<Data>;
  /** How many were kept, in an array of one element. */
  count: GpuArray<Uint32Array>;
  /** Reads the count, and then only the elements that were kept. */
  read(): Promise<Data>;
}

/** 8- and 16-bit integers come out as 32-bit ones. */
export type Wide<Data> = Data extends Uint8Array | Uint16Array
  ? Uint32Array
  : Data extends Int8Array | Int16Array
    ? Int32Array
    : Data;
