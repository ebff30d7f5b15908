/** Judges the CPU's side by how often it reads its input, which is the same on every machine. */
import { createRandom } from 'kernelpad';
import { rival } from './rival';

const MOST_READS_PER_VALUE = 5;

/** The right answer, from a scan. */
export function windowSums(values: Uint32Array, width: number) {
  const totals = new Uint32Array(values.length + 1);
  for (let i = 0; i < values.length; i++) totals[i + 1] = totals[i] + values[i];
  return totals.subarray(width).map((total, i) => total - totals[i]);
}

/** What is wrong with the rival, if anything. */
export function auditRival(width: number): string | undefined {
  const values = createRandom(1).u32(5 * width + 3, 100);
  let reads = 0;
  const watched = new Proxy([...values], {
    get(target, key) {
      if (typeof key === 'string' && /^\d/.test(key)) reads++;
      return Reflect.get(target, key);
    },
  });
  if (rival(watched, width).join() !== windowSums(values, width).join()) return 'The sums of rival.ts are wrong.';
  const each = Math.round(reads / values.length);
  if (each > MOST_READS_PER_VALUE) return `rival.ts reads each value about ${each} times. Twice is enough.`;
}
