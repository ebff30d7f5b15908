import { experiment, param } from 'kernelpad';
import { average } from './average.wgsl';

const WINDOW = 16;

export default experiment({
  params: { n: param.int(1_000_000, { label: 'Windows', min: 1, max: 10_000_000, scale: 'log' }) },
  presets: { small: { n: 4000 } },
  input: ({ params: { n }, random }) => ({ n, values: random.f32(n + WINDOW - 1) }),
  cpu({ n, values }) {
    const means = new Float32Array(n);
    for (let i = 0; i < n; i++) {
      let sum = 0;
      for (let k = 0; k < WINDOW; k++) sum += values[i + k];
      means[i] = sum / WINDOW;
    }
    return { means };
  },
  async gpu({ n, values }, gpu) {
    const means = gpu.zeros('f32', n);
    gpu.run(average, { values, means }, { threads: n });
    return { means: await means.read() };
  },
});
