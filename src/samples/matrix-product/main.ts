import { type Context, experiment, type Gpu, param, view } from 'kernelpad';
import { type Factors, multiply, waves } from './matrices';
import { naive, tiled } from './product.wgsl';

const withKernel =
  (kernel: typeof naive | typeof tiled) =>
  async ({ sizes, a, b }: Factors, gpu: Gpu) => {
    const c = gpu.zeros('f32', [sizes.m, sizes.n]);
    gpu.run(kernel, { sizes, a, b, c }, { threads: [sizes.n, sizes.m] });
    return { c: await c.read() };
  };

async function registers({ sizes: { m, k, n }, a, b }: Factors, gpu: Gpu) {
  return { c: await gpu.matmul(gpu.array(a, { shape: [m, k] }), gpu.array(b, { shape: [k, n] })).read() };
}

/** A panel of b's columns takes up to half of the budget, and the rows of a and c stream past it in the rest. */
async function streamed({ sizes: { m, k, n }, a, b }: Factors, gpu: Gpu, context: Context<{ budget: number }>) {
  const budget = context.params.budget * 2 ** 20;
  const widest = Math.floor(budget / 2 / (4 * k));
  if (widest < Math.min(n, 16)) context.skip('Half of the budget must hold 16 columns of B.');
  const c = new Float32Array(m * n);
  for (let left = 0; left < n; left += widest) {
    const width = Math.min(widest, n - left);
    const [columns, part] = width === n ? [b, c] : [new Float32Array(k * width), new Float32Array(m * width)];
    if (width < n) for (let i = 0; i < k; i++) columns.set(b.subarray(i * n + left, i * n + left + width), i * width);
    const panel = gpu.array(columns, { shape: [k, width] });
    const [input, output] = [{ a: { data: a, shape: [m, k] } }, { c: { data: part, shape: [m, width] } }];
    await gpu.stream({ input, output, budget: budget - panel.byteLength }, ({ a, c }) => {
      gpu.matmul(a, panel, { into: c });
    });
    panel.free();
    if (width < n) for (let i = 0; i < m; i++) c.set(part.subarray(i * width, (i + 1) * width), i * n + left);
  }
  return { c };
}

const size = (value: number, label: string) => param.int(value, { min: 1, max: 8192, scale: 'log', label });

export default experiment({
  params: {
    m: size(1536, 'Rows of A'),
    k: size(768, 'Columns of A'),
    n: size(1024, 'Columns of B'),
    budget: param.float(8, { min: 0.001, max: 1024, scale: 'log', unit: 'MiB', role: 'tuning', help: 'Of streamed.' }),
  },
  presets: {
    test: { m: 37, k: 21, n: 35, budget: 0.004 },
    small: { m: 160, k: 64, n: 192, budget: 0.125 },
    full: { m: 3072, k: 1024, n: 1024, budget: 16 },
  },
  input: ({ params: { m, k, n }, random }) => waves({ m, k, n }, random),
  cpu: (factors, { progress }) => ({ c: multiply(factors, progress) }),
  gpu: { naive: withKernel(naive), tiled: withKernel(tiled), registers, streamed },
  summary: ({ c }) => ({ 'sum of all entries': c.reduce((sum, entry) => sum + entry, 0) }),
  view: ({ c }, { input: { sizes } }) =>
    view.heatmap(c, {
      shape: [sizes.m, sizes.n],
      label: 'A × B',
      caption: `A sum of ${sizes.k} products of two waves.`,
    }),
  work: ({ sizes: { m, k, n } }) => ({ bytes: 4 * (m * k + k * n + m * n), operations: 2 * m * k * n }),
});
