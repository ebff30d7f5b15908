/** Four blocks against other libraries, and every block at a small and a large size against the copy rate. */
import { formatMs } from '../../src/report/format';
import type { Bench } from '../bench';
import type { ProblemName } from '../toolkit/problems';
import type { PeerName } from '../toolkit/toolkit';

const CONTESTS: { name: ProblemName; work: string; targetMs: number; peers: PeerName[] }[] = [
  { name: 'sum', work: 'Sum, f32', targetMs: 0.05, peers: ['TensorFlow.js', 'jax-js'] },
  { name: 'scan', work: 'Prefix sum, f32', targetMs: 0.15, peers: ['TensorFlow.js', 'jax-js'] },
  { name: 'sort', work: 'Sort, u32', targetMs: 2, peers: ['PlayCanvas', 'jax-js'] },
  { name: 'matmul', work: 'Product of square f32 matrices', targetMs: 4.1, peers: ['TensorFlow.js', 'jax-js'] },
];

export default async function toolkit({ session: { page }, software, limits, add }: Bench): Promise<void> {
  await page.addScriptTag({ path: 'dist/bench/toolkit.js' });
  /** A peer that cannot do the work takes for ever. */
  const timePeer = (peer: PeerName, name: ProblemName, n: number) =>
    page
      .evaluate(({ peer, name, n }) => window.kernelpadToolkit.timePeer(peer, name, n), { peer, name, n })
      .catch(({ message }) => {
        console.error(`${peer} failed at ${name}: ${message.split('\n')[0]}`);
        return Infinity;
      });
  const sizes = software ? [2 ** 12] : [2 ** 12, 2 ** 24];
  for (const name of await page.evaluate(() => window.kernelpadToolkit.blockNames)) {
    const contest = CONTESTS.find((candidate) => candidate.name === name);
    for (const n of sizes) {
      const { replayed, called, bytes } = await page.evaluate(
        ({ name, n }) => window.kernelpadToolkit.timeBlock(name, n),
        { name, n },
      );
      const floorMs = Math.max(bytes / limits.bytesPerMs, name === 'matmul' ? (2 * n ** 1.5) / limits.flopPerMs : 0);
      const row = {
        work: `${contest?.work ?? name}, 2^${Math.log2(n)} elements`,
        measured: `${formatMs(replayed)} replayed, ${formatMs(called)} called`,
        share: floorMs / replayed,
      };
      if (!contest || n !== sizes.at(-1)) {
        add(row);
        continue;
      }
      const peers: number[] = [];
      for (const peer of contest.peers) peers.push(await timePeer(peer, contest.name, n));
      const ratio = Math.min(...peers) / replayed;
      add({
        ...row,
        peer: contest.peers
          .map((peer, i) => `${peer} ${peers[i] < Infinity ? formatMs(peers[i]) : 'failed'}`)
          .join('; '),
        ratio,
        target: `${formatMs(contest.targetMs)}, and no slower than a peer`,
        met: replayed <= contest.targetMs && ratio >= 1 && ratio < Infinity,
      });
    }
  }
}
