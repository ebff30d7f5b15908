/** The bytes that a kernel wrote, back to host values. */
import {
  denseScalar,
  type Layout,
  openTail,
  SCALAR_BYTES,
  type Scalar,
  scalarOffsets,
  soleScalar,
  strideOf,
} from './layout';
import { arrayTypeOf, type Numbers } from './scalars';

/** Whether the bytes of an array of `element` are already what `unpack` gives. */
export const needsNoUnpacking = (element: Layout) =>
  element.kind !== 'struct' && (denseScalar(element) ?? 'f16') !== 'f16';

/** Structs come as a list of objects. Everything else is one typed array without padding, with f16 widened. */
export function unpack(element: Layout, bytes: Uint8Array): Numbers | unknown[] {
  const stride = strideOf(element);
  if (element.kind === 'struct') {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    const read = readerOf(element);
    return Array.from({ length: openTail(element) ? 1 : bytes.length / stride }, (_, i) => read(view, i * stride));
  }
  const scalar = soleScalar(element) as Scalar;
  const size = SCALAR_BYTES[scalar];
  const stored = new (arrayTypeOf(scalar))(bytes.buffer, bytes.byteOffset, bytes.length / size);
  if (needsNoUnpacking(element)) return stored;

  const slots = scalarOffsets(element).map((offset) => offset / size);
  const tight = new (arrayTypeOf(scalar === 'f16' ? 'f32' : scalar))((bytes.length / stride) * slots.length);
  for (let to = 0, base = 0; to < tight.length; base += stride / size) {
    for (let k = 0; k < slots.length; k++) tight[to++] = stored[base + slots[k]];
  }
  return tight;
}

type Reader = (view: DataView, offset: number) => unknown;

const SCALAR_READERS: Partial<Record<Scalar, Reader>> = {
  f32: (view, offset) => view.getFloat32(offset, true),
  f16: (view, offset) => view.getFloat16(offset, true),
  u32: (view, offset) => view.getUint32(offset, true),
  i32: (view, offset) => view.getInt32(offset, true),
};

export function readerOf(layout: Layout): Reader {
  if (layout.kind === 'scalar') return SCALAR_READERS[layout.scalar] as Reader;
  if (layout.kind === 'struct') {
    const members = layout.members.map((member) => ({ ...member, read: readerOf(member.layout) }));
    return (view, offset) => {
      const value: Record<string, unknown> = {};
      for (const member of members) value[member.name] = member.read(view, offset + member.offset);
      return value;
    };
  }
  const { stride, count, kind } = layout;
  const read = readerOf(layout.element);
  return (view, offset) => {
    const length = count ?? Math.floor((view.byteLength - offset) / stride);
    const values: unknown[] = [];
    for (let i = 0; i < length; i++) values.push(read(view, offset + i * stride));
    return kind === 'matrix' ? values.flat() : values;
  };
}
