const GROUP = 256u;

@group(0) @binding(0) var<storage> values: array<u32>;
@group(0) @binding(1) var<storage, read_write> sums: array<u32>;

var<workgroup> tile: array<u32, GROUP>;

@compute @workgroup_size(GROUP)
fn sum(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) local: u32,
  @builtin(workgroup_id) group: vec3u,
) {
  // The slots of spare invocations stay 0.
  if (id.x < arrayLength(&values)) {
    tile[local] = values[id.x];
  }
  workgroupBarrier();

  for (var half = GROUP / 2; half > 0; half /= 2) {
    if (local < half) {
      tile[local] += tile[local + half];
    }
    workgroupBarrier();
  }

  if (local == 0) { sums[group.x] = tile[0]; }
}
