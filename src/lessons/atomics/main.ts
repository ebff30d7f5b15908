import { experiment, param } from 'kernelpad';
import { histogram } from './histogram.wgsl';

export default experiment({
  params: { n: param.int(1_000_000, { label: 'Pixels', min: 1, max: 30_000_000, scale: 'log' }) },
  presets: { small: { n: 10_000 } },
  input: ({ params, random }) => ({ pixels: random.u32(params.n, 256) }),
  cpu({ pixels }) {
    const counts = new Uint32Array(16);
    for (const pixel of pixels) counts[pixel >> 4]++;
    return { counts };
  },
  async gpu({ pixels }, gpu) {
    const counts = gpu.zeros('u32', 16);
    gpu.run(histogram, { pixels, counts }, { threads: pixels.length });
    return { counts: await counts.read() };
  },
  checkRaces: true,
});
