/** Reduces each row of an array: workgroups take chunks, and their results are reduced in turn. */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import { declareMonoid, type Monoid } from '../kernels/monoid';
import { declareWorkgroup, type Tiling, tileConstants, tilingOf } from '../kernels/workgroup';
import { declareSource, fusedLabel } from '../lazy/fuse';
import { foldRows, SHORT_ROW } from './rows';
import { reduceSerially } from './serial';

/** `out` has an element for each row of `x`. */
export function reduce(job: Job, x: GpuArray, monoid: Monoid, out: GpuArray): void {
  const rows = out.length;
  if (!rows) return;
  if (job.isFrugal) {
    reduceSerially(job, x, monoid, out);
    return;
  }
  const length = x.length / rows;
  const { lanes } = tilingOf(job, monoid.element);
  if (length === 0 || (length <= SHORT_ROW && rows > 1)) {
    const k = job.kernel(`reduce_rows_${monoid.label}${fusedLabel(job, x)}`);
    k.write('out', out);
    k.counts({ rows, length });
    declareMonoid(k, monoid);
    declareSource(k, x);
    foldRows(
      k,
      { rows, length, lanes, commutative: Boolean(monoid.builtin) },
      'element(first + at)',
      'out[row] = sum;',
    );
    return;
  }
  const items = monoid.builtin && length > 8 * lanes ? 32 : 8;
  const chunks = Math.ceil(length / (lanes * items));
  const partials = chunks > 1 ? job.temporary(monoid.element, rows * chunks) : out;
  reduceChunks(job, 'reduce', x, monoid, { lanes, items, size: lanes * items }, length, partials);
  if (chunks > 1) reduce(job, partials, monoid, out);
}

/** Gives `out` the result of each tile of each row, whose length is `length`. */
export function reduceChunks(
  job: Job,
  name: string,
  x: GpuArray,
  monoid: Monoid,
  tiling: Tiling,
  length: number,
  out: GpuArray,
): void {
  const k = job.kernel(`${name}_${monoid.label}${fusedLabel(job, x)}`);
  k.write('out', out);
  k.counts({ length, chunks: Math.ceil(length / tiling.size) });
  k.declare(tileConstants(tiling));
  declareWorkgroup(k, monoid, 'total');
  declareSource(k, x);
  // Where the order is free, neighbouring invocations read neighbouring elements.
  const at = monoid.builtin ? 'item * LANES + lane' : 'lane * ITEMS + item';
  k.run(
    tiling.lanes,
    { workgroups: out.length },
    `
  let lane = take_lane(local);
  let start = group % toolkit.chunks * TILE;
  let first = group / toolkit.chunks * toolkit.length + start;
  let count = toolkit.length - start;
  var sum = identity();
  for (var item = 0u; item < ITEMS; item++) {
    let at = ${at};
    if (at < count) { sum = combine(sum, element(first + at)); }
  }
  let total = across_workgroup(lane, sum).total;
  if (lane == 0u) { out[group] = total; }`,
  );
}
