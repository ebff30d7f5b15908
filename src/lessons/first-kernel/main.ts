import { experiment, param } from 'kernelpad';
import { convert } from './convert.wgsl';

export default experiment({
  params: { n: param.int(8, { label: 'Temperatures', min: 1, max: 100_000, scale: 'log' }) },
  input: ({ params, random }) => ({ celsius: random.f32(params.n, -10, 40) }),
  cpu: ({ celsius }) => ({ fahrenheit: celsius.map((degrees) => degrees * 1.8 + 32) }),
  async gpu({ celsius }, gpu) {
    const fahrenheit = gpu.zeros('f32', celsius.length);
    gpu.run(convert, { celsius, fahrenheit }, { threads: celsius.length });
    return { fahrenheit: await fahrenheit.read() };
  },
});
