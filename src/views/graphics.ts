/** The viewer's use of the device: unseen by guard and tracer, and with errors that never reach the experiment. */
import { unobserved } from '../gpu/intercept';
import { isWeak, summariseAdapter } from '../report/adapter';
import { MOST, type Most } from './studio';

export class Graphics {
  readonly most: Most;
  private readonly kept = new Map<string, unknown>();
  private readonly textures = new Map<string, GPUTexture>();
  private readonly buffers = new Map<string, GPUBuffer>();

  constructor(readonly device: GPUDevice) {
    const adapter = summariseAdapter({ info: device.adapterInfo, features: device.features });
    const most = MOST[adapter.software ? 'software' : isWeak(adapter) ? 'weak' : 'strong'];
    this.most = { ...most, side: device.limits.maxTextureDimension2D };
  }

  /** Every call on the device is made inside this. */
  async call<Result>(work: (device: GPUDevice) => Result): Promise<Awaited<Result>> {
    const { device } = this;
    const [result, errors] = unobserved(() => {
      device.pushErrorScope('out-of-memory');
      device.pushErrorScope('validation');
      const started = (async () => work(device))();
      return [started, Promise.all([device.popErrorScope(), device.popErrorScope()])] as const;
    });
    const [, found] = await Promise.allSettled([result, errors]);
    const error = found.status === 'fulfilled' && found.value.find(Boolean);
    if (error) throw new Error(`The picture could not be drawn: ${error.message.split('\n')[0]}`);
    return await result;
  }

  submit<Result>(encode: (encoder: GPUCommandEncoder) => Result): Promise<Awaited<Result>> {
    return this.call((device) => {
      const encoder = device.createCommandEncoder();
      const result = encode(encoder);
      device.queue.submit([encoder.finish()]);
      return result;
    });
  }

  /** Submits work that ends by copying into `staging`, and gives what `take` makes of those bytes. */
  async readBack<Result>(
    size: number,
    encode: (encoder: GPUCommandEncoder, staging: GPUBuffer) => void,
    take: (bytes: ArrayBuffer) => Result,
    /** Keeps the staging buffer for the next call with this name. */
    name?: string,
  ): Promise<Result> {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = await this.call(async (device) => {
      const buffer = name ? this.buffer(name, size, usage) : device.createBuffer({ size, usage });
      const encoder = device.createCommandEncoder();
      encode(encoder, buffer);
      device.queue.submit([encoder.finish()]);
      await buffer.mapAsync(GPUMapMode.READ, 0, size);
      return buffer;
    }).catch((error) => {
      if (name) unobserved(() => this.buffers.get(name)?.unmap());
      throw error;
    });
    return unobserved(() => {
      const result = take(staging.getMappedRange(0, size));
      if (name) staging.unmap();
      else staging.destroy();
      return result;
    });
  }

  /** Makes a thing the first time that it is asked for. */
  once<Thing>(name: string, make: () => Thing): Thing {
    if (!this.kept.has(name)) this.kept.set(name, make());
    return this.kept.get(name) as Thing;
  }

  /** The texture of this name, replaced when its size changes. */
  texture(name: string, format: GPUTextureFormat, [width, height]: readonly number[], sampleCount = 1): GPUTexture {
    const old = this.textures.get(name);
    if (old?.width === width && old.height === height) return old;
    old?.destroy();
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC } = GPUTextureUsage;
    const usage = RENDER_ATTACHMENT | TEXTURE_BINDING | (sampleCount === 1 ? COPY_SRC : 0);
    const texture = this.device.createTexture({ label: name, size: [width, height], format, sampleCount, usage });
    this.textures.set(name, texture);
    return texture;
  }

  /** The buffer of this name, replaced when it is too small. */
  buffer(name: string, size: number, usage: GPUBufferUsageFlags): GPUBuffer {
    const old = this.buffers.get(name);
    if (old && old.size >= size) return old;
    old?.destroy();
    const buffer = this.device.createBuffer({ label: name, size, usage });
    this.buffers.set(name, buffer);
    return buffer;
  }

  uniform(name: string, data: Float32Array<ArrayBuffer>): GPUBufferBinding {
    const buffer = this.buffer(name, data.byteLength, GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST);
    this.device.queue.writeBuffer(buffer, 0, data);
    return { buffer };
  }

  get sampler(): GPUSampler {
    return this.once('sampler', () => this.device.createSampler({ minFilter: 'linear', magFilter: 'linear' }));
  }

  bindGroup(layout: GPUBindGroupLayout, resources: GPUBindingResource[]): GPUBindGroup {
    return this.device.createBindGroup({
      layout,
      entries: resources.map((resource, binding) => ({ binding, resource })),
    });
  }
}

export const cleared = (texture: GPUTexture): GPURenderPassColorAttachment => ({
  view: texture.createView(),
  loadOp: 'clear',
  storeOp: 'store',
});

export const roundUp = (value: number, unit: number) => Math.ceil(value / unit) * unit;
