@group(0) @binding(0) var<storage> now: array<f32>;
@group(0) @binding(1) var<storage, read_write> next: array<f32>;

@compute @workgroup_size(64)
fn spread(@builtin(global_invocation_id) id: vec3u) {
  let i = id.x;
  let last = arrayLength(&now) - 1;
  if (i > last) { return; }
  let left = now[max(i, 1) - 1];
  let right = now[min(i + 1, last)];
  next[i] = (left + 2 * now[i] + right) / 4;
}
