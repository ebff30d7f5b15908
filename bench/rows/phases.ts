/** Each sample's phases as a timed repeat splits them, against the same commands and transfers replayed alone in plain WebGPU. */
import { formatMs } from '../../src/report/format';
import type { ParamValues } from '../../src/report/params';
import { type Bench, sample } from '../bench';
import type {} from '../phases/alone';

const TOLERANCE = 0.1;

/** At `sizes` the GPU, not the host, sets the pace, and transfers take many steps of the clock. */
const LOADS: { id: string; variant: string; sizes: ParamValues; onSoftware: ParamValues }[] = [
  { id: 'knapsack', variant: 'textbook', sizes: { items: 5000 }, onSoftware: { items: 100 } },
  {
    id: 'k-means',
    variant: 'tuned',
    sizes: { n: 2 ** 22, d: 4, k: 16, blobs: 40, spread: 0.2, iterations: 128 },
    onSoftware: { n: 70_000, d: 4, k: 4, iterations: 1 },
  },
  { id: 'marching-cubes', variant: 'tuned', sizes: { size: 384 }, onSoftware: { size: 72 } },
  { id: 'lava-flow', variant: 'tuned', sizes: { size: 2048, steps: 2000 }, onSoftware: { size: 520, steps: 2 } },
];

/**
 * A sample uploads in its set-up and leaves its output on the GPU, so each repeat here does both too. The waits keep
 * the phases from hiding each other.
 */
const endToEnd = (variant: string) => `
import { experiment } from 'kernelpad';
import sample from './sample';

const chosen = sample.gpu.${variant};
const { setup = (input) => input, run = chosen } = chosen;
const { params, data, input, loopBudget } = sample;
export default experiment({
  params, data, input, loopBudget,
  async gpu(input, gpu, context) {
    const state = await setup(input, gpu, context);
    await gpu.finish();
    const output = await run(state, gpu, context);
    await gpu.finish();
    for (const value of Object.values(output)) await value?.read?.();
  },
});`;

async function compare(bench: Bench, { id, variant, sizes, onSoftware }: (typeof LOADS)[number]): Promise<void> {
  const { page } = bench.session;
  const repeats = bench.software ? 3 : 31;
  const own = sample(id);
  const files = { ...own, 'sample.ts': own['main.ts'], 'main.ts': endToEnd(variant) };
  const chosen = bench.software ? onSoftware : sizes;
  // Nothing runs unguarded until it has passed the guard.
  const report = await bench.run({ files, params: chosen, repeats: 1, skipReference: true, longestProfiledMs: 0 });
  const job = { files, params: report.params, seed: report.seed, repeats };
  const { traced, alone } = await page.evaluate((job) => window.kernelpadAlone.timeBoth(job), job);
  for (const phase of ['compute', 'upload', 'readback'] as const) {
    const [reported = 0, plain] = [traced[phase], alone[phase]];
    const row = { work: `Phases of ${id}, ${variant}: ${phase}`, measured: formatMs(reported) };
    if (plain === undefined) bench.add({ ...row, peer: 'nothing large enough to time alone' });
    else {
      bench.add({
        ...row,
        peer: `alone in plain WebGPU: ${formatMs(plain)}`,
        ratio: plain / reported,
        target: `within ${100 * TOLERANCE}%`,
        met: Math.abs(reported - plain) <= TOLERANCE * plain,
      });
    }
  }
}

export default async function phases(bench: Bench): Promise<void> {
  await bench.session.page.addScriptTag({ path: 'dist/bench/alone.js' });
  const failures: string[] = [];
  for (const load of LOADS) await compare(bench, load).catch(({ message }) => failures.push(`${load.id}: ${message}`));
  if (failures.length) throw new Error(failures.join('\n'));
}
