@group(0) @binding(0) var<storage> level: array<f32>;
@group(0) @binding(1) var<storage, read_write> rise: array<f32>;

@compute @workgroup_size(64)
fn changes(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i >= arrayLength(&rise)) { return; }
  rise[i] = level[i + 1] - level[i];
}
