@group(0) @binding(0) var<storage> values: array<i32>;
@group(0) @binding(1) var<uniform> gap: u32;
@group(0) @binding(2) var<storage> before: array<u32>;
@group(0) @binding(3) var<storage, read_write> after: array<u32>;
@group(0) @binding(4) var<storage> ranks: array<u32>;
@group(0) @binding(5) var<storage, read_write> kept: array<i32>;

@compute @workgroup_size(64)
fn mark(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i >= arrayLength(&values)) { return; }
  after[i] = u32(values[i] > 0);
}

// Runs with a gap of 1, 2, 4, 8...
@compute @workgroup_size(64)
fn scanRound(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i >= arrayLength(&before)) { return; }
  var total = before[i];
  // TODO: add the element gap places to the left.
  after[i] = total;
}

// ranks is what the last round wrote.
@compute @workgroup_size(64)
fn scatter(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i >= arrayLength(&values)) { return; }
  // TODO: close up the holes, using ranks.
  if (values[i] > 0) { kept[i] = values[i]; }
}
