/** Arrays and kernels, on any back end. */
import { BindingError } from '../wgsl/errors';
import { type Layout, openTail, roundUp, strideOf } from '../wgsl/layout';
import { asFlat, padded } from '../wgsl/pack';
import type { Constants } from '../wgsl/reflect';
import { describeValue, isNumbers, scalarOfArray } from '../wgsl/scalars';
import { type Shader, shaderFromSource } from '../wgsl/shader';
import { extentOf, resolveArguments, type Size } from './arguments';
import { checkedShape, GpuArray, packElements, product } from './array';
import type { Backend, Memory } from './backend';
import { type ElementType, type Flat, type HostData, layoutOfType, type NumberArray } from './element-type';
import { usage } from './errors';
import { type Kernel, kernelsOf, LoadedKernel } from './kernel';
import { RecentCache } from './recent-cache';
import { Recording } from './recording';
import { GpuTexture, type TextureOptions } from './texture';

type Shape = number | readonly number[];

/** `Float32Array<ArrayBuffer>` and the like, as plain `Float32Array`. */
type Plain<Data> = HostData<
  Data extends Float32Array
    ? 'f32'
    : Data extends Uint32Array
      ? 'u32'
      : Data extends Int32Array
        ? 'i32'
        : Data extends Uint16Array
          ? 'u16'
          : Data extends Int16Array
            ? 'i16'
            : Data extends Int8Array
              ? 'i8'
              : 'u8'
>;

const NO_CONTENTS = new Uint8Array();

const generated = new RecentCache<Shader>();

export class Compute {
  /** Told of each kernel before it runs. @internal */
  onKernel?: (kernel: LoadedKernel) => void;
  readonly #backend: Backend;

  /** @internal */
  constructor(backend: Backend) {
    this.#backend = backend;
  }

  /** The real device. Compute work on it is guarded and timed too. */
  get device(): GPUDevice {
    return this.#backend.device;
  }

  get features(): GPUSupportedFeatures {
    return this.#backend.abilities.features;
  }

  get limits(): GPUSupportedLimits {
    return this.#backend.abilities.limits;
  }

  /** Whether the GPU is emulated on the CPU. */
  get software(): boolean {
    return this.#backend.abilities.software;
  }

  /** Uploads `data`. With a `type`, numbers are converted and padding is added. */
  array<Data extends NumberArray>(
    data: Flat<Data>,
    options?: { type?: undefined; shape?: Shape },
  ): GpuArray<Plain<Data>>;
  array<Type extends ElementType>(
    data: Flat<NumberArray | Float64Array> | NoInfer<HostData<Type>> | readonly (number | ArrayLike<number>)[],
    options: { type: Type; shape?: Shape },
  ): GpuArray<HostData<Type>>;
  array(data: unknown, options: { type?: ElementType; shape?: Shape } = {}): GpuArray {
    const flat = asFlat(data);
    const type = options.type ?? (flat && scalarOfArray(flat.data));
    if (!type) {
      const why = flat && isNumbers(flat.data) ? 'GPUs have no 64-bit numbers' : 'its type cannot be told';
      throw new BindingError(
        `gpu.array got ${describeValue(flat?.data ?? data)}: ${why}. Add { type: 'f32' } or the like.`,
      );
    }
    const element = layoutOfType(type);
    const bytes = packElements(element, data, true);
    const length = openTail(element) ? 1 : bytes.length / strideOf(element);
    const shape = checkedShape(options.shape ?? leadingAxes(flat?.shape, length));
    if (product(shape) !== length) throw new BindingError(`gpu.array got ${length} elements for the shape [${shape}].`);
    const words = padded(bytes, 4);
    return new GpuArray(this.#backend, this.#backend.allocate(words.length, words), element, shape, 0, bytes.length);
  }

  /** Makes an array without an upload. */
  zeros<Type extends ElementType>(type: Type, shape: Shape): GpuArray<HostData<Type>> {
    const element = layoutOfType(type);
    if (openTail(element)) {
      throw new BindingError(
        `${element.name} has no fixed size. Make u32 zeros of its size, and use .as(${element.name}).`,
      );
    }
    return this.#allocate(element, shape);
  }

  /** For an array that a kernel will fill. @internal */
  uninitialised(element: Layout, shape: Shape): GpuArray {
    return this.#allocate(element, shape, NO_CONTENTS);
  }

  #allocate<Data>(element: Layout, shape: Shape, contents?: Uint8Array): GpuArray<Data> {
    const axes = checkedShape(shape);
    const bytes = product(axes) * strideOf(element);
    const memory = this.#backend.allocate(roundUp(bytes, 4), contents);
    return new GpuArray(this.#backend, memory, element, axes, 0, bytes);
  }

  texture(options: TextureOptions): GpuTexture {
    return new GpuTexture(this.#backend, options);
  }

  sampler(descriptor?: GPUSamplerDescriptor): GPUSampler {
    return this.#backend.device.createSampler(descriptor);
  }

  /** The entry points of WGSL that was not imported, such as generated code. */
  async compile(source: string, name = 'generated.wgsl'): Promise<Record<string, Kernel>> {
    const shader = generated.get(`${name}\n${source}`, () => shaderFromSource(name, source));
    await this.#backend.compile(shader);
    return kernelsOf(shader);
  }

  /** Queues a kernel, with a copy of its arguments, and returns. */
  run<Bindings, Overrides>(
    kernel: Kernel<Bindings, Overrides>,
    bindings: NoInfer<Bindings>,
    options: Size & { constants?: NoInfer<Overrides> },
  ): void {
    if (!(kernel instanceof LoadedKernel)) {
      const got = describeValue(kernel);
      throw usage(`gpu.run needs a @compute function imported from a .wgsl file, but got ${got}.`);
    }
    const extent = extentOf(options);
    if ('threads' in extent ? extent.threads.includes(0) : 'workgroups' in extent && extent.workgroups.includes(0))
      return;
    this.onKernel?.(kernel);
    const uploads: Memory[] = [];
    const args = resolveArguments(this.#backend, kernel, bindings as Record<string, unknown>, uploads);
    for (let i = 0; i < args.length; i++) {
      const [arg, { resource }] = [args[i], kernel.entry.bindings[i]];
      if (arg.kind === 'range' && resource.kind === 'buffer' && resource.writable) arg.range.memory.beforeChange?.();
    }
    this.#backend.dispatch(kernel, options.constants as Constants | undefined, args, extent);
    for (const memory of uploads) this.#backend.release(memory);
  }

  /** Captures `run`, `clear` and `copyFrom` calls without running them. */
  record(calls: () => void): Recording {
    return new Recording(this.#backend.record(calls));
  }

  /** Submits the queued work now. */
  flush(): void {
    this.#backend.flush();
  }

  /** Waits for all queued work. */
  finish(): Promise<void> {
    return this.#backend.finish();
  }
}

/** The axes that count elements: [n] of [n, 3] for an array of `vec3f`. */
function leadingAxes(shape: readonly number[] | undefined, length: number): readonly number[] {
  for (let rank = shape?.length ?? 0; shape && rank > 0; rank--) {
    if (product(shape.slice(0, rank)) === length) return shape.slice(0, rank);
  }
  if (shape) throw new BindingError(`gpu.array got ${length} elements for the shape [${shape}].`);
  return [length];
}
