import { arrayTypeOf, bytesOf, describeValue } from '../wgsl/scalars';
import type { Backend, TextureMemory } from './backend';
import type { NumberArray } from './element-type';
import { usage } from './errors';

/** The plain colour formats, whose texels are one to four numbers of one type. */
const FORMAT = /^(r|rg|rgba)(8|16|32)(unorm|snorm|uint|sint|float)$/;

/** @internal */
export function texelsOf(format: GPUTextureFormat) {
  const [, channels, bits, kind] = FORMAT.exec(format) ?? [];
  if (!channels) throw usage(`gpu.texture does not know '${format}'. Use gpu.device.createTexture.`);
  const scalar = `${kind[0] === 's' ? 'i' : kind[0]}${bits}` as Parameters<typeof arrayTypeOf>[0];
  return { channels, scalar, texelBytes: (channels.length * Number(bits)) / 8 };
}

export interface TextureOptions {
  /** Width and height, and a depth for a 3D texture. */
  size: readonly [number, number] | readonly [number, number, number];
  format: GPUTextureFormat;
  /** Row by row, in the format's own type: bytes for `rgba8unorm`. */
  data?: NumberArray;
}

export class GpuTexture {
  /** @internal */
  readonly memory: TextureMemory;
  readonly #backend: Backend;
  readonly #scalar;
  readonly #bytes: number;

  /** @internal */
  constructor(backend: Backend, { size, format, data }: TextureOptions) {
    const { scalar, texelBytes } = texelsOf(format);
    this.#backend = backend;
    this.#scalar = scalar;
    const [width, height, depth = 1] = size;
    const bytes = width * height * depth * texelBytes;
    this.#bytes = bytes;
    const Texels = arrayTypeOf(this.#scalar);
    if (data && (data.byteLength !== bytes || data.constructor.name.replace('Clamped', '') !== Texels.name)) {
      const got = `${describeValue(data)} of ${data.byteLength}`;
      throw usage(`This ${format} texture needs a ${Texels.name} of ${bytes} bytes, but got ${got}.`);
    }
    this.memory = backend.allocateTexture(
      { size: [width, height, depth], dimension: size.length === 3 ? '3d' : '2d', format, texelBytes },
      data && bytesOf(data),
    );
  }

  get texture(): GPUTexture {
    return this.memory.texture;
  }

  get view(): GPUTextureView {
    return this.memory.view;
  }

  /** The texels, row by row. */
  async read(): Promise<NumberArray> {
    const bytes = new Uint8Array(this.#bytes);
    await this.#backend.readTexture(this.memory, bytes);
    return new (arrayTypeOf(this.#scalar))(bytes.buffer as never) as NumberArray;
  }
}
