/** Reduce and scan for a software adapter, where barriers and workgroup memory are slow: a chunk for each invocation. */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import type { KernelText } from '../kernels/kernel-text';
import { declareMonoid, type Monoid } from '../kernels/monoid';
import { declareSource, fusedLabel } from '../lazy/fuse';

const CHUNK = 32;

const chunksOf = (length: number) => Math.max(1, Math.ceil(length / CHUNK));

/** `body` has its `chunk`'s number, and its elements from `start` up to `end`. */
function forEachChunk(k: KernelText, x: GpuArray, monoid: Monoid, rows: number, body: string): void {
  const length = x.length / rows;
  const chunks = chunksOf(length);
  k.counts({ length, chunks, count: rows * chunks });
  declareMonoid(k, monoid);
  declareSource(k, x);
  k.run(
    64,
    { threads: rows * chunks },
    `
  let chunk = group * LANES + local;
  if (chunk >= toolkit.count) { return; }
  let first = chunk / toolkit.chunks * toolkit.length;
  let start = first + chunk % toolkit.chunks * ${CHUNK}u;
  let end = min(start + ${CHUNK}u, first + toolkit.length);${body}`,
  );
}

function reduceChunks(job: Job, name: string, x: GpuArray, monoid: Monoid, rows: number, out: GpuArray): void {
  const k = job.kernel(`${name}_${monoid.label}${fusedLabel(job, x)}`);
  k.write('out', out);
  forEachChunk(
    k,
    x,
    monoid,
    rows,
    `
  var sum = identity();
  for (var i = start; i < end; i++) { sum = combine(sum, element(i)); }
  out[chunk] = sum;`,
  );
}

export function reduceSerially(job: Job, x: GpuArray, monoid: Monoid, out: GpuArray): void {
  const chunks = chunksOf(x.length / out.length);
  const partials = chunks > 1 ? job.temporary(monoid.element, out.length * chunks) : out;
  reduceChunks(job, 'reduce', x, monoid, out.length, partials);
  if (chunks > 1) reduceSerially(job, partials, monoid, out);
}

export function scanSerially(
  job: Job,
  x: GpuArray,
  monoid: Monoid,
  out: GpuArray,
  exclusive: boolean,
  total?: GpuArray,
): void {
  const chunks = chunksOf(x.length);
  const carries = job.temporary(monoid.element, chunks);
  if (chunks > 1 || total) reduceChunks(job, 'scan_totals', x, monoid, 1, carries);
  if (chunks > 1) scanSerially(job, carries, monoid, carries, true, total);
  else total?.copyFrom(carries);

  const k = job.kernel(`scan_${monoid.label}${fusedLabel(job, x)}`);
  k.writeInPlace('out', out);
  k.read('carries', carries);
  forEachChunk(
    k,
    x,
    monoid,
    1,
    `
  var sum = identity();
  if (chunk > 0u) { sum = carries[chunk]; }
  for (var i = start; i < end; i++) {
    let next = combine(sum, element(i));
    out[i] = ${exclusive ? 'sum' : 'next'};
    sum = next;
  }`,
  );
}
