@group(0) @binding(0) var<uniform> width: u32;
@group(0) @binding(1) var<storage> values: array<u32>;
@group(0) @binding(2) var<storage, read_write> sums: array<u32>;

@compute @workgroup_size(64)
fn sumWindows(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&sums)) { return; }
  var sum = 0u;
  for (var k = 0u; k < width; k++) { sum += values[id.x + k]; }
  sums[id.x] = sum;
}
