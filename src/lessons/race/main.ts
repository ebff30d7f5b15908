import { experiment, param } from 'kernelpad';
import { rises } from './rises';

export default experiment({
  params: { n: param.int(1000, { label: 'Readings', min: 2, max: 10_000_000, scale: 'log' }) },
  input: ({ params, random }) => ({ level: random.f32(params.n, 1, 5) }),
  cpu: ({ level }) => ({ rise: level.subarray(1).map((next, i) => next - level[i]) }),
  gpu: async ({ level }, gpu) => ({ rise: await rises(gpu, level) }),
  checkRaces: true,
});
