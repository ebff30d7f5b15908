/** The simulator's arrays and textures, which are bytes in the worker. */
import type { Memory, Range, TextureMemory, TextureShape } from '../../gpu/backend';
import { KernelpadError } from '../../gpu/errors';

export const needsWebGpu = (what: string) =>
  new KernelpadError(
    'no-webgpu',
    `${what} needs WebGPU, and this run is on the simulator, which has gpu.run, gpu.array and gpu.texture alone.`,
  );

export class SimulatedMemory implements Memory {
  readonly bytes: Uint8Array;
  readonly identity = this;
  freed = false;

  constructor(readonly size: number) {
    this.bytes = new Uint8Array(size);
  }

  get buffer(): GPUBuffer {
    throw needsWebGpu("An array's buffer");
  }
}

export class SimulatedTexture implements TextureMemory {
  readonly identity = this;

  constructor(
    readonly shape: TextureShape,
    readonly bytes: Uint8Array,
  ) {}

  get texture(): GPUTexture {
    throw needsWebGpu('A GPUTexture');
  }

  get view(): GPUTextureView {
    throw needsWebGpu("A texture's view");
  }
}

export const bytesIn = ({ memory, offset, size }: Range) =>
  (memory as SimulatedMemory).bytes.subarray(offset, offset + size);
