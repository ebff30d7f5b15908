import { expect, test } from 'vitest';
import { philox, randomStream } from '../../src/toolkit/random/philox';
import { KNOWN_ANSWERS } from './philox-answers';

test.each(KNOWN_ANSWERS)('gives the published answer for the key $key', ({ counter, key, words }) => {
  expect([...philox(counter, key)]).toEqual(words);
});

test('a stream is the blocks of its counter, in order', () => {
  const stream = randomStream(7, 11, 13);
  const blocks = [0, 1].flatMap((block) => [...philox([block, 0, 11, 13], [7, 0])]);
  expect(blocks.map(() => stream.nextU32())).toEqual(blocks);
});

const N = 40_000;
/** The first draws of neighbouring streams, which is where a badly seeded generator shows. */
const across = (draw) => Array.from({ length: N }, (_, index) => draw(randomStream(1, index)));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const expectMean = (values, expected, deviation) =>
  expect(Math.abs(mean(values) - expected)).toBeLessThan((4 * deviation) / Math.sqrt(N));

test('uniform draws of neighbouring streams are even and uncorrelated', () => {
  const values = across((stream) => stream.nextUniform() - 0.5);
  expectMean(values, 0, Math.sqrt(1 / 12));
  expectMean(
    values.map((value, i) => value * values[(i + 1) % N]),
    0,
    1 / 12,
  );
});

test.each([
  [1, 0, 1],
  [2, 1, Math.sqrt(2)],
  [4, 3, Math.sqrt(96)],
])('normal draws have moment %i of %i', (power, moment, deviation) => {
  expectMean(
    across((stream) => stream.nextNormal() ** power),
    moment,
    deviation,
  );
});

test('nextBelow scales the word exactly', () => {
  for (const bound of [1, 6, 2 ** 31 + 1, 2 ** 32 - 1]) {
    const [a, b] = [randomStream(3, bound), randomStream(3, bound)];
    for (let i = 0; i < 100; i++) expect(a.nextBelow(bound)).toBe(Number((BigInt(b.nextU32()) * BigInt(bound)) >> 32n));
  }
});

test.each([-1, 0.5, 2 ** 32, Number.NaN, undefined])('refuses the index %s', (index) => {
  expect(() => randomStream(1, index)).toThrow('index must be a whole number');
});
