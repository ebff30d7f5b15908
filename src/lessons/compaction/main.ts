import { experiment, param } from 'kernelpad';
import { mark, scanRound, scatter } from './compact.wgsl';

export default experiment({
  params: { n: param.int(12, { label: 'Values', min: 1, max: 10_000_000, scale: 'log' }) },
  input: ({ params, random }) => ({ values: random.i32(params.n, -9, 9) }),
  cpu({ values }) {
    const kept = values.filter((value) => value > 0);
    return { count: kept.length, kept };
  },
  async gpu(input, gpu) {
    const threads = input.values.length;
    const values = gpu.array(input.values);
    let before = gpu.zeros('u32', threads);
    let after = gpu.zeros('u32', threads);

    gpu.run(mark, { values, after }, { threads });
    for (let gap = 1; gap < threads; gap *= 2) {
      [before, after] = [after, before];
      gpu.run(scanRound, { gap, before, after }, { threads });
    }
    const ranks = after;
    const kept = gpu.zeros('i32', threads);
    gpu.run(scatter, { values, ranks, kept }, { threads });

    const [count] = await ranks.slice(threads - 1).read();
    return { count, kept: (await kept.read()).slice(0, count) };
  },
});
