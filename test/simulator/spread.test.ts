import { expect, test } from 'vitest';
import { spreadOfCalls, spreadOfWorkgroups } from '../../src/experiment/gpu-host/sampling/spread';

const upTo = (length) => Array.from({ length }, (_, i) => i);
const sorted = (list) => [...list].sort((a, b) => a - b);

test('every workgroup comes exactly once', () => {
  for (const size of ['1 1 1', '2 1 1', '97 1 1', '7 5 1', '1 9 2', '4 5 6', '0 3 3']) {
    const [x, y, z] = size.split(' ').map(Number);
    expect(sorted(spreadOfWorkgroups([x, y, z]))).toEqual(upTo(x * y * z));
  }
});

test('the first workgroups are neighbours at both ends, then far partners, then neighbours in between', () => {
  const order = spreadOfWorkgroups([60_000, 60_000, 1]);
  const first = upTo(58).map(() => order.next().value);
  expect(first.slice(0, 9)).toEqual([0, 1, 2, 60_000, 60_001, 60_002, 120_000, 120_001, 120_002]);
  expect(first.slice(17, 21)).toEqual([60_000 ** 2 - 1, 60_000 ** 2 / 2, 4, 8]);
  expect(first[52] - first[49]).toBe(60_000);
  expect(first[49] / 60_000 ** 2).toBeCloseTo(0.618, 2);
});

test('calls are taken from both ends, from each kind, and out of step with any period', () => {
  expect(sorted(spreadOfCalls(5, [0], 256))).toEqual(upTo(5));
  const chosen = spreadOfCalls(760_000, [0, 123_456], 32);
  expect(new Set(chosen).size).toBe(32);
  expect(chosen.slice(0, 4)).toEqual([0, 759_999, 123_456, 1]);
  expect(new Set(chosen.map((call) => call % 4)).size).toBe(4);
  expect(new Set(chosen.map((call) => Math.floor(call / 76_000))).size).toBe(10);
});
