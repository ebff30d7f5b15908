import type { Gpu } from 'kernelpad';
import { changes } from './changes.wgsl';

/** The difference between each reading and the next. */
export async function rises(gpu: Gpu, readings: Float32Array) {
  const threads = readings.length - 1;
  const level = gpu.array(readings);
  gpu.run(changes, { level }, { threads });
  return await level.slice(0, threads).read();
}
