/** Small helpers of the other blocks, that fill an array from a fixed expression. */
import type { GpuArray } from '../../gpu/array';
import { widened } from '../../wgsl/layout';
import type { Job } from '../job';
import type { KernelText } from '../kernels/kernel-text';
import { declareSource } from '../lazy/fuse';

/** `prepare` declares what `expression` uses beside `i`. */
export function generate(
  job: Job,
  name: string,
  out: GpuArray,
  expression: string,
  prepare?: (k: KernelText) => void,
): GpuArray {
  if (!out.length) return out;
  const k = job.kernel(name);
  k.write('out', out);
  k.counts({ count: out.length });
  prepare?.(k);
  k.run(
    256,
    { threads: out.length },
    `
  let i = group * LANES + local;
  if (i < toolkit.count) { out[i] = ${expression}; }`,
  );
  return out;
}

/** In memory, and with 8- and 16-bit integers as 32-bit ones. */
export function unpacked(job: Job, x: GpuArray): GpuArray {
  const element = widened(x.element);
  if (element === x.element) return job.stored(x);
  return generate(job, 'unpack', job.temporary(element, x.shape), 'element(i)', (k) => declareSource(k, x));
}
