const EACH = 8u;

// How many invocations there are.
@group(0) @binding(0) var<uniform> threads: u32;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> blended: array<f32>;

@compute @workgroup_size(64)
fn blend(@builtin(global_invocation_id) id: vec3u) {
  for (var turn = 0u; turn < EACH; turn++) {
    // TODO: put neighbours at neighbouring elements.
    let i = id.x * EACH + turn;
    if (i >= arrayLength(&blended)) { return; }
    blended[i] = (a[i] + b[i]) / 2;
  }
}
