/** The four problems that the peers solve too, with their inputs and checks. */
import { createRandom } from '../../src/experiment/random';

export const random = createRandom(1);

/** Throws unless each value is within `tolerance` of `expected(i)`. With a `step`, looks at a sample. */
export function expectClose(
  actual: ArrayLike<number>,
  length: number,
  expected: (i: number) => number,
  tolerance = 0,
  step = 1,
): void {
  if (actual.length !== length) throw new Error(`The result has ${actual.length} elements, not ${length}.`);
  for (let i = 0; i < length; i += step) {
    const wanted = expected(i);
    if (!(Math.abs(actual[i] - wanted) <= tolerance)) throw new Error(`Element ${i} is ${actual[i]}, not ${wanted}.`);
  }
}

export const sumOver = (length: number, term: (i: number) => number) => {
  let sum = 0;
  for (let i = 0; i < length; i++) sum += term(i);
  return sum;
};

export interface Problem {
  x: Float32Array | Uint32Array;
  shape: number[];
  check(result: ArrayLike<number>): void;
}

function sum(n: number): Problem {
  const x = random.f32(n);
  const total = sumOver(n, (i) => x[i]);
  return { x, shape: [n], check: (result) => expectClose(result, 1, () => total, 1e-3 * total) };
}

/** Of -1, 0 and 1, so that every order of adding is exact. */
function scan(n: number): Problem {
  const x = Float32Array.from(random.i32(n, -1, 1));
  const check = (result: ArrayLike<number>) => {
    let running = 0;
    expectClose(result, n, (i) => (running += x[i]));
  };
  return { x, shape: [n], check };
}

function sort(n: number): Problem {
  const x = random.u32(n);
  const sorted = x.toSorted();
  return { x, shape: [n], check: (result) => expectClose(result, n, (i) => sorted[i]) };
}

/** A matrix times itself. */
function matmul(n: number): Problem {
  const side = Math.sqrt(n);
  const x = random.f32(n, -1, 1);
  const cell = (i: number) => sumOver(side, (d) => x[i - (i % side) + d] * x[d * side + (i % side)]);
  return {
    x,
    shape: [side, side],
    check: (result) => expectClose(result, n, cell, 1e-6 * side, 2 * Math.floor(n / 1999) + 1),
  };
}

const MAKERS = { sum, scan, sort, matmul };
export type ProblemName = keyof typeof MAKERS;

const made = new Map<string, Problem>();

export function problem(name: ProblemName, n: number): Problem {
  const found = made.get(name + n) ?? MAKERS[name](n);
  made.set(name + n, found);
  return found;
}
