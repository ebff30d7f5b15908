import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import { F32 } from '../kernels/kernel-text';
import { declareSource, fusedLabel } from '../lazy/fuse';
import { tally } from './tally';

/** Without a range, each element is the number of its bin. */
export function histogram(job: Job, x: GpuArray, out: GpuArray, range?: { min: number; max: number }): void {
  // Counting starts from zeros, which `out` cannot hold while it is still an input.
  const counts = job.zeros(out.element, out.length);
  if (x.length) {
    const k = job.kernel(`histogram${fusedLabel(job, x)}`);
    const run = tally(k, 'add', counts, x.length);
    declareSource(k, x);
    if (range) {
      k.uniform('least', F32, range.min);
      k.uniform('most', F32, range.max);
      k.uniform('scale', F32, out.length / (range.max - range.min));
      run(`
      let x = f32(element(i));
      let is_number = (bitcast<u32>(x) & 0x7fffffffu) <= 0x7f800000u;
      if (is_number && x >= toolkit.least && x <= toolkit.most) {
        put(min(u32((x - toolkit.least) * toolkit.scale), toolkit.cells - 1u), 1u);
      }`);
    } else {
      run(`
      let bin = u32(element(i));
      if (bin < toolkit.cells) { put(bin, 1u); }`);
    }
  }
  out.copyFrom(counts);
}
