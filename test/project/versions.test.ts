import { expect, test } from 'vitest';
import { thinnedOut } from '../../src/project/versions';

const MINUTE = 60_000;

/** The times, in minutes, of what is left after keeping a version at each of `minutes`. */
function leftOf(minutes, characters = 1000) {
  let keys = [];
  for (const minute of minutes) {
    keys.push(['p', minute * MINUTE, characters]);
    const gone = thinnedOut(keys, minute * MINUTE);
    keys = keys.filter((key) => !gone.includes(key));
  }
  return keys.map(([, keptAt]) => keptAt / MINUTE);
}

const range = (length, step = 1) => Array.from({ length }, (_, index) => index * step);

test('the first version stays, the last of each hour, and the newest thirty', () => {
  expect(leftOf(range(200))).toEqual([0, 59, 119, 169, ...range(200).slice(170)]);
});

test('versions are bounded in number and in size', () => {
  expect(leftOf(range(400, 24 * 60))).toHaveLength(100);
  expect(leftOf(range(10), 9_000_000)).toEqual([0, 8, 9]);
});
