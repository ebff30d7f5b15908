/** Reduce, then scan: the tiles' totals are scanned first, so that no workgroup waits for another. */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import type { Monoid } from '../kernels/monoid';
import { declareWorkgroup, tileConstants, tilingOf } from '../kernels/workgroup';
import { declareSource, fusedLabel } from '../lazy/fuse';
import { reduce, reduceChunks } from './reduce';
import { scanSerially } from './serial';

/** `out` may be `x`. */
export function scan(job: Job, x: GpuArray, monoid: Monoid, out: GpuArray, exclusive: boolean, total?: GpuArray): void {
  if (!x.length) {
    if (total) reduce(job, x, monoid, total);
    return;
  }
  if (job.isFrugal) {
    scanSerially(job, x, monoid, out, exclusive, total);
    return;
  }
  const tiling = tilingOf(job, monoid.element);
  const tiles = Math.ceil(x.length / tiling.size);
  const k = job.kernel(`scan_${monoid.label}${fusedLabel(job, x)}`);
  k.writeInPlace('out', out);
  if (tiles > 1) {
    const carries = job.temporary(monoid.element, tiles);
    reduceChunks(job, 'scan_totals', x, monoid, tiling, x.length, carries);
    scan(job, carries, monoid, carries, true, total);
    k.read('carries', carries);
  } else if (total) k.write('total', total);
  k.counts({ count: x.length });
  k.declare(`${tileConstants(tiling)}\nvar<workgroup> tile: array<T, TILE>;`);
  declareWorkgroup(k, monoid, 'prefix');
  declareSource(k, x);
  k.run(
    tiling.lanes,
    { workgroups: tiles },
    `
  let lane = take_lane(local);
  let start = group * TILE;
  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    var value = identity();
    if (start + at < toolkit.count) { value = element(start + at); }
    tile[at] = value;
  }
  workgroupBarrier();

  var sum = identity();
  for (var item = 0u; item < ITEMS; item++) { sum = combine(sum, tile[lane * ITEMS + item]); }
  let prefix = across_workgroup(lane, sum);${tiles === 1 && total ? '\n  if (lane == 0u) { total[0] = prefix.total; }' : ''}
  sum = ${tiles > 1 ? 'combine(carries[group], prefix.before)' : 'prefix.before'};
  for (var item = 0u; item < ITEMS; item++) {
    let next = combine(sum, tile[lane * ITEMS + item]);
    tile[lane * ITEMS + item] = ${exclusive ? 'sum' : 'next'};
    sum = next;
  }
  workgroupBarrier();

  for (var item = 0u; item < ITEMS; item++) {
    let at = item * LANES + local;
    if (start + at < toolkit.count) { out[start + at] = tile[at]; }
  }`,
  );
}
