/**
 * A stable radix sort, a byte at a time: count each tile's digits, scan the counts, and move. A tile is sorted in
 * workgroup memory before it moves, in two rounds of four bits, so that its writes come in runs.
 */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import { type KernelText, U32 } from '../kernels/kernel-text';
import { sumOf } from '../kernels/monoid';
import { declareWorkgroup, tileConstants } from '../kernels/workgroup';
import { declareSource } from '../lazy/fuse';
import { generate, unpacked } from './generate';
import { orderFunction } from './order';
import { scan } from './scan';

/** An invocation counts in four bits, so it has at most 15 items, and the counters need the room of 9. */
const tilingOf = ({ isFrugal }: Job) => (isFrugal ? { lanes: 64, items: 9 } : { lanes: 256, items: 13 });

/** Stored keys and, to move with them, values. Both have four bytes. */
export interface Pairs {
  keys: GpuArray;
  values?: GpuArray;
}

const SPLIT = `
var<workgroup> tile: array<u32, TILE>;
var<workgroup> bases: array<u32, 256>;

// Where a lane counts the digits d and d + 8, in the halves of a word. The padding spreads the words over the banks.
fn counter(d: u32, lane: u32) -> u32 { return d * (LANES + LANES / 8u) + lane + (lane >> 5u); }

// Sorts the tile by four bits of its words.
fn split(lane: u32, shift: u32) {
  var words: array<u32, ITEMS>;
  var places: array<u32, ITEMS>;
  var low = 0u;
  var high = 0u;
  for (var item = 0u; item < ITEMS; item++) {
    words[item] = tile[lane * ITEMS + item];
    let digit = (words[item] >> shift) & 15u;
    let field = 4u * (digit & 7u);
    places[item] = (select(low, high, digit >= 8u) >> field) & 15u;
    low += u32(digit < 8u) << field;
    high += (digit >> 3u) << field;
  }
  workgroupBarrier();
  for (var d = 0u; d < 8u; d++) {
    tile[counter(d, lane)] = ((low >> (4u * d)) & 15u) | (((high >> (4u * d)) & 15u) << 16u);
  }
  workgroupBarrier();

  let run = counter(8u * lane / LANES, 8u * lane % LANES);
  var counts: array<u32, 8>;
  var sum = 0u;
  for (var j = 0u; j < 8u; j++) {
    counts[j] = sum;
    sum += tile[run + j];
  }
  let prefix = across_workgroup(lane, sum);
  for (var j = 0u; j < 8u; j++) { tile[run + j] = counts[j] + prefix.before + (prefix.total << 16u); }
  workgroupBarrier();

  for (var item = 0u; item < ITEMS; item++) {
    let digit = (words[item] >> shift) & 15u;
    places[item] += (tile[counter(digit & 7u, lane)] >> (2u * (digit & 8u))) & 0xffffu;
  }
  workgroupBarrier();
  for (var item = 0u; item < ITEMS; item++) { tile[places[item]] = words[item]; }
  workgroupBarrier();
}`;

/** Brings the tile's part of `source` to where its words say. */
const moved = (source: string, target: string) => `
  workgroupBarrier();
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    if (at < count) { tile[at] = ${source}; }
  }
  workgroupBarrier();
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    if (at < count) { ${target}[bases[sorted[item] >> 16u] + at] = tile[sorted[item] & 0xffffu]; }
  }`;

/** `bytes` is how many of the keys' low bytes can differ. */
export function sort(job: Job, input: Pairs, output: Pairs, descending: boolean, bytes = 4): void {
  const count = input.keys.length;
  if (!count) return;
  const tiling = tilingOf(job);
  const tiles = Math.ceil(count / (tiling.lanes * tiling.items));
  const starts = job.temporary(U32, 256 * tiles);
  const words = ({ keys, values }: Pairs) => ({ keys: keys.as('u32'), values: values?.as('u32') });
  const spare = () => ({ keys: job.temporary(U32, count), values: input.values && job.temporary(U32, count) });
  const [even, odd] = [words(output), spare()];
  let from: Pairs = words(input);

  for (let byte = 0; byte < bytes; byte++) {
    const to = (bytes - byte) % 2 ? even : odd;
    const kernel = (name: string) => {
      const k = job.kernel(name);
      k.read('keys', from.keys);
      k.counts({ count, tiles, shift: 8 * byte });
      k.declare(`${tileConstants(tiling)}\n\n${orderFunction(input.keys.element.name, descending)}
fn digit_of(key: u32) -> u32 { return (order_of(key) >> toolkit.shift) & 255u; }`);
      return k;
    };
    countDigits(kernel('sort_count'), starts);
    scan(job, starts, sumOf(U32), starts, true);
    move(kernel(from.values ? 'sort_move_pairs' : 'sort_move'), starts, from, to);
    from = to;
  }
}

/** Values of another size are fetched at the end, from their sorted places. */
export function sortPairs(job: Job, keys: GpuArray, values: GpuArray, out: Required<Pairs>, descending: boolean): void {
  if (out.values.stride === 4) {
    sort(job, { keys: unpacked(job, keys), values: unpacked(job, values) }, out, descending);
    return;
  }
  const unsorted = generate(job, 'sort_places', job.temporary(U32, keys.length), 'i');
  const places = job.temporary(U32, keys.length);
  sort(job, { keys: unpacked(job, keys), values: unsorted }, { keys: out.keys, values: places }, descending);
  generate(job, 'sort_gather', out.values, 'element(places[i])', (k) => {
    k.read('places', places);
    declareSource(k, values);
  });
}

function countDigits(k: KernelText, counts: GpuArray): void {
  k.write('counts', counts);
  k.declare('var<workgroup> bins: array<atomic<u32>, 256>;');
  k.run(
    tilingOf(k.job).lanes,
    { workgroups: counts.length / 256 },
    `
  let start = group * TILE;
  var own: array<u32, ITEMS>;
  for (var item = 0u; item < ITEMS; item++) { own[item] = keys[min(start + item * LANES + local, toolkit.count - 1u)]; }
  for (var item = 0u; item < ITEMS; item++) {
    if (start + item * LANES + local < toolkit.count) { atomicAdd(&bins[digit_of(own[item])], 1u); }
  }
  workgroupBarrier();
  for (var part = 0u; part < 256u / LANES; part++) {
    let digit = part * LANES + local;
    counts[digit * toolkit.tiles + group] = atomicLoad(&bins[digit]);
  }`,
  );
}

function move(k: KernelText, starts: GpuArray, from: Pairs, to: Pairs): void {
  k.read('starts', starts);
  k.write('sorted_keys', to.keys);
  if (from.values && to.values) {
    k.read('values', from.values);
    k.write('sorted_values', to.values);
  }
  declareWorkgroup(k, sumOf(U32), 'prefix');
  k.declare(SPLIT);
  k.run(
    tilingOf(k.job).lanes,
    { workgroups: starts.length / 256 },
    `
  let lane = take_lane(local);
  let start = group * TILE;
  let count = toolkit.count - start;
  for (var part = 0u; part < 256u / LANES; part++) {
    let digit = part * LANES + local;
    bases[digit] = starts[digit * toolkit.tiles + group];
  }

  // What is sorted is a word of the digit and where it came from. Places past the end come last.
  var own: array<u32, ITEMS>;
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    own[item] = keys[start + min(at, count - 1u)];
    tile[at] = (select(255u, digit_of(own[item]), at < count) << 16u) | at;
  }
  workgroupBarrier();
  split(lane, 16u);
  split(lane, 20u);

  var sorted: array<u32, ITEMS>;
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    sorted[item] = tile[at];
    let digit = sorted[item] >> 16u;
    if (digit != tile[max(at, 1u) - 1u] >> 16u) { bases[digit] -= at; }
  }${moved('own[item]', 'sorted_keys')}${from.values ? moved('values[start + at]', 'sorted_values') : ''}`,
  );
}
