import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Schedule } from '../../src/experiment/split/schedule';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Runs once for each pair of speeds, in indices a millisecond, on a clock of its own. */
async function play(length, grain, policy, speedsByRun) {
  let speeds = {};
  let ranges = [];
  const side = (name) => (start, end) => {
    ranges.push([start, end]);
    return new Promise((resolve) => setTimeout(resolve, 1 + (end - start) / speeds[name]));
  };
  const schedule = new Schedule(length, grain, policy, { gpu: side('gpu'), cpu: side('cpu') }, Date.now);
  const runs = [];
  for (speeds of speedsByRun) {
    ranges = [];
    const start = Date.now();
    const [shares] = await Promise.all([schedule.run(), vi.runAllTimersAsync()]);
    runs.push({ shares, ranges, overIdeal: (Date.now() - start) / (length / (speeds.gpu + speeds.cpu)) });
  }
  return runs;
}

test('every policy covers the range once, in whole grains', async () => {
  const speed = fc.integer({ min: 1, max: 1000 });
  const policy = fc.oneof(fc.constantFrom('guided', 'measured'), fc.double({ min: 0, max: 1, noNaN: true }));
  const speeds = fc.array(fc.record({ gpu: speed, cpu: speed }), { minLength: 2, maxLength: 2 });
  const covers = async (length, grain, policy, speeds) => {
    for (const { ranges, shares } of await play(length, grain, policy, speeds)) {
      let next = 0;
      for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
        expect([start, start % grain, end > start]).toEqual([next, 0, true]);
        next = end;
      }
      expect([next, shares.gpu.indices + shares.cpu.indices]).toEqual([length, length]);
    }
  };
  await fc.assert(fc.asyncProperty(fc.nat(3000), fc.integer({ min: 1, max: 100 }), policy, speeds, covers));
});

test('measuring finds the ratio that a fixed half misses', async () => {
  const speeds = [{ gpu: 900, cpu: 100 }];
  expect((await play(1e6, 64, 0.5, speeds))[0].overIdeal).toBeGreaterThan(4.9);
  expect((await play(1e6, 64, 'measured', [...speeds, ...speeds]))[1].overIdeal).toBeLessThan(1.05);
});

test('guided ranges follow a side that slows down, and measured ones are caught out', async () => {
  const speeds = [
    { gpu: 500, cpu: 500 },
    { gpu: 500, cpu: 200 },
  ];
  expect((await play(1e6, 64, 'measured', speeds))[1].overIdeal).toBeGreaterThan(1.7);
  expect((await play(1e6, 64, 'guided', speeds))[1].overIdeal).toBeLessThan(1.05);
});

test('a failure ends the other side before it is thrown', async () => {
  let running = 0;
  const cpu = async () => {
    running++;
    await new Promise((resolve) => setTimeout(resolve, 5));
    running--;
  };
  const run = new Schedule(1000, 1, 'guided', { cpu, gpu: () => Promise.reject(new Error('planted')) }).run();
  const [seen] = await Promise.all([run.catch(({ message }) => [message, running]), vi.runAllTimersAsync()]);
  expect(seen).toEqual(['planted', 0]);
});
