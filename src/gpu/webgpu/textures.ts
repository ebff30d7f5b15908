import { roundUp } from '../../wgsl/layout';
import type { Backend, TextureMemory, TextureShape } from '../backend';
import { hinted } from '../trace/hints';

const STORAGE_FORMAT = /^rgba8|^rgba16(uint|sint|float)|32/;

export function createTexture(device: GPUDevice, shape: TextureShape, contents?: Uint8Array): TextureMemory {
  const { size, format, dimension, texelBytes } = shape;
  const { TEXTURE_BINDING, COPY_SRC, COPY_DST, STORAGE_BINDING } = GPUTextureUsage;
  const usage = TEXTURE_BINDING | COPY_SRC | COPY_DST | (STORAGE_FORMAT.test(format) ? STORAGE_BINDING : 0);
  const texture = device.createTexture({ size, format, usage, dimension });
  const rows = { bytesPerRow: size[0] * texelBytes, rowsPerImage: size[1] };
  if (contents) device.queue.writeTexture({ texture }, contents as Uint8Array<ArrayBuffer>, rows, size);
  return { shape, texture, identity: texture, view: texture.createView() };
}

export async function readTexture(backend: Backend, { texture, shape }: TextureMemory, into: Uint8Array) {
  const [width, height, depth] = shape.size;
  const rowBytes = width * shape.texelBytes;
  const bytesPerRow = roundUp(rowBytes, 256);
  const bytes = new Uint8Array(bytesPerRow * height * depth);
  const memory = backend.allocate(bytes.length, new Uint8Array());
  backend.flush();
  await hinted({ kind: 'readback', length: bytes.length }, () => {
    const encoder = backend.device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer: memory.buffer, bytesPerRow, rowsPerImage: height }, shape.size);
    backend.device.queue.submit([encoder.finish()]);
    return backend.read(memory, 0, bytes);
  });
  backend.release(memory);
  for (let row = 0; row < height * depth; row++)
    into.set(bytes.subarray(row * bytesPerRow, row * bytesPerRow + rowBytes), row * rowBytes);
}
