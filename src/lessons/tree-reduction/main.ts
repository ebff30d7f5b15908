import { experiment, param } from 'kernelpad';
import { sum } from './sum.wgsl';

const GROUP = 256;

export default experiment({
  params: { n: param.int(1_000_000, { label: 'Values', min: 1, max: 30_000_000, scale: 'log' }) },
  presets: { small: { n: 5000 } },
  input: ({ params, random }) => ({ numbers: random.u32(params.n, 100) }),
  cpu({ numbers }) {
    let total = 0;
    for (const number of numbers) total += number;
    return { total };
  },
  async gpu({ numbers }, gpu) {
    let values = gpu.array(numbers);
    do {
      const sums = gpu.zeros('u32', Math.ceil(values.length / GROUP));
      gpu.run(sum, { values, sums }, { workgroups: sums.length });
      values = sums;
    } while (values.length > 1);
    const [total] = await values.read();
    return { total };
  },
});
