/** Copies of what a dispatch is bound to. */
import type { Binding } from '../../wgsl/reflect';
import type { Argument, Backend, Memory, TextureShape } from '../backend';
import type { LoadedKernel } from '../kernel';
import { uniformBytes } from '../tape';

export type Captured = { binding: Binding } & (
  | { kind: 'buffer'; bytes: Uint8Array }
  /** Row by row, without padding. */
  | { kind: 'texture'; bytes: Uint8Array; shape: TextureShape }
  /** A sampler, or something made on `gpu.device` that cannot be copied from. */
  | { kind: 'unreadable'; reason: string }
);

/** By the binding's name. Bindings that share memory are views of one `ArrayBuffer`. */
export type Snapshot = Record<string, Captured>;

/** Starts every read at the call. With `names`, takes those bindings alone. */
export async function takeSnapshot(
  backend: Backend,
  kernel: LoadedKernel,
  args: Argument[],
  names?: string[],
): Promise<Snapshot> {
  const chosen = kernel.entry.bindings
    .map((binding, index) => ({ binding, index, arg: args[index] }))
    .filter(({ binding }) => names?.includes(binding.name) ?? true);
  const ranges = chosen.flatMap(({ arg }) => (arg.kind === 'range' ? [arg.range] : []));
  const reads: Promise<void>[] = [];
  const copies = new Map<object, { start: number; bytes: Uint8Array }>();

  function copyOf(memory: Memory) {
    const sharing = ranges.filter((range) => range.memory.identity === memory.identity);
    const start = Math.min(...sharing.map(({ offset }) => offset));
    const bytes = new Uint8Array(Math.max(...sharing.map(({ offset, size }) => offset + size)) - start);
    reads.push(backend.read(memory, start, bytes));
    copies.set(memory.identity, { start, bytes });
    return { start, bytes };
  }

  function capture(binding: Binding, index: number, arg: Argument): Captured {
    if (arg.kind === 'value') return { binding, kind: 'buffer', bytes: uniformBytes(kernel, index, arg.value) };
    if (arg.kind === 'texture') {
      const { shape } = arg.texture;
      const bytes = new Uint8Array(textureBytes(shape));
      reads.push(backend.readTexture(arg.texture, bytes));
      return { binding, kind: 'texture', bytes, shape };
    }
    if (arg.kind === 'native' || arg.range.memory.unreadable) {
      const what = binding.resource.kind === 'sampler' ? 'is a sampler' : 'was made on gpu.device, and cannot be read';
      return { binding, kind: 'unreadable', reason: `${binding.name} ${what}.` };
    }
    const { memory, offset, size } = arg.range;
    const { start, bytes } = copies.get(memory.identity) ?? copyOf(memory);
    return { binding, kind: 'buffer', bytes: bytes.subarray(offset - start, offset - start + size) };
  }

  const entries = chosen.map(({ binding, index, arg }) => [binding.name, capture(binding, index, arg)]);
  await Promise.all(reads);
  return Object.fromEntries(entries);
}

export const textureBytes = ({ size, texelBytes }: TextureShape) => size[0] * size[1] * size[2] * texelBytes;
