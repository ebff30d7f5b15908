import { experiment, param } from 'kernelpad';
import { blend, EACH } from './blend.wgsl';

export default experiment({
  params: { n: param.int(1_000_000, { label: 'Elements', min: 1, max: 30_000_000, scale: 'log' }) },
  presets: { small: { n: 20_000 } },
  input: ({ params: { n }, random }) => ({ a: random.f32(n), b: random.f32(n) }),
  cpu: ({ a, b }) => ({ blended: a.map((value, i) => (value + b[i]) / 2) }),
  async gpu({ a, b }, gpu) {
    const blended = gpu.zeros('f32', a.length);
    // Whole workgroups, so that the kernel is told the true number of invocations.
    const threads = 64 * Math.ceil(a.length / EACH / 64);
    gpu.run(blend, { threads, a, b, blended }, { threads });
    return { blended: await blended.read() };
  },
});
