import type { Gpu } from 'kernelpad';
import { sumWindows } from './windows.wgsl';

/** The GPU's side. The caller needs the sums on the CPU. */
export async function contender(gpu: Gpu, values: Uint32Array, width: number) {
  const threads = values.length - width + 1;
  const sums = gpu.zeros('u32', threads);
  gpu.run(sumWindows, { width, values, sums }, { threads });
  // TODO: bring the answer back while the clock runs.
  return sums;
}
