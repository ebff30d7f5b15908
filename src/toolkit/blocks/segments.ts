/**
 * Reduces segments of any lengths with the same work for every invocation: the elements are split evenly, and a
 * segment that crosses invocations or tiles is joined by a scan of what each leaves unfinished.
 */
import type { GpuArray } from '../../gpu/array';
import { structLayout } from '../../wgsl/layout';
import type { Job } from '../job';
import { type KernelText, U32 } from '../kernels/kernel-text';
import { declareMonoid, type Monoid } from '../kernels/monoid';
import { declareWorkgroup, type Tiling, tileConstants, tilingOf } from '../kernels/workgroup';
import { declareSource, fusedLabel } from '../lazy/fuse';
import { scan } from './scan';

/** Over a stretch of elements: whether a segment ended in it, and the result of what follows the last end. */
function carryOf(inner: Monoid): Monoid {
  const element = structLayout('Carry', [
    { name: 'value', layout: inner.element },
    { name: 'ended', layout: U32 },
  ]);
  return {
    label: `carries_${inner.label}`,
    element,
    combine(k) {
      k.declare(`alias Value = ${k.type(inner.element)};
fn combine_values(a: Value, b: Value) -> Value { return ${inner.combine(k)}; }
fn combine_carries(a: T, b: T) -> T {
  if (b.ended != 0u) { return b; }
  return T(combine_values(a.value, b.value), a.ended);
}`);
      return 'combine_carries(a, b)';
    },
    identity: (k) => `T(${inner.identity(k)}, 0u)`,
  };
}

/** Segment `s` ends at bound `s + 1`. */
function declareBounds(k: KernelText, offsets: GpuArray, count: number): void {
  k.read('offsets', offsets.as('u32'));
  k.counts({ count, bounds: offsets.length });
  k.declare(`fn bound(index: u32) -> u32 {
  if (index >= toolkit.bounds) { return 0xffffffffu; }
  return min(offsets[index], toolkit.count);
}

fn first_bound_after(at: u32, least: u32, most: u32) -> u32 {
  var low = least;
  var high = most;
  while (low < high) {
    let middle = (low + high) / 2u;
    if (bound(middle) <= at) { low = middle + 1u; } else { high = middle; }
  }
  return low;
}`);
}

export function reduceSegments(job: Job, x: GpuArray, given: GpuArray, monoid: Monoid, out: GpuArray): void {
  if (!out.length) return;
  const stored = job.stored(given);
  const offsets = stored.memory === out.memory ? job.copyOf(stored) : stored;
  const carry = carryOf(monoid);
  const tiling = tilingOf(job, monoid.element, carry.element);
  const carries = job.temporary(carry.element, Math.max(1, Math.ceil(x.length / tiling.size)));
  if (x.length) {
    reduceTiles(job, x, offsets, carry, tiling, carries, out, monoid.label);
    if (carries.length > 1) scan(job, carries, carry, carries, true);
  }

  const k = job.kernel(`segments_join_${monoid.label}`);
  k.write('out', out);
  k.read('carries', carries);
  declareBounds(k, offsets, x.length);
  declareMonoid(k, monoid);
  k.run(
    256,
    { threads: out.length },
    `
  let segment = group * LANES + local;
  if (segment + 1u >= toolkit.bounds) { return; }
  assert(offsets[segment] <= offsets[segment + 1u] && offsets[segment + 1u] <= toolkit.count,
    "reduceSegments needs offsets that never fall or pass the length %u, but offsets[%u] and the next are %u and %u",
    toolkit.count, segment, offsets[segment], offsets[segment + 1u]);
  let start = bound(segment);
  let end = bound(segment + 1u);
  let last_tile = (end - 1u) / ${tiling.size}u;
  if (end <= start) {
    out[segment] = identity();
  } else if (start / ${tiling.size}u != last_tile) {
    out[segment] = combine(carries[last_tile].value, out[segment]);
  }`,
  );
}

/** For each tile's start, and the last one's end, the first bound after it. */
function findBounds(job: Job, offsets: GpuArray, count: number, tiles: number, size: number): GpuArray {
  const firsts = job.temporary(U32, tiles + 1);
  const k = job.kernel('segments_search');
  k.write('firsts', firsts);
  k.counts({ tiles, size });
  declareBounds(k, offsets, count);
  k.run(
    64,
    { threads: tiles + 1 },
    `
  let tile = group * LANES + local;
  if (tile <= toolkit.tiles) { firsts[tile] = first_bound_after(tile * toolkit.size, 0u, toolkit.bounds); }`,
  );
  return firsts;
}

/** Gives each segment the result of its part in the tile where it ends. */
function reduceTiles(
  job: Job,
  x: GpuArray,
  offsets: GpuArray,
  carry: Monoid,
  tiling: Tiling,
  carries: GpuArray,
  out: GpuArray,
  label: string,
): void {
  const k = job.kernel(`segments_${label}${fusedLabel(job, x)}`);
  k.write('out', out);
  k.write('carries', carries);
  k.read('firsts', findBounds(job, offsets, x.length, carries.length, tiling.size));
  declareBounds(k, offsets, x.length);
  k.declare(`${tileConstants(tiling)}\nvar<workgroup> tile: array<Value, TILE>;`);
  declareWorkgroup(k, carry, 'prefix');
  declareSource(k, x);
  k.run(
    tiling.lanes,
    { workgroups: carries.length },
    `
  let lane = take_lane(local);
  let start = group * TILE;
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    var value = identity().value;
    if (start + at < toolkit.count) { value = element(start + at); }
    tile[at] = value;
  }
  let most = firsts[group + 1u];
  var next = first_bound_after(start + lane * ITEMS, firsts[group], most);
  var end = bound(next);
  workgroupBarrier();

  // The first segment to end here may have begun earlier, so it waits for the scan.
  var rest = identity();
  var head = rest.value;
  let head_bound = next;
  for (var item = 0u; item < ITEMS; item++) {
    let at = lane * ITEMS + item;
    rest.value = combine_values(rest.value, tile[at]);
    if (start + at + 1u == end) {
      if (rest.ended == 0u) { head = rest.value; } else { out[next - 1u] = rest.value; }
      rest = T(identity().value, 1u);
      next++;
      if (bound(next) <= end) { next = first_bound_after(end, next, most); }
      end = bound(next);
    }
  }
  let prefix = across_workgroup(lane, rest);
  if (rest.ended != 0u && head_bound > 0u) { out[head_bound - 1u] = combine_values(prefix.before.value, head); }
  if (lane == 0u) { carries[group] = prefix.total; }`,
  );
}
