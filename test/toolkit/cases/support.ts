/** The cases run in the browser's sandbox and on the simulator, so they import nothing and throw where they differ. */

export function same(actual, expected, what = 'the result') {
  const [got, wanted] = [actual, expected].map((list) =>
    Array.from(list, (value) => (typeof value === 'object' ? JSON.stringify(Object.values(value).map(listed)) : value)),
  );
  if (got.length !== wanted.length) throw new Error(`${what} has ${got.length} elements, not ${wanted.length}`);
  const at = wanted.findIndex((value, i) => !Object.is(value, got[i]));
  if (at >= 0) throw new Error(`${what} has ${got[at]} at ${at} of ${got.length}, not ${wanted[at]}`);
}

const listed = (value) => (typeof value === 'object' ? [...value] : value);

export const holds = async (array, expected, what = undefined) => same(await array.read(), expected, what);

export const range = (n, make = (i) => i) => Array.from({ length: n }, (_, i) => make(i));

export const total = (values) => values.reduce((a, b) => a + b, 0);

/** Small whole numbers, whose f32 sums are exact in any order. */
export const wholes = (random, n) => Float32Array.from(random.i32(n, -20, 20));

export const IDENTITY = { scale: 1, shift: 0 };

export const affines = (random, n) =>
  range(n, () => ({ scale: 2 * random.int(0, 1000) + 1, shift: random.int(0, 1000) }));

export const compose = (first, second) => ({
  scale: Math.imul(second.scale, first.scale) >>> 0,
  shift: (Math.imul(second.scale, first.shift) + second.shift) >>> 0,
});

export function running(values, combine, identity) {
  const results = [identity];
  for (const value of values) results.push(combine(results.at(-1), value));
  return results;
}

const AWKWARD = [NaN, -NaN, Infinity, -Infinity, 0, -0, 1e-42, -1e-42, 3e38, -3e38];

/** With many ties, and every kind of float. */
export const awkwardFloats = (random, n) =>
  Float32Array.from({ length: n }, () =>
    random.next() < 0.3 ? AWKWARD[random.int(0, AWKWARD.length - 1)] : random.int(-500, 500) / 7,
  );

/** The places of the keys in stable order: -0 before 0, and NaN last in either direction. */
export function order(keys, descending = false) {
  const compare = (a, b) => (Object.is(a, b) ? 0 : a < b || (a === b && Object.is(a, -0)) ? -1 : 1);
  const nan = (i) => Number(Number.isNaN(keys[i]));
  return range(keys.length).sort((i, j) => nan(i) - nan(j) || (descending ? -1 : 1) * compare(keys[i], keys[j]));
}
