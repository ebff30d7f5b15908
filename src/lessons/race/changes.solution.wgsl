@group(0) @binding(0) var<storage> level: array<f32>;
@group(0) @binding(1) var<storage, read_write> rise: array<f32>;

@compute @workgroup_size(64)
fn changes(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i + 1 >= arrayLength(&level)) { return; }
  let next = level[i + 1];
  rise[i] = next - level[i];
}
