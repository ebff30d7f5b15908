/** Keeps elements in their order. The test runs once, and its answers wait as bits while the tiles' counts are scanned. */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import { U32 } from '../kernels/kernel-text';
import { sumOf } from '../kernels/monoid';
import { declareWorkgroup, type Tiling, tileConstants, tilingOf } from '../kernels/workgroup';
import { declareSource, fusedLabel } from '../lazy/fuse';
import { scan } from './scan';

const tileOf = (tiling: Tiling) => `${tileConstants(tiling)}\nvar<workgroup> tile: array<u32, TILE>;`;

/** `out` gets the elements of `x` whose flag is not 0, then zeros, and `count` says how many were kept. */
export function filter(job: Job, x: GpuArray, flags: GpuArray, out: GpuArray, count: GpuArray): void {
  if (!x.length) {
    count.clear();
    return;
  }
  const tiling = tilingOf(job, U32);
  const tiles = Math.ceil(x.length / tiling.size);
  const masks = job.temporary(U32, tiles * tiling.lanes);
  const starts = job.temporary(U32, tiles);
  test(job, tiling, flags, masks, starts);
  scan(job, starts, sumOf(U32), starts, true, count);

  const k = job.kernel(`filter_gather${fusedLabel(job, x)}`);
  k.write('out', out);
  k.read('masks', masks);
  k.read('starts', starts);
  k.read('kept', count);
  k.counts({ count: x.length });
  k.declare(tileOf(tiling));
  declareWorkgroup(k, sumOf(U32), 'prefix');
  declareSource(k, x);
  k.run(
    tiling.lanes,
    { workgroups: tiles },
    `
  let lane = take_lane(local);
  let start = group * TILE;
  let mask = masks[group * LANES + lane];
  let prefix = across_workgroup(lane, countOneBits(mask));
  var place = prefix.before;
  for (var item = 0u; item < ITEMS; item++) {
    if ((mask & (1u << item)) != 0u) {
      tile[place] = lane * ITEMS + item;
      place++;
    }
  }
  workgroupBarrier();

  let first = starts[group];
  let first_zero = kept[0] + start - first;
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    if (at < prefix.total) {
      out[first + at] = element(start + tile[at]);
    } else if (start + at < toolkit.count) {
      out[first_zero + at - prefix.total] = ${k.type(out.element)}();
    }
  }`,
  );
}

function test(job: Job, tiling: Tiling, flags: GpuArray, masks: GpuArray, counts: GpuArray): void {
  const k = job.kernel(`filter_test${fusedLabel(job, flags)}`);
  k.write('masks', masks);
  k.write('counts', counts);
  k.counts({ count: flags.length });
  k.declare(tileOf(tiling));
  declareWorkgroup(k, sumOf(U32), 'total');
  declareSource(k, flags);
  k.run(
    tiling.lanes,
    { workgroups: counts.length },
    `
  let lane = take_lane(local);
  let start = group * TILE;
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    var flag = 0u;
    if (start + at < toolkit.count) { flag = u32(element(start + at) != 0); }
    tile[at] = flag;
  }
  workgroupBarrier();

  var mask = 0u;
  for (var item = 0u; item < ITEMS; item++) { mask |= tile[lane * ITEMS + item] << item; }
  masks[group * LANES + lane] = mask;
  let total = across_workgroup(lane, countOneBits(mask)).total;
  if (lane == 0u) { counts[group] = total; }`,
  );
}
