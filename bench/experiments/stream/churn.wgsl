@group(0) @binding(0) var<uniform> rounds: u32;
@group(0) @binding(1) var<storage, read_write> y: array<u32>;

@compute @workgroup_size(256)
fn churn(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&y)) { return; }
  var value = y[id.x];
  for (var i = 0u; i < rounds; i++) { value = (value ^ (value >> 15)) * 2654435761; }
  y[id.x] = value;
}
