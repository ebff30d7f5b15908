import { BindingError } from '../wgsl/errors';
import {
  arrayLayout,
  type Layout,
  openTail,
  roundUp,
  type Scalar,
  scalarCount,
  soleScalar,
  strideOf,
} from '../wgsl/layout';
import { pack, padded } from '../wgsl/pack';
import { bytesOf, isNumbers, scalarOfArray } from '../wgsl/scalars';
import { needsNoUnpacking, unpack } from '../wgsl/unpack';
import type { Backend, Memory, Range } from './backend';
import { type ElementType, type Flat, type HostData, layoutOfType } from './element-type';
import { usage } from './errors';

export const product = (shape: readonly number[]) => shape.reduce((a, b) => a * b, 1);

export function checkedShape(shape: number | readonly number[]): readonly number[] {
  const axes = Array.isArray(shape) ? [...shape] : [shape];
  if (axes.length && axes.every((length) => Number.isInteger(length) && length >= 0)) return axes;
  throw usage(`An array's shape needs whole numbers from 0 up, but got [${axes.join(', ')}].`);
}

export function packElements(element: Layout, data: unknown, convert: boolean): Uint8Array {
  if (!openTail(element)) return pack(arrayLayout(element), data, 'The array', convert);
  if (Array.isArray(data) && data.length === 1) return pack(element, data[0], element.name);
  throw new BindingError(`${element.name} ends in a runtime-sized array, so it needs a list of exactly one object.`);
}

/** An array in GPU memory. `Data` is what `read()` gives. */
export class GpuArray<Data = unknown> {
  readonly #backend: Backend;
  readonly #memory: Memory;
  /** @internal */
  readonly element: Layout;
  readonly shape: readonly number[];
  /** The number of elements. */
  readonly length: number;
  readonly byteOffset: number;
  readonly byteLength: number;
  #range?: Range;

  /** @internal */
  constructor(
    backend: Backend,
    memory: Memory,
    element: Layout,
    shape: readonly number[],
    byteOffset: number,
    byteLength: number,
  ) {
    this.#backend = backend;
    this.#memory = memory;
    this.element = element;
    this.shape = shape;
    this.length = product(shape);
    this.byteOffset = byteOffset;
    this.byteLength = byteLength;
  }

  /** A lazy array is computed when this is first read. @internal */
  get memory(): Memory {
    return this.#memory;
  }

  get buffer(): GPUBuffer {
    return this.#alive().buffer;
  }

  /** The bytes from one element to the next. */
  get stride(): number {
    return strideOf(this.element);
  }

  /** Undefined for a struct whose members differ in type. */
  get scalar(): Scalar | undefined {
    return soleScalar(this.element);
  }

  /** The numbers in one element. */
  get components(): number {
    return scalarCount(this.element);
  }

  /** The values as they are now, without padding. Reusing `into` saves allocating a large array. */
  async read(into?: Data): Promise<Data> {
    const direct = isNumbers(into) && needsNoUnpacking(this.element) && scalarOfArray(into) === this.scalar;
    if (into !== undefined && !(direct && into.byteLength === this.byteLength)) {
      throw usage('read(into) needs a typed array of the same type and length, without padding.');
    }
    const bytes = direct ? bytesOf(into) : new Uint8Array(this.byteLength);
    await this.#backend.read(this.#alive(), this.byteOffset, bytes);
    return into ?? (unpack(this.element, bytes) as Data);
  }

  /** Uploads `data` to the elements from `start` on. */
  write(data: Flat<Data> | readonly (number | readonly number[])[], start = 0): void {
    const bytes = packElements(this.element, data, false);
    const offset = start * this.stride;
    if (!Number.isInteger(start) || start < 0 || offset + bytes.length > this.byteLength) {
      const count = bytes.length / this.stride;
      throw usage(`${count} elements from index ${start} do not fit an array of ${this.length}.`);
    }
    this.memory.beforeChange?.();
    this.#backend.write(this.#words(this.byteOffset + offset, bytes.length), padded(bytes, 4));
  }

  clear(): void {
    this.memory.beforeChange?.();
    this.#backend.clear(this.range);
  }

  /** Copies on the GPU, from another array of the same size. */
  copyFrom(source: GpuArray<Data>): void {
    if (source.byteLength !== this.byteLength) {
      const sizes = `${source.byteLength} bytes into ${this.byteLength}`;
      throw usage(`copyFrom cannot copy ${sizes}. Use slice() to make the sizes equal.`);
    }
    const [from, to] = [source.range, this.range];
    to.memory.beforeChange?.();
    this.#backend.copy(from, to);
  }

  /** A window onto the same memory, along the first axis. */
  slice(start: number, end = this.shape[0]): GpuArray<Data> {
    if (!(Number.isInteger(start) && Number.isInteger(end) && start >= 0 && start <= end && end <= this.shape[0])) {
      throw usage(`slice(${start}, ${end}) is outside an array of ${this.shape[0]}.`);
    }
    const rest = this.shape.slice(1);
    const row = product(rest) * this.stride;
    const offset = this.byteOffset + start * row;
    return new GpuArray(
      this.#backend,
      this.#alive(),
      this.element,
      [end - start, ...rest],
      offset,
      (end - start) * row,
    );
  }

  /** The same bytes as another type or shape. */
  as<Type extends ElementType>(type: Type, shape?: number | readonly number[]): GpuArray<HostData<Type>> {
    const element = layoutOfType(type);
    const count = openTail(element) ? 1 : this.byteLength / strideOf(element);
    if (!Number.isInteger(count) || (shape !== undefined && product(checkedShape(shape)) !== count)) {
      const wanted = `${shape === undefined ? 'a whole number of' : `[${shape}]`} ${element.name}`;
      throw usage(`${this.byteLength} bytes are not ${wanted}, of ${strideOf(element)} bytes each.`);
    }
    const axes = checkedShape(shape ?? (count === this.length ? this.shape : count));
    return new GpuArray(this.#backend, this.#alive(), element, axes, this.byteOffset, this.byteLength);
  }

  /** Without this, `gpu.sum(x) / n` would be NaN in silence. @internal */
  valueOf(): never {
    throw usage('A GPU array is not a number. Get its values with `await array.read()`, or compute with gpu.map.');
  }

  /** Gives the memory back before the run ends, with that of every slice of it. */
  free(): void {
    this.memory.beforeChange?.();
    this.#backend.release(this.memory);
  }

  /** @internal */
  get range(): Range {
    this.#alive();
    this.#range ??= this.#words(this.byteOffset, this.byteLength);
    return this.#range;
  }

  #words(offset: number, size: number): Range {
    const memory = this.#alive();
    if (offset % 4 || (size % 4 && roundUp(offset + size, 4) < memory.size)) {
      throw usage('The GPU moves whole 4-byte words: this part of the array starts or ends inside one.');
    }
    return { memory, offset, size: roundUp(size, 4) };
  }

  #alive(): Memory {
    this.checkAlive();
    return this.memory;
  }

  /** @internal */
  checkAlive(): void {
    if (!this.memory.freed) return;
    throw usage(
      'This GPU array has been freed. To keep an array between runs, make it in setup, or put it in the state that setup returned.',
    );
  }
}
