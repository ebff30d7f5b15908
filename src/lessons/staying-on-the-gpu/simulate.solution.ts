import type { Gpu } from 'kernelpad';
import { spread } from './spread.wgsl';

export async function simulate(gpu: Gpu, rod: Float32Array, steps: number) {
  const threads = rod.length;
  let now = gpu.array(rod);
  let next = gpu.zeros('f32', threads);
  for (let step = 0; step < steps; step++) {
    gpu.run(spread, { now, next }, { threads });
    [now, next] = [next, now];
  }
  return await now.read();
}
