/** Combines short rows: each gets a few neighbouring invocations, and a workgroup takes many rows. */
import type { KernelText } from '../kernels/kernel-text';

/** Longer rows get a workgroup or more each. */
export const SHORT_ROW = 1024;
const ITEMS = 8;

export interface Rows {
  rows: number;
  length: number;
  /** Whether the order of the terms is free. */
  commutative: boolean;
  /** At most 256, and a power of two. */
  lanes: number;
}

/**
 * `k` has `T`, `combine`, `identity()`, and the counts `rows` and `length`. `term` is the value at `at` in the row that
 * starts at `first`, and `finish` the statement that takes the `sum` of `row`.
 */
export function foldRows(
  k: KernelText,
  { rows, length, commutative, lanes }: Rows,
  term: string,
  finish: string,
): void {
  const width = Math.min(lanes, 2 ** Math.ceil(Math.log2(Math.max(1, length / ITEMS))));
  k.counts({ width, items: Math.ceil(length / width) });
  k.declare('var<workgroup> partials: array<T, LANES>;');
  k.run(
    lanes,
    { threads: rows * width },
    `
  let row = group * (LANES / toolkit.width) + local / toolkit.width;
  let first = row * toolkit.length;
  let lane = local & (toolkit.width - 1u);
  var sum = identity();
  for (var item = 0u; item < toolkit.items; item++) {
    let at = ${commutative ? 'item * toolkit.width + lane' : 'lane * toolkit.items + item'};
    if (row < toolkit.rows && at < toolkit.length) { sum = combine(sum, ${term}); }
  }
  for (var reach = 1u; reach < toolkit.width; reach *= 2u) {
    let role = lane & (2u * reach - 1u);
    if (role == reach) { partials[local] = sum; }
    workgroupBarrier();
    if (role == 0u) { sum = combine(sum, partials[local + reach]); }
  }
  if (row < toolkit.rows && lane == 0u) { ${finish} }`,
  );
}
