import type { Gpu } from 'kernelpad';
import { spread } from './spread.wgsl';

export async function simulate(gpu: Gpu, rod: Float32Array, steps: number) {
  const threads = rod.length;
  // TODO: take the transfers out of the loop.
  for (let step = 0; step < steps; step++) {
    const now = gpu.array(rod);
    const next = gpu.zeros('f32', threads);
    gpu.run(spread, { now, next }, { threads });
    rod = await next.read();
  }
  return rod;
}
