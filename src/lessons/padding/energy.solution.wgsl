struct Ball {
  mass: f32,
  position: array<f32, 3>,
  velocity: array<f32, 3>,
}

@group(0) @binding(0) var<storage> balls: array<Ball>;
@group(0) @binding(1) var<storage, read_write> energy: array<f32>;

@compute @workgroup_size(64)
fn measure(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&balls)) { return; }
  let ball = balls[id.x];
  let z = ball.position[2];
  let v = vec3f(ball.velocity[0], ball.velocity[1], ball.velocity[2]);
  energy[id.x] = ball.mass * (9.81 * z + dot(v, v) / 2);
}
