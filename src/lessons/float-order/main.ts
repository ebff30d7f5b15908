import { experiment, param } from 'kernelpad';
import { addUp } from './totals.wgsl';

export default experiment({
  params: {
    meters: param.int(6, { label: 'Meters', min: 1, max: 1000 }),
    count: param.int(20_000, { label: 'Readings', min: 1, max: 25_000, scale: 'log' }),
  },
  input({ params: { meters, count }, random }) {
    const flows = random.f32(meters, 0.1, 0.2);
    const jitter = random.f32(meters * count, 0, 1e-6);
    return { meters, count, readings: jitter.map((value, i) => flows[i % meters] + value) };
  },
  cpu({ meters, readings }) {
    const totals = new Float64Array(meters);
    for (let i = 0; i < readings.length; i++) totals[i % meters] += readings[i];
    return { totals: Float32Array.from(totals) };
  },
  async gpu({ meters, count, readings }, gpu) {
    const totals = gpu.zeros('f32', meters);
    gpu.run(addUp, { count, readings, totals }, { threads: meters });
    return { totals: await totals.read() };
  },
  check: { relative: 2e-5, absolute: 0 },
});
