@group(0) @binding(0) var<storage> quiet: array<f32>;
@group(0) @binding(1) var<storage, read_write> loud: array<f32>;

@compute @workgroup_size(64)
fn amplify(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&loud)) { return; }
  loud[id.x] = tanh(2 * quiet[id.x]);
}
