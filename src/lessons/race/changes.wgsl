@group(0) @binding(0) var<storage, read_write> level: array<f32>;

@compute @workgroup_size(64)
fn changes(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  if (i + 1 >= arrayLength(&level)) { return; }
  let next = level[i + 1];
  level[i] = next - level[i];
}
