@group(0) @binding(0) var<uniform> width: u32;
@group(0) @binding(1) var<uniform> height: u32;
@group(0) @binding(2) var<storage> image: array<f32>;
@group(0) @binding(3) var<storage, read_write> mirrored: array<f32>;

@compute @workgroup_size(8, 8)
fn mirror(@builtin(global_invocation_id) id: vec3u) {
  let x = id.x;
  // TODO: use id.y, to do every row.
  if (x >= width) { return; }
  mirrored[x] = image[width - 1 - x];
}
