/** The memory layout of host-shareable types, by the rules of the WGSL specification's "Memory Layout". */
import { BindingError } from './errors';

/** The 8- and 16-bit integers exist only on the host: kernels see them packed into 32-bit words. */
export const SCALAR_BYTES = { f32: 4, u32: 4, i32: 4, f16: 2, u16: 2, i16: 2, u8: 1, i8: 1 } as const;
export type Scalar = keyof typeof SCALAR_BYTES;

interface Sized {
  /** As WGSL writes it, without `atomic`. */
  name: string;
  /** With a runtime-sized array, the size when that has one element. */
  size: number;
  align: number;
}

export interface ScalarLayout extends Sized {
  kind: 'scalar';
  scalar: Scalar;
}

/** A vector is a sequence of scalars, and a matrix one of columns. Only an array can lack a count. */
export interface SequenceLayout extends Sized {
  kind: 'vector' | 'matrix' | 'array';
  element: Layout;
  count?: number;
  stride: number;
}

export interface StructLayout extends Sized {
  kind: 'struct';
  members: { name: string; offset: number; layout: Layout }[];
}

export type Layout = ScalarLayout | SequenceLayout | StructLayout;

export const roundUp = (value: number, multiple: number) => Math.ceil(value / multiple) * multiple;

export const strideOf = (layout: Layout) => roundUp(layout.size, layout.align);

export function scalarLayout(scalar: Scalar): ScalarLayout {
  return { kind: 'scalar', name: scalar, scalar, size: SCALAR_BYTES[scalar], align: SCALAR_BYTES[scalar] };
}

/** The last letter of a literal, or of a name such as `vec3f`. */
export const SUFFIXES: Record<string, 'f32' | 'u32' | 'i32' | 'f16'> = { f: 'f32', u: 'u32', i: 'i32', h: 'f16' };
const suffixOf = (scalar: Scalar) => (scalar === 'f16' ? 'h' : scalar[0]);

export function vectorLayout(count: number, scalar: Scalar): SequenceLayout {
  const element = scalarLayout(scalar);
  const align = (count === 2 ? 2 : 4) * element.size;
  const name = `vec${count}${suffixOf(scalar)}`;
  return { kind: 'vector', name, element, count, stride: element.size, size: count * element.size, align };
}

export function matrixLayout(columns: number, rows: number, scalar: Scalar): SequenceLayout {
  const name = `mat${columns}x${rows}${suffixOf(scalar)}`;
  return { ...arrayLayout(vectorLayout(rows, scalar), columns), kind: 'matrix', name };
}

export function arrayLayout(element: Layout, count?: number): SequenceLayout {
  const stride = strideOf(element);
  const name = count === undefined ? `array<${element.name}>` : `array<${element.name}, ${count}>`;
  return { kind: 'array', name, element, count, stride, size: (count ?? 1) * stride, align: element.align };
}

export function structLayout(
  name: string,
  fields: { name: string; layout: Layout; align?: number; size?: number }[],
): StructLayout {
  let end = 0;
  let align = 1;
  const members = fields.map((field) => {
    const offset = roundUp(end, field.align ?? field.layout.align);
    end = offset + (field.size ?? field.layout.size);
    align = Math.max(align, field.align ?? field.layout.align);
    return { name: field.name, offset, layout: field.layout };
  });
  return { kind: 'struct', name, members, size: roundUp(end, align), align };
}

/** For the short names: `f32`, `vec3f`, `mat4x4f`. */
export function namedLayout(name: string): Layout {
  if (Object.hasOwn(SCALAR_BYTES, name)) return scalarLayout(name as Scalar);
  const vector = /^vec([234])([fuih])$/.exec(name);
  if (vector) return vectorLayout(Number(vector[1]), SUFFIXES[vector[2]]);
  const matrix = /^mat([234])x([234])([fh])$/.exec(name);
  if (matrix) return matrixLayout(Number(matrix[1]), Number(matrix[2]), SUFFIXES[matrix[3]]);
  throw new BindingError(
    `'${name}' is not an element type. Use a name such as 'f32' or 'vec3f', or an imported struct.`,
  );
}

/** The scalar type of a layout that has only one. */
export function soleScalar(layout: Layout): Scalar | undefined {
  if (layout.kind === 'scalar') return layout.scalar;
  if (layout.kind !== 'struct') return soleScalar(layout.element);
  const scalars = new Set(layout.members.map((member) => soleScalar(member.layout)));
  return scalars.size === 1 ? [...scalars][0] : undefined;
}

/** The 32-bit integer that a kernel makes of an 8- or 16-bit one. Other layouts are left as they are. */
export const widened = (layout: Layout): Layout =>
  /^[ui](8|16)$/.test(layout.name) ? scalarLayout(layout.name[0] === 'u' ? 'u32' : 'i32') : layout;

export function scalarCount(layout: Layout): number {
  if (layout.kind === 'scalar') return 1;
  if (layout.kind !== 'struct') return (layout.count ?? 1) * scalarCount(layout.element);
  return layout.members.reduce((sum, member) => sum + scalarCount(member.layout), 0);
}

/** The scalar type, where an array of this layout is nothing but such scalars, back to back. */
export function denseScalar(layout: Layout): Scalar | undefined {
  const scalar = soleScalar(layout);
  return scalar && scalarCount(layout) * SCALAR_BYTES[scalar] === strideOf(layout) ? scalar : undefined;
}

/** Where each scalar of one value lies, in bytes. */
export function scalarOffsets(layout: Layout, base = 0): number[] {
  if (layout.kind === 'scalar') return [base];
  if (layout.kind === 'struct') return layout.members.flatMap((m) => scalarOffsets(m.layout, base + m.offset));
  const { element, stride, count = 1 } = layout;
  return Array.from({ length: count }, (_, i) => scalarOffsets(element, base + i * stride)).flat();
}

/** The runtime-sized array that ends a struct. */
export function openTail(layout: Layout) {
  const last = layout.kind === 'struct' ? layout.members.at(-1) : undefined;
  if (last?.layout.kind !== 'array' || last.layout.count !== undefined) return undefined;
  return { name: last.name, offset: last.offset, layout: last.layout };
}

/** Whether two layouts put the same scalars in the same places. Names do not matter. */
export function sameLayout(a: Layout, b: Layout): boolean {
  if (a === b) return true;
  if (a.kind === 'scalar' || b.kind === 'scalar') return a.name === b.name;
  if (a.kind !== 'struct' && b.kind !== 'struct') return a.count === b.count && sameLayout(a.element, b.element);
  if (a.kind !== 'struct' || b.kind !== 'struct') return false;
  return (
    a.size === b.size &&
    a.members.length === b.members.length &&
    a.members.every((m, i) => m.offset === b.members[i].offset && sameLayout(m.layout, b.members[i].layout))
  );
}
