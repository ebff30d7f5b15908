/**
 * The gallery at full size: each sample's last GPU variant, against its CPU variant and the roofline. The ratio is end to
 * end, and the share is that of the kernels. `KERNELPAD_SAMPLES=a,b` chooses some.
 */
import { formatMs } from '../../src/report/format';
import { cpuBaseline, speedup } from '../../src/report/speedup';
import { type Bench, sample, timed } from '../bench';

const GALLERY = [
  'runge-kutta',
  'matrix-product',
  'lattice-boltzmann',
  'multigrid',
  'nearest-neighbours',
  'fir-filter',
  'sparse-product',
  'polymer-walk',
  'value-iteration',
  'stereo',
];

async function measure(bench: Bench, id: string): Promise<void> {
  const [preset, repeats] = bench.software ? ['test', 1] : ['full', 3];
  const report = await bench.run({ files: sample(id), preset, repeats, quick: true });
  const onGpu = report.variants.filter(({ device, verdict }) => device === 'gpu' && verdict === 'pass');
  // Not the fastest by the clock: where transfers take the time, their noise would choose.
  const best = timed(report, onGpu[onGpu.length - 1].name);
  const describe = (name: string) => {
    const { endToEndMs, computeMs } = timed(report, name).timing;
    return `${name} ${formatMs(endToEndMs)}${computeMs ? ` (compute ${formatMs(computeMs)})` : ''}`;
  };
  const others = onGpu.slice(0, -1).map(({ name }) => describe(name));
  const cpu = cpuBaseline(report);
  const { bytes = 0, operations = 0 } = report.work ?? {};
  const [memoryMs, arithmeticMs] = [bytes / bench.limits.bytesPerMs, operations / bench.limits.flopPerMs];
  bench.add({
    work: `Gallery, ${id}: kernels against the ${memoryMs >= arithmeticMs ? 'memory' : 'arithmetic'} roof`,
    measured: describe(best.name),
    peer: [cpu && `CPU: ${describe(cpu.name)}`, others.length && `GPU: ${others.join(', ')}`]
      .filter(Boolean)
      .join('; '),
    ratio: speedup(report, best),
    share: best.timing.computeMs && Math.max(memoryMs, arithmeticMs) / best.timing.computeMs,
  });
}

export default async (bench: Bench) => {
  const failures: string[] = [];
  for (const id of process.env.KERNELPAD_SAMPLES?.split(',') ?? GALLERY)
    await measure(bench, id).catch((error) => failures.push(`${id}: ${error.message}`));
  if (failures.length) throw new Error(failures.join('\n'));
};
