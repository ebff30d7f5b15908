/** One description of where numbers lie, for all the forms in which a picture takes them. */
import type { NdArray, TypedArray } from '../data/nd-array';
import type { GpuArray } from '../gpu/array';
import type { HostValues, Strided, Values } from './pictures';

export const ARRAY_TYPES = {
  f64: Float64Array,
  f32: Float32Array,
  u32: Uint32Array,
  i32: Int32Array,
  u16: Uint16Array,
  i16: Int16Array,
  u8: Uint8Array,
  i8: Int8Array,
};
export type Scalar = keyof typeof ARRAY_TYPES;

/** Column `c` of row `i` is the scalar at `start + i * stride + c * step`. */
export interface Field {
  name: string;
  data: GpuArray<unknown> | TypedArray;
  scalar: Scalar;
  start: number;
  stride: number;
  step: number;
  length: number;
  width: number;
  shape: readonly number[];
  scale: number;
  shift: number;
  /** A stored value that counts as missing. */
  blank?: number;
}

export const scalarBytes = (field: Pick<Field, 'scalar'>) => ARRAY_TYPES[field.scalar].BYTES_PER_ELEMENT;
export const isFloat = (field: Field) => field.scalar.startsWith('f');
const onGpu = (values: object): values is GpuArray<unknown> => 'buffer' in values && !ArrayBuffer.isView(values);

/** @param name What the user calls it, for messages. */
export function fieldOf(values: Values, name: string): Field {
  if (typeof values !== 'object' || !values) throw new Error(`The picture needs an array for "${name}".`);
  return 'array' in values ? stridedField(values, name) : wholeField(values, name);
}

function wholeField(values: GpuArray<unknown> | HostValues, name: string, structScalar: Scalar = 'f32'): Field {
  const plain = { name, start: 0, stride: 1, step: 1, width: 1, scale: 1, shift: 0 };
  if (onGpu(values)) {
    const scalar = (values.scalar ?? structScalar) as Scalar;
    if (!(scalar in ARRAY_TYPES)) throw new Error(`"${name}" holds ${scalar}, which cannot be drawn. Use f32.`);
    // A lazy array is computed now, so that its kernel is submitted before the picture is drawn.
    void values.memory;
    const stride = values.stride / scalarBytes({ scalar });
    const width = values.components || stride;
    return { ...plain, data: values, scalar, stride, width, length: values.length, shape: values.shape };
  }
  const list = 'data' in values ? values.data : values;
  if (Array.isArray(list) && typeof list[0] === 'object') return wholeField(tableOfList(list, name), name);
  const data = Array.isArray(list) ? Float64Array.from(list) : (list as TypedArray);
  const scalar = hostScalar(data);
  if (!scalar) throw new Error(`The picture needs an array of numbers for "${name}".`);
  return { ...plain, data, scalar, length: data.length, shape: 'shape' in values ? values.shape : [data.length] };
}

const numbersIn = (value: unknown): unknown[] =>
  typeof value === 'object' && value ? Object.values(value).flatMap(numbersIn) : [value];

/** Vectors, rows or structs as `read()` gives them, with a row for each. */
function tableOfList(list: unknown[], name: string): NdArray {
  const rows = list.map(numbersIn);
  const width = rows[0].length;
  if (!rows.every((row) => row.length === width && row.every((value) => typeof value === 'number'))) {
    throw new Error(`Each element of "${name}" must hold only numbers, and equally many.`);
  }
  return { data: Float64Array.from(rows.flat()), shape: [rows.length, width] };
}

function hostScalar(data: TypedArray): Scalar | undefined {
  if (data instanceof Uint8ClampedArray) return 'u8';
  return (Object.keys(ARRAY_TYPES) as Scalar[]).find((scalar) => data instanceof ARRAY_TYPES[scalar]);
}

function stridedField({ array, offset, stride, scalar, scale = 1, shift = 0 }: Strided, name: string): Field {
  const whole = { ...wholeField(array, name, scalar), scale, shift };
  if (offset === undefined && stride === undefined) return whole;
  const tabled = whole.width === 1 && whole.shape.length > 1;
  const element = tabled ? (whole.shape.at(-1) ?? 1) : whole.stride;
  const [start, apart] = [offset ?? 0, stride ?? element];
  const scalars = whole.length * whole.stride;
  if (!Number.isInteger(start) || !Number.isInteger(apart) || start < 0 || apart < 1 || (scalars && start >= scalars)) {
    throw new Error(`"${name}" has offset ${start} and stride ${apart}, in an array of ${scalars} scalars.`);
  }
  const length = Math.max(0, Math.ceil((scalars - start) / apart));
  const outer = tabled ? whole.shape.slice(0, -1) : whole.shape;
  const shape = apart === element && start < apart ? outer : [length];
  return { ...whole, start, stride: apart, width: 1, length, shape };
}

/** The same numbers as rows of `width`, whether they are vectors, interleaved or tightly packed. */
export function asRows(field: Field, width: number, columnMajor = false): Field {
  if (field.stride > 1 && !columnMajor) {
    if (field.stride - (field.start % field.stride) >= width) return { ...field, width };
    throw new Error(`"${field.name}" needs ${width} numbers in each element.`);
  }
  const length = Math.floor(field.length / width);
  if (columnMajor) return { ...field, width, length, step: length * field.stride };
  return { ...field, width, length, stride: width };
}

export const columnOf = (field: Field, column: number): Field => ({
  ...field,
  start: field.start + column * field.step,
  width: 1,
});

/** The first `length` rows, which must be there. */
export function firstRows(field: Field, length: number): Field {
  if (field.length < length) {
    throw new Error(`"${field.name}" has ${field.length} values, but the picture needs ${length}.`);
  }
  return { ...field, length };
}

/** One number for each of `length` cells, points or vertices. By default, all that there are. */
export function layerOf(values: Values, name: string, length?: number): Field {
  const field = fieldOf(values, name);
  if (field.width > 1) {
    throw new Error(`"${name}" has ${field.width} numbers in each element. Choose one with { array, offset }.`);
  }
  return firstRows(field, length ?? field.length);
}

export function gridShape(field: Field, shape = field.shape): [rows: number, columns: number] {
  const [rows, columns] = shape;
  if (shape.length !== 2 || !shape.every((size) => Number.isInteger(size) && size > 0)) {
    throw new Error(`"${field.name}" has shape (${shape.join(', ')}). Give the picture "shape: [rows, columns]".`);
  }
  return [rows, columns];
}

/** How many scalars lie from the first of `rows` rows to the last. */
export const spanOf = (field: Field, rows = field.length) =>
  rows && (rows - 1) * field.stride + (field.width - 1) * field.step + 1;

/** Rows without their padding, from scalars that begin with the first of them. Missing values become NaN. */
export function unpack(field: Field, scalars: ArrayLike<number>, rows: number): Float64Array {
  const { width, stride, step, scale, shift } = field;
  const blank = field.scalar === 'f32' ? Math.fround(field.blank ?? Number.NaN) : field.blank;
  const values = new Float64Array(rows * width);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < width; column++) {
      const stored = scalars[row * stride + column * step];
      values[row * width + column] = stored === blank ? Number.NaN : stored * scale + shift;
    }
  }
  return values;
}
