import { experiment, type Gpu, type Kernel, param, view } from 'kernelpad';
import { blocked, direct, MOST_TAPS, tiled } from './filter.wgsl';

type Signal = { x: Float32Array; taps: Float32Array };

/** A sinc under a Hamming window, scaled so that a constant passes unchanged. */
function lowPass(count: number, cutoff: number): Float32Array {
  const taps = Array.from({ length: count }, (_, k) => {
    const t = k - (count - 1) / 2;
    const sinc = t === 0 ? 2 * cutoff : Math.sin(2 * Math.PI * cutoff * t) / (Math.PI * t);
    return sinc * (0.54 + 0.46 * Math.cos((2 * Math.PI * t) / Math.max(1, count - 1)));
  });
  const gain = taps.reduce((sum, tap) => sum + tap);
  return Float32Array.from(taps, (tap) => tap / gain);
}

/** Four outputs at a time share each tap and sample, as in the kernel `blocked`. */
function filter({ x, taps }: Signal): Float32Array {
  const padded = new Float32Array(taps.length + x.length + 3);
  padded.set(x, taps.length);
  const y = new Float32Array(x.length + 3);
  for (let i = 0; i < x.length; i += 4) {
    const at = taps.length + i;
    let [y0, y1, y2, y3, x1, x2, x3] = [0, 0, 0, 0, padded[at + 1], padded[at + 2], padded[at + 3]];
    for (let k = 0; k < taps.length; k++) {
      const x0 = padded[at - k];
      y0 += taps[k] * x0;
      y1 += taps[k] * x1;
      y2 += taps[k] * x2;
      y3 += taps[k] * x3;
      x3 = x2;
      x2 = x1;
      x1 = x0;
    }
    y.set([y0, y1, y2, y3], i);
  }
  return y.subarray(0, x.length);
}

const withKernel =
  (kernel: Kernel, outputsPerThread: number) =>
  async ({ x, taps }: Signal, gpu: Gpu) => {
    const tapQuads = new Float32Array(4 * Math.ceil(taps.length / 4));
    tapQuads.set(taps);
    const y = gpu.zeros('f32', x.length);
    gpu.run(kernel, { x, taps, tapQuads, y }, { threads: Math.ceil(x.length / outputsPerThread) });
    // The signal has been uploaded, so its memory can take the result.
    return { y: await y.read(x) };
  };

export default experiment({
  params: {
    n: param.int(2 ** 21, { min: 1, max: 2 ** 25, scale: 'log', label: 'Samples' }),
    taps: param.int(255, { min: 1, max: MOST_TAPS, scale: 'log' }),
    cutoff: param.float(0.02, { min: 0.001, max: 0.5, scale: 'log', unit: 'cycles a sample' }),
  },
  presets: { test: { n: 1301, taps: 31 }, small: { n: 30_000, taps: 101 }, full: { n: 2 ** 22, taps: 511 } },
  input: ({ params, random }): Signal => ({
    x: random.f32(params.n, -1, 1).map((noise, i) => Math.sin(i / 40) + Math.sin(i / 17) / 2 + noise),
    taps: lowPass(params.taps, params.cutoff),
  }),
  cpu: (signal) => ({ y: filter(signal) }),
  gpu: { direct: withKernel(direct, 1), tiled: withKernel(tiled, 1), blocked: withKernel(blocked, 4) },
  check: { absolute: 1e-5 },
  summary({ y }, { input: { x } }) {
    const power = (signal: Float32Array) => signal.reduce((sum, value) => sum + value * value, 0);
    return { 'power kept': power(y) / power(x) };
  },
  view({ y }, { input: { x, taps } }) {
    const delay = Math.min(taps.length >> 1, x.length - 1);
    const count = Math.min(900, x.length - delay);
    const signals = [x, (y as Float32Array).subarray(delay)];
    const dots = signals.flatMap((signal) => Array.from({ length: count }, (_, i) => [i, signal[i]]));
    const labels = Uint32Array.from(dots, (_, i) => Number(i >= count));
    const caption = 'The signal before (0) and after (1) the filter, with its delay taken out.';
    return view.points(dots, { labels, names: ['Sample', 'Signal'], size: 3, caption });
  },
  work: ({ x, taps }) => ({ bytes: 8 * x.length, operations: 2 * x.length * taps.length }),
});
