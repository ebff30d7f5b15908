import { experiment, param } from 'kernelpad';
import { changes } from './changes.wgsl';

export default experiment({
  params: { n: param.int(101, { label: 'Readings', min: 2, max: 10_000_000, scale: 'log' }) },
  input: ({ params, random }) => ({ level: random.f32(params.n, 1, 5) }),
  cpu: ({ level }) => ({ rise: level.subarray(1).map((next, i) => next - level[i]) }),
  async gpu({ level }, gpu) {
    const rise = gpu.zeros('f32', level.length - 1);
    gpu.run(changes, { level, rise }, { threads: rise.length });
    return { rise: await rise.read() };
  },
});
