@group(0) @binding(0) var<storage, read> values: array<u32>;
@group(0) @binding(1) var<storage, read_write> sums: array<u32>;
var<workgroup> tile: array<u32, 256>;

@compute @workgroup_size(256)
fn main(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_id) local: vec3u,
  @builtin(workgroup_id) group: vec3u,
) {
  tile[local.x] = values[id.x];
  workgroupBarrier();
  for (var stride = 128u; stride > 0u; stride = stride / 2u) {
    if (local.x < stride) {
      tile[local.x] = tile[local.x] + tile[local.x + stride];
    }
    workgroupBarrier();
  }
  if (local.x == 0u) {
    sums[group.x] = tile[0];
  }
}
