/** Counts a variant's transfers and dispatches in one more guarded run. */
import type { Traffic } from '../../report/counts';
import type { Reruns } from './tools/reruns';

export async function countTraffic(reruns: Reruns, variant: string): Promise<Traffic> {
  const counts = { uploadBytes: 0, uploads: 0, readbackBytes: 0, readbacks: 0, dispatches: 0 };
  const { usedDevice } = await reruns.watch(variant, {
    before: () => void counts.dispatches++,
    transfer(kind, bytes) {
      counts[`${kind}Bytes`] += bytes;
      counts[`${kind}s`]++;
    },
  });
  return { ...counts, partial: usedDevice };
}
