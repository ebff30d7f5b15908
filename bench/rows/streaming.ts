/** What overlapping a stream's tiles gains, and how the policies of a split compare on a quiet and a busy machine. */
import { availableParallelism } from 'node:os';
import { readFolder } from '../../cli/folder';
import { formatMs } from '../../src/report/format';
import { type Bench, timed } from '../bench';

export default async (bench: Bench) => {
  const [n, budget] = bench.software ? [2 ** 18, 2 ** 17] : [2 ** 26, 2 ** 24];
  for (const rounds of bench.software ? [10] : [1, 12_000]) {
    const params = { n, budget, rounds };
    const report = await bench.run({ files: readFolder('bench/experiments/stream'), params, repeats: 3 });
    const [streamed, inTurn] = ['streamed', 'inTurn'].map((name) => timed(report, name).timing);
    bench.add({
      work: `Stream ${n / 2 ** 18} MiB in and out through ${budget / 2 ** 20} MiB, ${formatMs(inTurn.computeMs ?? 0)} of compute`,
      measured: formatMs(streamed.wallMs),
      peer: `a tile at a time ${formatMs(inTurn.wallMs)}`,
      ratio: inTurn.wallMs / streamed.wallMs,
    });
  }

  for (const load of [0, availableParallelism()]) {
    const params = { ...(bench.software ? {} : { n: 2 ** 20, rounds: 500 }), load };
    const report = await bench.run({ files: readFolder('bench/experiments/split'), params, repeats: 7 });
    const ms = (name: string) => timed(report, name).timing.wallMs;
    const list = (...names: string[]) => names.map((name) => `${name} ${formatMs(ms(name))}`).join(', ');
    bench.add({
      work: `Split a range, beside ${load} busy threads`,
      measured: list('guided', 'measured', 'half'),
      peer: list('cpuAlone', 'gpuAlone'),
      ratio: Math.min(ms('cpuAlone'), ms('gpuAlone')) / ms('guided'),
    });
  }
};
