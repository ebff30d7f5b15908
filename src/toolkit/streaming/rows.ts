/** Host arrays that are cut along their first axis. */
import type { GpuArray } from '../../gpu/array';
import { product } from '../../gpu/array';
import type { ElementType, Flat, NumberArray } from '../../gpu/element-type';
import { usage } from '../../gpu/errors';
import { asFlat } from '../../wgsl/pack';
import { describeValue, scalarOfArray } from '../../wgsl/scalars';

export type HostArrays = Record<string, Flat<NumberArray>>;

/** A GPU array for each host array. */
export type Tiles<Arrays> = {
  [Name in keyof Arrays]: GpuArray<Arrays[Name] extends { data: infer Data } ? Data : Arrays[Name]>;
};

export class Rows {
  readonly data: NumberArray;
  readonly type: ElementType;
  readonly count: number;
  readonly rowBytes: number;
  readonly #rowShape: readonly number[];

  /** `subject` starts a message, as in "gpu.stream's input x". */
  constructor(value: unknown, subject: string) {
    const flat = asFlat(value);
    const type = flat && scalarOfArray(flat.data);
    if (!type) {
      const got = describeValue(flat?.data ?? value);
      const message = `${subject} must be a typed array of at most 32 bits a number, or { data, shape }, but is ${got}.`;
      throw usage(message);
    }
    this.data = flat.data as NumberArray;
    this.type = type as ElementType;
    const shape = flat.shape ?? [this.data.length];
    if (product(shape) !== this.data.length)
      throw usage(`${subject} has ${this.data.length} numbers for the shape [${shape}].`);
    this.count = shape[0];
    this.#rowShape = shape.slice(1);
    this.rowBytes = product(this.#rowShape) * this.data.BYTES_PER_ELEMENT;
  }

  shapeOf(rows: number): number[] {
    return [rows, ...this.#rowShape];
  }

  part(start: number, end: number): NumberArray {
    const width = this.rowBytes / this.data.BYTES_PER_ELEMENT;
    return this.data.subarray(start * width, end * width);
  }

  overlaps({ data }: Rows): boolean {
    const { buffer, byteOffset, byteLength } = this.data;
    return (
      data.buffer === buffer &&
      data.byteOffset < byteOffset + byteLength &&
      byteOffset < data.byteOffset + data.byteLength
    );
  }
}

export const rowsOf = (arrays: HostArrays, subject: string) =>
  new Map(Object.entries(arrays).map(([name, value]) => [name, new Rows(value, `${subject} ${name}`)]));

/** The number of rows that all of them have. */
export function commonCount(arrays: [name: string, rows: Rows][], caller: string): number {
  if (!arrays.length) throw usage(`${caller} needs at least one array.`);
  if (arrays.every(([, rows]) => rows.count === arrays[0][1].count)) return arrays[0][1].count;
  const counts = arrays.map(([name, rows]) => `${name} has ${rows.count}`).join(', ');
  throw usage(
    `${caller} cuts its arrays along their first axis, which must be equally long, but ${counts}. ` +
      'Give an array of wider rows as { data, shape: [rows, width] }.',
  );
}
