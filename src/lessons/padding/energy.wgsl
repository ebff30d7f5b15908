// TODO: make this 28 bytes, as in the buffer.
struct Ball {
  mass: f32,
  position: vec3f,
  velocity: vec3f,
}

@group(0) @binding(0) var<storage> balls: array<Ball>;
@group(0) @binding(1) var<storage, read_write> energy: array<f32>;

@compute @workgroup_size(64)
fn measure(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&balls)) { return; }
  let ball = balls[id.x];
  let z = ball.position.z;
  let v = ball.velocity;
  energy[id.x] = ball.mass * (9.81 * z + dot(v, v) / 2);
}
