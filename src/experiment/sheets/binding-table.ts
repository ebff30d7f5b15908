/** A binding's bytes as a table, typed from its WGSL declaration. */
import { elementCount } from '../../report/sheet';
import {
  denseScalar,
  type Layout,
  SCALAR_BYTES,
  type Scalar,
  type StructLayout,
  scalarCount,
  scalarLayout,
  strideOf,
  structLayout,
} from '../../wgsl/layout';
import { shortestF32 } from '../../wgsl/print/format';
import { arrayTypeOf } from '../../wgsl/scalars';
import type { Table } from './table';

/** Elements of one type, back to back from `offset`. */
export interface Part {
  name: string;
  element: Layout;
  shape: readonly number[];
  offset: number;
}

/** An array is one part. A struct has one for each of its arrays, and one for the rest. `shape` is the GPU array's. */
export function partsOf(name: string, layout: Layout, bytes: number, shape?: readonly number[], offset = 0): Part[] {
  if (layout.kind === 'struct') {
    const isArray = (member: StructLayout['members'][number]) => member.layout.kind === 'array';
    const members = layout.members.filter((member) => !isArray(member));
    const arrays = layout.members
      .filter(isArray)
      .flatMap((member) => partsOf(`${name}.${member.name}`, member.layout, bytes, undefined, member.offset));
    return [...arrays, ...(members.length ? [{ name, element: { ...layout, members }, shape: [], offset }] : [])];
  }
  if (layout.kind !== 'array') return [{ name, element: layout, shape: [], offset }];
  const axes = [layout.count ?? Math.floor((bytes - offset) / layout.stride)];
  let { element } = layout;
  for (; element.kind === 'array'; element = element.element) axes.push(element.count ?? 1);
  return [{ name, element, shape: axes.length > 1 ? axes : fitted(shape, axes[0]), offset }];
}

/** A GPU array's shape may count other elements than the declaration does, such as floats where that has vectors. */
function fitted(shape: readonly number[] = [], count: number): readonly number[] {
  for (let rank = shape.length; rank > 0; rank--) {
    if (elementCount(shape.slice(0, rank)) === count) return shape.slice(0, rank);
  }
  const last = count / elementCount(shape.slice(0, -1));
  return shape.length > 1 && Number.isInteger(last) ? [...shape.slice(0, -1), last] : [count];
}

interface Field {
  name: string;
  scalar: Scalar;
  offset: number;
}

/** Worked out for one field at a time, as an element may hold a large array. */
function fieldOf(layout: Layout, index: number, name = '', offset = 0): Field {
  if (layout.kind === 'scalar') return { name, scalar: layout.scalar, offset };
  if (layout.kind !== 'struct') {
    const each = scalarCount(layout.element);
    const at = Math.floor(index / each);
    const step = layout.kind === 'vector' ? `.${'xyzw'[at]}` : `[${at}]`;
    return fieldOf(layout.element, index % each, name + step, offset + at * layout.stride);
  }
  let rest = index;
  let at = 0;
  while (rest >= scalarCount(layout.members[at].layout)) rest -= scalarCount(layout.members[at++].layout);
  const member = layout.members[at];
  return fieldOf(member.layout, rest, `${name}.${member.name}`, offset + member.offset);
}

function readerOf({ element, offset }: Part, bytes: Uint8Array): Table['value'] {
  const viewOf = (scalar: Scalar) =>
    new (arrayTypeOf(scalar))(
      bytes.buffer,
      bytes.byteOffset + offset,
      Math.floor((bytes.length - offset) / SCALAR_BYTES[scalar]),
    );
  const dense = denseScalar(element);
  if (dense) {
    const numbers = viewOf(dense);
    return (position) => numbers[position];
  }
  const [fields, stride] = [scalarCount(element), strideOf(element)];
  const views = new Map<Scalar, ArrayLike<number>>();
  const places = Array.from({ length: fields }, (_, index) => {
    const { scalar, offset: within } = fieldOf(element, index);
    const numbers = views.get(scalar) ?? viewOf(scalar);
    views.set(scalar, numbers);
    return { numbers, first: within / SCALAR_BYTES[scalar], step: stride / SCALAR_BYTES[scalar] };
  });
  return (position) => {
    const { numbers, first, step } = places[position % fields];
    return numbers[first + step * Math.floor(position / fields)];
  };
}

export function bindingTable(part: Part, type: string, bytes: Uint8Array, earlier?: Uint8Array): Table {
  const { name, element, shape } = part;
  const value = readerOf(part, bytes);
  const before = earlier && readerOf(part, earlier);
  return {
    name,
    type,
    shape,
    fields: scalarCount(element),
    fieldName: (field) => fieldOf(element, field).name,
    value,
    show: (number, field) => (fieldOf(element, field).scalar[0] === 'f' ? shortestF32(number) : String(number)),
    other: before && { kind: 'changed', value: before, differs: (at) => !Object.is(value(at), before(at)) },
  };
}

/** Texels as they are stored, so a `unorm` channel goes from 0 to 255. */
export function texelPart(name: string, channels: string, scalar: Scalar, shape: readonly number[]): Part {
  const fields = [...channels].map((channel) => ({ name: channel, layout: scalarLayout(scalar) }));
  return { name, element: fields.length > 1 ? structLayout('texel', fields) : fields[0].layout, shape, offset: 0 };
}
