/** Gathers into a table with atomics. A small table is first gathered in each workgroup's own memory. */
import type { GpuArray } from '../../gpu/array';
import type { KernelText } from '../kernels/kernel-text';

const FEWEST_LOCAL_WORDS = 256;
const MOST_LOCAL_WORDS = 4096;

/** How a value joins a cell of `table`. A wide sum has 64 bits: the low word, then the high one. */
const RULES = {
  add: { words: 1, update: (table: string) => `atomicAdd(&${table}[cell], value);` },
  max: {
    words: 1,
    update: (table: string) => `if (value > atomicLoad(&${table}[cell])) { atomicMax(&${table}[cell], value); }`,
  },
  wide: {
    words: 2,
    update: (table: string) => `let before = atomicAdd(&${table}[2u * cell], value.x);
  let high = value.y + u32(before + value.x < before);
  if (high != 0u) { atomicAdd(&${table}[2u * cell + 1u], high); }`,
  },
};

/** Binds `table`, which holds u32 or i32, and gives a function that runs statements for each `i`. They call `put(cell, value)`. */
export function tally(k: KernelText, rule: keyof typeof RULES, table: GpuArray, count: number): (body: string) => void {
  const { words, update } = RULES[rule];
  const size = table.byteLength / 4;
  const type = words === 1 ? 'u32' : 'vec2u';
  const isLocal = size <= (k.job.isFrugal ? FEWEST_LOCAL_WORDS : MOST_LOCAL_WORDS) && count > 4 * size;
  const items = isLocal && count >= 2 ** 22 ? 64 : 8;
  k.write('table', table.as('u32'), 'atomic<u32>');
  k.counts({ count, cells: size / words });
  k.declare(`fn ${isLocal ? 'merge' : 'put'}(cell: u32, value: ${type}) {\n  ${update('table')}\n}`);
  if (isLocal) {
    k.declare(`var<workgroup> own: array<atomic<u32>, ${Math.max(FEWEST_LOCAL_WORDS, 2 ** Math.ceil(Math.log2(size)))}>;
fn put(cell: u32, value: ${type}) {\n  ${update('own')}\n}`);
  }
  const own =
    words === 1 ? 'atomicLoad(&own[cell])' : 'vec2u(atomicLoad(&own[2u * cell]), atomicLoad(&own[2u * cell + 1u]))';
  const merge = `
  workgroupBarrier();
  for (var cell = local; cell < toolkit.cells; cell += LANES) {
    let value = ${own};
    if (${words === 1 ? 'value != 0u' : 'any(value != vec2u())'}) { merge(cell, value); }
  }`;
  return (body) =>
    k.run(
      256,
      { threads: Math.ceil(count / items) },
      `
  for (var item = 0u; item < ${items}u; item++) {
    let i = (group * ${items}u + item) * LANES + local;
    if (i < toolkit.count) {${body}
    }
  }${isLocal ? merge : ''}`,
    );
}
