const GROUP = 64u;
const WINDOW = 16u;

@group(0) @binding(0) var<storage> values: array<f32>;
@group(0) @binding(1) var<storage, read_write> means: array<f32>;

var<workgroup> tile: array<f32, GROUP + WINDOW - 1>;

// values[i], or 0 past the end.
fn valueAt(i: u32) -> f32 {
  if (i >= arrayLength(&values)) { return 0; }
  return values[i];
}

@compute @workgroup_size(GROUP)
fn average(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_index) local: u32,
) {
  // TODO: fill the tile, and wait for the others.

  if (id.x >= arrayLength(&means)) { return; }
  var sum = 0.0;
  for (var k = 0u; k < WINDOW; k++) {
    // TODO: read from the tile.
    sum += values[id.x + k];
  }
  means[id.x] = sum / f32(WINDOW);
}
