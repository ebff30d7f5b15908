import { experiment, param } from 'kernelpad';
import { simulate } from './simulate';

export default experiment({
  params: {
    n: param.int(2000, { label: 'Cells', min: 1, max: 1_000_000, scale: 'log' }),
    steps: param.int(20, { label: 'Steps', min: 1, max: 1000, scale: 'log' }),
  },
  input: ({ params: { n, steps }, random }) => ({ rod: random.f32(n, 0, 100), steps }),
  cpu({ rod, steps }) {
    const last = rod.length - 1;
    for (let step = 0; step < steps; step++) {
      rod = rod.map((heat, i, old) => (old[Math.max(i - 1, 0)] + 2 * heat + old[Math.min(i + 1, last)]) / 4);
    }
    return { rod };
  },
  gpu: async ({ rod, steps }, gpu) => ({ rod: await simulate(gpu, rod, steps) }),
});
