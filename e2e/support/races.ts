/** Kernels with races that tutorials have shipped, and their corrected twins. */
import { experiment, OUT } from './experiments';

/** A prefix sum in one workgroup. Without the barrier between its read and its write, both on lines 9 and 11, it races. */
export const prefixSum = ({ mended = false, fields = '' } = {}) =>
  experiment(
    `cpu: () => ({ out: Uint32Array.of(1, 2, 3, 4) }),
    gpu(_, gpu) { const out = gpu.array(Uint32Array.of(1, 1, 1, 1)); gpu.run(k.scan, { out }, { workgroups: 1 }); return { out }; },
    ${fields}`,
    `${OUT}
var<workgroup> sums: array<u32, 4>;
@compute @workgroup_size(4)
fn scan(@builtin(local_invocation_index) i: u32) {
  sums[i] = out[i];
  workgroupBarrier();
  for (var step = 1u; step < 4; step *= 2) {
    var before = 0u;
    if (i >= step) { before = sums[i - step]; }
    ${mended ? 'workgroupBarrier();' : ''}
    sums[i] += before;
    workgroupBarrier();
  }
  out[i] = sums[i];
}`,
  );

/** Each invocation reads on line 7 what another workgroup writes on line 5, with only a `storageBarrier` between. */
export const acrossWorkgroups = (length, distance = 64) =>
  experiment(
    `gpu(_, gpu) {
      const [out, copy] = [gpu.zeros('u32', ${length}), gpu.zeros('u32', ${length})];
      gpu.run(k.main, { out, copy }, { threads: ${length} });
    },`,
    `${OUT}
@group(0) @binding(1) var<storage, read_write> copy: array<u32>;
@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  out[id.x] = id.x + 1;
  storageBarrier();
  if (id.x >= ${length} / 2) { copy[id.x] = out[id.x - ${distance}]; }
}`,
  );
