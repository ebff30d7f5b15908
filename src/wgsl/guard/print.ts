/**
 * The WGSL behind `printf` and `assert` in the guarded pass. The lines that are shown are the first in the order of
 * dispatch, invocation and call, however the GPU schedules them, so it is the kernel that must decide which to keep.
 */

import { componentCount, type Print } from '../print/calls';
import {
  CELL,
  CELL_VALUES,
  CELL_WORDS,
  CELLS,
  CHECK_FACTOR,
  cellsEnd,
  type FaultStore,
  GUARD_GROUP,
  MOST_PRINTED_LINES,
  OWN_COLUMNS,
  ROW_WORDS,
  WORD,
} from './record';

const LAST_RANK = WORD.ranks + MOST_PRINTED_LINES - 1;

const PLACING: Record<FaultStore, string> = {
  // A chain of atomic minimums is an insertion sort that any number of invocations can do at once.
  // Ranks are inverted, so that zero is an empty place.
  buffer: `
fn kp_count_call() {
  if (atomicAdd(&kp_record[${WORD.calls}], 1u) == 0xffffffffu) { atomicAdd(&kp_record[${WORD.calls + 1}], 1u); }
}
fn kp_admits() -> bool {
  let rank = ~kp_rank();
  if (rank < kp_get(${LAST_RANK}u)) { return false; }
  var carried = rank;
  for (var i = ${WORD.ranks}u; i <= ${LAST_RANK}u && carried != 0u; i++) {
    carried = min(carried, atomicMax(&kp_record[i], carried));
  }
  return rank >= kp_get(${LAST_RANK}u);
}
const kp_copies = 1u;
fn kp_flag_cell(check: u32) {}
fn kp_free_cell(copy: u32) -> u32 { return atomicAdd(&kp_record[${WORD.cells}], 1u); }`,

  // Textures have no atomics. The first invocations each own a column of cells. The others write every line twice,
  // at remainders of two primes, so that two which meet in one place do not meet in the other.
  texture: `
fn kp_count_call() {}
fn kp_admits() -> bool { return true; }
const kp_copies = 2u;
fn kp_flag_cell(check: u32) {
  kp_put(${cellsEnd('texture')}u + (check & 0xffffu), 1u);
  kp_put(${cellsEnd('texture')}u + (check >> 16u), 1u);
}
fn kp_free_cell(copy: u32) -> u32 {
  let rank = select(kp_rank(), 0u, kp_get(${WORD.filter}u) != 0u);
  let ownsColumn = rank < ${OWN_COLUMNS}u;
  if (ownsColumn && copy > 0u) { return kp_no_cell; }
  let prime = select(32749u, 32719u, copy > 0u);
  let start = rank % prime + (kp_cells + 211u * kp_get(${WORD.dispatch}u)) % prime * select(7919u, 4099u, copy > 0u);
  for (var i = 0u; i < select(8u, ${OWN_COLUMNS}u, ownsColumn); i++) {
    let cell = select(${OWN_COLUMNS ** 2}u + 32768u * copy + (start + 1009u * i) % prime, rank + ${OWN_COLUMNS}u * i, ownsColumn);
    if (kp_get(${ROW_WORDS}u + ${CELL_WORDS}u * cell) == 0u) { return cell; }
  }
  return ${CELLS.texture}u;
}`,
};

export function printLibrary(store: FaultStore, prints: Print[]): string {
  const most = Math.max(1, ...prints.map(({ values }) => componentCount(values)));
  return `
const kp_no_cell = 0xffffffffu;
var<private> kp_values: array<u32, ${most}>;
var<private> kp_lines: u32;
var<private> kp_cells: u32;
fn kp_report_values() {
  for (var i = 0u; i < ${most}u; i++) { kp_put(${WORD.values}u + i, kp_values[i]); }
}
// Never falls as the id rises. Ids too large to tell apart share a rank.
fn kp_rank() -> u32 {
  let id = kp_invocation;
  if (id.z == 0u && id.y == 0u) { return min(id.x, 0x7fffffffu); }
  if (id.z == 0u) { return 0x80000000u + select((id.y << 16u) + min(id.x, 0xffffu), 0x3fffffffu, id.y >= 0x4000u); }
  let plane = select((id.y << 10u) + min(id.x, 1023u), 0xfffffu, id.y >= 1024u);
  return 0xc0000000u + select((id.z << 20u) + plane, 0x3ff00000u, id.z >= 1023u);
}
${PLACING[store]}
fn kp_print(site: u32, count: u32) {
  let wanted = vec3u(kp_get(${WORD.filter + 1}u), kp_get(${WORD.filter + 2}u), kp_get(${WORD.filter + 3}u));
  if (kp_get(${WORD.filter}u) != 0u && any(wanted != kp_invocation)) { return; }
  kp_count_call();
  if (kp_lines > ${MOST_PRINTED_LINES}u || kp_get(${WORD.closed}u) != 0u || !kp_admits()) { return; }
  kp_lines++;
  let dispatch = kp_get(${WORD.dispatch}u);
  kp_put(${WORD.printed}u, dispatch + 1u);
  for (var first = 0u; first < max(count, 1u); first += ${CELL_VALUES}u) {
    var words = array<u32, ${CELL_WORDS}>(site, dispatch, kp_invocation.x, kp_invocation.y, kp_invocation.z, kp_cells${', 0u'.repeat(CELL_VALUES + 1)});
    for (var i = 0u; i < ${CELL_VALUES}u && first + i < count; i++) { words[${CELL.values}u + i] = kp_values[first + i]; }
    var check = 0u;
    for (var i = 0u; i < ${CELL_WORDS}u; i++) { check = (check ^ words[i]) * ${CHECK_FACTOR}u; }
    words[${CELL.check}] = check;
    kp_flag_cell(check);
    for (var copy = 0u; copy < kp_copies; copy++) {
      let cell = kp_free_cell(copy);
      if (cell < ${CELLS[store]}u) {
        for (var i = 0u; i < ${CELL_WORDS}u; i++) { kp_put(${ROW_WORDS}u + ${CELL_WORDS}u * cell + i, words[i]); }
      } else if (cell != kp_no_cell) { kp_put(${WORD.lost}u, 1u); }
    }
    kp_cells++;
  }
}`;
}

/** For `redirectPrints`. An invocation is silent after its own fault, and after its loops were cut short. */
export function printBody({ kind, values }: Print, site: string): string {
  const components = values.flatMap(({ scalar, columns, rows }, value) =>
    Array.from({ length: columns * rows }, (_, i) => {
      const component = `v${value}${columns > 1 ? `[${Math.floor(i / rows)}]` : ''}${rows > 1 ? `[${i % rows}]` : ''}`;
      return scalar[0] === 'f' ? `bitcast<u32>(f32(${component}))` : `u32(${component})`;
    }),
  );
  const keep = components.map((bits, i) => `kp_values[${i}] = ${bits}; `).join('');
  return kind === 'assert'
    ? `if (!holds & (kp_fault.x == 0u)) { ${keep}kp_fault = vec3u(${site}, 0u, 0u); }`
    : `if (kp_fault.x == 0u) { ${keep}kp_print(${site}, ${components.length}u); }`;
}

/** Runs after each dispatch of a kernel that can print, on both stores. */
export const END_OF_DISPATCH = `
@group(${GUARD_GROUP}) @binding(0) var<storage, read_write> words: array<u32>;
@group(${GUARD_GROUP}) @binding(1) var texels: texture_storage_2d<r32uint, read_write>;
@compute @workgroup_size(1) fn main() {
  let next = words[${WORD.dispatch}] + 1u;
  let faulted = (words[0] | textureLoad(texels, vec2u()).x) != 0u;
  let closed = words[${WORD.closed}] != 0u || words[${WORD.calls}] >= ${MOST_PRINTED_LINES}u || faulted;
  if (words[${WORD.printed}] == next) {
    for (var i = ${WORD.ranks}; i <= ${LAST_RANK}; i++) { words[i] = 0u; }
  }
  words[${WORD.dispatch}] = next;
  words[${WORD.closed}] = u32(closed);
  textureStore(texels, vec2u(${WORD.dispatch}, 0), vec4u(next));
  textureStore(texels, vec2u(${WORD.closed}, 0), vec4u(u32(faulted)));
}`;
