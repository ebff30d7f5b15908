@group(0) @binding(0) var<storage> celsius: array<f32>;
@group(0) @binding(1) var<storage, read_write> fahrenheit: array<f32>;

@compute @workgroup_size(1)
fn convert(@builtin(global_invocation_id) id: vec3u) {
  fahrenheit[id.x] = celsius[id.x] * 1.8 + 32;
}
