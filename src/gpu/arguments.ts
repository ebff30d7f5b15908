/** Matches what the user passed to a kernel with what its WGSL declares, and says plainly where they differ. */
import { BindingError } from '../wgsl/errors';
import {
  denseScalar,
  type Layout,
  openTail,
  roundUp,
  SCALAR_BYTES,
  sameLayout,
  scalarCount,
  soleScalar,
  strideOf,
} from '../wgsl/layout';
import { pack, padded } from '../wgsl/pack';
import type { Binding } from '../wgsl/reflect';
import { describeValue } from '../wgsl/scalars';
import type { Triple } from '../wgsl/workgroup';
import { GpuArray } from './array';
import { type Argument, type Backend, BINDING_ALIGNMENT, type Extent, type Memory } from './backend';
import { usage } from './errors';
import type { LoadedKernel } from './kernel';
import { GpuTexture } from './texture';

type Count = number | readonly number[];

export type Size =
  | { threads: Count; workgroups?: never; indirect?: never }
  | { workgroups: Count; threads?: never; indirect?: never }
  | { indirect: GpuArray; threads?: never; workgroups?: never };

export function extentOf(size: Size): Extent {
  const { threads, workgroups, indirect } = size ?? {};
  if (Number(threads !== undefined) + Number(workgroups !== undefined) + Number(indirect !== undefined) !== 1) {
    throw usage('gpu.run needs one of { threads }, { workgroups } or { indirect } as its third argument.');
  }
  if (threads !== undefined) return { threads: tripleOf(threads, 'threads') };
  if (workgroups !== undefined) return { workgroups: tripleOf(workgroups, 'workgroups') };
  if (indirect instanceof GpuArray && indirect.scalar === 'u32' && indirect.byteLength >= 12)
    return { indirect: indirect.range };
  throw usage('`indirect` needs a u32 GPU array that starts with three workgroup counts.');
}

function tripleOf(count: Count, name: string): Triple {
  const axes = Array.isArray(count) ? count : [count];
  if (axes.length >= 1 && axes.length <= 3 && axes.every((n) => Number.isInteger(n) && n >= 0 && n <= 2 ** 32)) {
    return [axes[0], axes[1] ?? 1, axes[2] ?? 1];
  }
  throw usage(`\`${name}\` needs one to three whole numbers from 0 to 2³², but got ${axes.join(', ')}.`);
}

/** Memory made to hold host arrays is added to `uploads`. */
export function resolveArguments(
  backend: Backend,
  kernel: LoadedKernel,
  values: Record<string, unknown>,
  uploads: Memory[],
): Argument[] {
  const declared = kernel.shader.bindings;
  for (const name in values) {
    if (declared.some((binding) => binding.name === name)) continue;
    const names = declared.map((binding) => binding.name).join(', ');
    throw new BindingError(`${kernel.name} has no binding named ${name}. Its bindings are: ${names || 'none'}.`);
  }
  return kernel.entry.bindings.map((binding) => {
    const value = values?.[binding.name];
    if (value === undefined)
      throw new BindingError(`${kernel.name} uses ${binding.name}, but no value was passed for it.`);
    const { name, resource } = binding;
    if (resource.kind === 'texture' && value instanceof GpuTexture) return { kind: 'texture', texture: value.memory };
    if (resource.kind !== 'buffer') return { kind: 'native', resource: nativeResource(binding, value) };
    if (value instanceof GpuArray)
      return { kind: 'range', range: bindableRange(name, resource.layout, value), shape: value.shape };
    if (isNative(value, 'GPUBuffer')) return { kind: 'range', range: wholeBuffer(value) };
    if (resource.space === 'uniform' && !(value instanceof ArrayBuffer)) return { kind: 'value', value };

    if (kernel.entry.assigned.has(name)) warnOfLostWrites(backend, binding, kernel);
    const bytes = padded(pack(resource.layout, value, name), 4);
    checkSize(name, resource.layout, bytes.length);
    const memory = backend.allocate(bytes.length, bytes);
    uploads.push(memory);
    return { kind: 'range', range: { memory, offset: 0, size: bytes.length } };
  });
}

const warned = new WeakMap<Backend, Set<Binding>>();

/** It may be scratch space, so this is no error. */
function warnOfLostWrites(backend: Backend, binding: Binding, kernel: LoadedKernel): void {
  const bindings = warned.get(backend) ?? new Set();
  if (bindings.has(binding)) return;
  warned.set(backend, bindings.add(binding));
  console.warn(
    `${kernel.name} writes to ${binding.name}, but got a copy of a host value. To see what it writes, pass gpu.array(...) and read() that.`,
  );
}

type Natives = { GPUBuffer: GPUBuffer; GPUSampler: GPUSampler; GPUTexture: GPUTexture; GPUTextureView: GPUTextureView };

/** Without WebGPU, these classes do not exist. */
const isNative = <Name extends keyof Natives>(value: unknown, name: Name): value is Natives[Name] =>
  name in globalThis && value instanceof globalThis[name];

const wholeBuffer = (buffer: GPUBuffer) => ({
  memory: {
    buffer,
    identity: buffer,
    size: buffer.size,
    freed: false,
    unreadable: !(buffer.usage & GPUBufferUsage.COPY_SRC),
  },
  offset: 0,
  size: buffer.size,
});

const defaultViews = new WeakMap<GPUTexture, GPUTextureView>();

function nativeResource({ name, resource }: Binding, value: unknown): GPUTextureView | GPUSampler {
  if (resource.kind === 'sampler') {
    if (isNative(value, 'GPUSampler')) return value;
    throw new BindingError(`${name} is a sampler and needs gpu.sampler(), but got ${describeValue(value)}.`);
  }
  if (isNative(value, 'GPUTextureView')) return value;
  if (!isNative(value, 'GPUTexture')) {
    throw new BindingError(`${name} is a texture and needs gpu.texture(), but got ${describeValue(value)}.`);
  }
  const view = defaultViews.get(value) ?? value.createView();
  defaultViews.set(value, view);
  return view;
}

/** The layouts that each array is known to fit, as checking again would be most of a small dispatch's cost. */
const verified = new WeakMap<GpuArray, Set<Layout>>();

function bindableRange(name: string, layout: Layout, array: GpuArray) {
  if (verified.get(array)?.has(layout)) return array.range;
  checkElement(name, layout, array);
  checkSize(name, layout, roundUp(array.byteLength, 4));
  if (array.byteOffset % BINDING_ALIGNMENT) {
    throw new BindingError(
      `${name} is a slice that starts at byte ${array.byteOffset}, but a binding must start at a multiple of ` +
        `${BINDING_ALIGNMENT}. Pass the whole array, and the start as a uniform.`,
    );
  }
  verified.set(array, (verified.get(array) ?? new Set<Layout>()).add(layout));
  return array.range;
}

function checkElement(name: string, layout: Layout, { element, length, byteLength }: GpuArray): void {
  let wanted = layout;
  while (wanted.kind === 'array' && !sameLayout(wanted, element)) wanted = wanted.element;
  if (sameLayout(wanted, element)) return;

  const scalar = denseScalar(element);
  const isPacked = scalar && scalar[0] !== 'f' && SCALAR_BYTES[scalar] < 4;
  const wantedScalar = openTail(wanted) ? soleScalar(wanted) : denseScalar(wanted);
  const isWhole = layout.kind !== 'array' || roundUp(byteLength, 4) % strideOf(wanted) === 0;
  if (scalar && wantedScalar === (isPacked ? 'u32' : scalar) && isWhole) return;

  const start = `${name} is ${layout.name}, but got a GPU array of ${length} ${element.name}.`;
  const type = wanted.kind === 'struct' ? wanted.name : `'${wanted.name}'`;
  const [tight, wide] = [scalarCount(wanted), strideOf(wanted) / element.size];
  if (element.kind === 'scalar' && soleScalar(wanted) === scalar && tight !== wide) {
    throw new BindingError(
      `${start} That could be ${length / tight} elements of ${tight} numbers, or ${length / wide} padded elements of ${wide}. ` +
        `For the first, make it with gpu.array(data, { type: ${type} }); for the second, pass array.as(${type}).`,
    );
  }
  throw new BindingError(`${start} Make it with the type ${type}, or reinterpret its bytes with array.as(${type}).`);
}

function checkSize(name: string, layout: Layout, bytes: number): void {
  if (bytes >= layout.size) return;
  const got = bytes ? `${bytes}` : 'an empty array, which WebGPU cannot bind';
  throw new BindingError(`${name} is ${layout.name} and needs at least ${layout.size} bytes, but got ${got}.`);
}
