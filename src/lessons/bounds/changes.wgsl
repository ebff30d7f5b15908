@group(0) @binding(0) var<storage> level: array<f32>;
@group(0) @binding(1) var<storage, read_write> rise: array<f32>;

@compute @workgroup_size(64)
fn changes(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  // TODO: return if there is no element for i.
  rise[i] = level[i + 1] - level[i];
}
