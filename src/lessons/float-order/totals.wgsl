// How many readings each meter has.
@group(0) @binding(0) var<uniform> count: u32;
@group(0) @binding(1) var<storage> readings: array<f32>;
@group(0) @binding(2) var<storage, read_write> totals: array<f32>;

fn reading(meter: u32, k: u32) -> f32 {
  return readings[k * arrayLength(&totals) + meter];
}

@compute @workgroup_size(64)
fn addUp(@builtin(global_invocation_id) id: vec3u) {
  let meter = id.x;
  if (meter >= arrayLength(&totals)) { return; }
  var total = 0.0;
  // TODO: add numbers of like size.
  for (var k = 0u; k < count; k++) {
    total += reading(meter, k);
  }
  totals[meter] = total;
}
