import { experiment, param } from 'kernelpad';
import { measure } from './energy.wgsl';

const FLOATS_PER_BALL = 7;

export default experiment({
  params: { n: param.int(100, { label: 'Balls', min: 2, max: 1_000_000, scale: 'log' }) },
  input: ({ params: { n }, random }) => ({
    n,
    // mass, x, y, z, vx, vy, vz, mass, x, ...
    records: random.f32(n * FLOATS_PER_BALL, 1, 9).map((value, i) => (i % FLOATS_PER_BALL ? value : 100 + value)),
  }),
  cpu({ n, records }) {
    const energy = new Float32Array(n);
    for (let i = 0; i < n; i++) {
      const [mass, , , z, vx, vy, vz] = records.subarray(i * FLOATS_PER_BALL, (i + 1) * FLOATS_PER_BALL);
      energy[i] = mass * (9.81 * z + (vx * vx + vy * vy + vz * vz) / 2);
    }
    return { energy };
  },
  async gpu({ n, records }, gpu) {
    const energy = gpu.zeros('f32', n);
    gpu.run(measure, { balls: records.buffer, energy }, { threads: n });
    return { energy: await energy.read() };
  },
});
