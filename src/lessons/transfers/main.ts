import { experiment, param } from 'kernelpad';
import { louderClip } from './clip';

export default experiment({
  params: { n: param.int(1_000_000, { label: 'Samples', min: 10, max: 30_000_000, scale: 'log' }) },
  presets: { small: { n: 100_000 } },
  input({ params: { n }, random }) {
    const length = Math.ceil(n / 10);
    const start = random.int(1, n - length);
    return { recording: random.f32(n, -1, 1), start, end: start + length };
  },
  cpu: ({ recording, start, end }) => ({ clip: recording.subarray(start, end).map((sample) => Math.tanh(2 * sample)) }),
  gpu: async ({ recording, start, end }, gpu) => ({ clip: await louderClip(gpu, recording, start, end) }),
  check: { absolute: 1e-3 },
});
