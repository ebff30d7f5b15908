/** WGSL's data types. Two are the same if their names are. */
import { CompileError } from '../../wgsl/errors';
import {
  arrayLayout,
  type Layout,
  matrixLayout,
  type SequenceLayout,
  scalarLayout,
  structLayout,
  vectorLayout,
} from '../../wgsl/layout';

export type Scalar = 'bool' | 'i32' | 'u32' | 'f32' | 'f16' | 'abstract-int' | 'abstract-float';

interface Common {
  name: string;
  layout: Layout;
  /** How many scalars it has. */
  width: number;
  /** Values of such types are kept in memory, and all others in one JavaScript variable for each scalar. */
  hasArray: boolean;
}

export interface ScalarType extends Common {
  kind: 'scalar' | 'atomic';
  scalar: Scalar;
}

export interface SequenceType extends Common {
  kind: 'vector' | 'matrix' | 'array';
  /** Undefined for an array of structs. */
  scalar?: Scalar;
  element: Type;
  /** 0 for a runtime-sized array. */
  count: number;
  stride: number;
}

export interface StructType extends Common {
  kind: 'struct';
  scalar?: undefined;
  members: Part[];
}

export type Type = ScalarType | SequenceType | StructType;

export interface Part {
  name: string;
  type: Type;
  /** In bytes. */
  offset: number;
  /** In scalars. */
  first: number;
}

export const isAbstract = (scalar?: Scalar) => scalar === 'abstract-int' || scalar === 'abstract-float';
export const isFloat = (scalar?: Scalar) => scalar === 'f32' || scalar === 'f16' || scalar === 'abstract-float';
export const isInteger = (scalar?: Scalar) => scalar === 'i32' || scalar === 'u32' || scalar === 'abstract-int';

const storedAs = (scalar: Scalar) => (scalar === 'f16' ? scalar : 'u32');

export function scalarType(scalar: Scalar): ScalarType {
  return { kind: 'scalar', name: scalar, scalar, layout: scalarLayout(storedAs(scalar)), width: 1, hasArray: false };
}

export const atomicType = (scalar: Scalar): Type => ({
  ...scalarType(scalar),
  kind: 'atomic',
  name: `atomic<${scalar}>`,
});

function sequence(name: string, element: Type, layout: SequenceLayout): SequenceType {
  const { kind, count = 0, stride } = layout;
  const width = count * element.width;
  return { kind, name, scalar: element.scalar, element, count, stride, layout, width, hasArray: kind === 'array' };
}

const SUFFIXES: Partial<Record<Scalar, string>> = { f32: 'f', f16: 'h', i32: 'i', u32: 'u' };
const suffix = (scalar: Scalar) => SUFFIXES[scalar] ?? `<${scalar}>`;

/** With a count of 1, the scalar itself. */
export function vectorType(count: number, scalar: Scalar): Type {
  if (count === 1) return scalarType(scalar);
  return sequence(`vec${count}${suffix(scalar)}`, scalarType(scalar), vectorLayout(count, storedAs(scalar)));
}

export function matrixType(columns: number, rows: number, scalar: Scalar): Type {
  const layout = matrixLayout(columns, rows, storedAs(scalar));
  return sequence(`mat${columns}x${rows}${suffix(scalar)}`, vectorType(rows, scalar), layout);
}

export function arrayType(element: Type, count?: number): Type {
  return sequence(`array<${element.name}${count ? `, ${count}` : ''}>`, element, arrayLayout(element.layout, count));
}

export function structType(name: string, fields: { name: string; type: Type; align?: number; size?: number }[]): Type {
  const layout = structLayout(
    name,
    fields.map((field) => ({ ...field, layout: field.type.layout })),
  );
  let width = 0;
  const members = fields.map(({ name, type }, i) => {
    width += type.width;
    return { name, type, offset: layout.members[i].offset, first: width - type.width };
  });
  return { kind: 'struct', name, members, layout, width, hasArray: fields.some(({ type }) => type.hasArray) };
}

/** The same shape, made of another scalar. */
export function withScalar(type: Type, scalar: Scalar): Type {
  if (type.scalar === scalar || type.kind === 'struct') return type;
  if (type.kind === 'array') return arrayType(withScalar(type.element, scalar), type.count);
  if (type.kind === 'matrix') return matrixType(type.count, type.element.width, scalar);
  return vectorType(type.width, scalar);
}

export function partsOf(type: Type): Part[] {
  if (type.kind === 'struct') return type.members;
  if (!('element' in type)) return [];
  const { element, count, stride } = type;
  return Array.from({ length: count }, (_, i) => ({
    name: `${i}`,
    type: element,
    offset: i * stride,
    first: i * element.width,
  }));
}

export interface Leaf {
  scalar: Scalar;
  /** In bytes. */
  offset: number;
  /** Whether it is a component of a vector, but not the first. */
  follows?: boolean;
}

export function leavesOf(type: Type, offset = 0, follows = false): Leaf[] {
  if (type.kind === 'scalar' || type.kind === 'atomic') return [{ scalar: type.scalar, offset, follows }];
  return partsOf(type).flatMap((part, i) => leavesOf(part.type, offset + part.offset, type.kind === 'vector' && i > 0));
}

/** The way to the scalar at a byte offset, such as `[3].x`. */
export function pathTo(type: Type, offset: number): string {
  if (type.kind === 'struct') {
    const member = type.members.findLast((candidate) => candidate.offset <= offset) as Part;
    return `.${member.name}${pathTo(member.type, offset - member.offset)}`;
  }
  if (!('element' in type)) return '';
  const index = Math.floor(offset / type.stride);
  return type.kind === 'vector' ? `.${'xyzw'[index]}` : `[${index}]${pathTo(type.element, offset % type.stride)}`;
}

/** Whether WGSL makes this conversion unasked. */
export const convertsTo = (from: Scalar, to: Scalar) =>
  from === to || (from === 'abstract-int' && to !== 'bool') || (from === 'abstract-float' && isFloat(to));

export const concrete = (scalar: Scalar): Scalar =>
  scalar === 'abstract-int' ? 'i32' : scalar === 'abstract-float' ? 'f32' : scalar;

/** The scalar that all of these convert to. */
export function commonScalar(types: Type[]): Scalar {
  const scalars = types.map((type) => type.scalar);
  const common = scalars.find((to) => to && scalars.every((from) => from && convertsTo(from, to)));
  if (common) return common;
  throw new CompileError(`These types do not go together: ${types.map((type) => type.name).join(', ')}.`);
}
