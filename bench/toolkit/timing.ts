/** The mean time of many calls that are queued together, since one round trip is longer than most of them. */
import { ClockWarmer } from '../../src/gpu/trace/clock-warmer';

const BATCH_MS = 50;
/** Enough that the median falls after the card's clocks have risen. */
const BATCHES = 7;
const MOST_CALLS = 2000;

const warmers = new WeakMap<GPUDevice, ClockWarmer>();

/** `batch` resolves when the GPU has done that many calls. Gives the median batch. */
export async function meanMs(device: GPUDevice, batch: (calls: number) => Promise<unknown>): Promise<number> {
  const warmer = warmers.get(device) ?? new ClockWarmer(device);
  warmers.set(device, warmer);
  const time = async (calls: number) => {
    const start = performance.now();
    await batch(calls);
    return (performance.now() - start) / calls;
  };
  await time(1);
  await warmer.warm();
  let calls = 1;
  for (let ms = await time(1); ms * calls < BATCH_MS / 2 && calls < MOST_CALLS; ms = await time(calls))
    calls = Math.min(MOST_CALLS, Math.ceil(BATCH_MS / ms));
  const times: number[] = [];
  while (times.length < BATCHES) times.push(await time(calls));
  return times.sort((a, b) => a - b)[BATCHES >> 1];
}
