// A cell holds nine populations: the fluid at rest, and that on its way to each of eight neighbours.
const DIRECTIONS = array(vec2i(0, 0), vec2i(1, 0), vec2i(-1, 0), vec2i(0, 1), vec2i(0, -1),
  vec2i(1, 1), vec2i(-1, -1), vec2i(1, -1), vec2i(-1, 1));
const OPPOSITES = array(0, 2, 1, 4, 3, 6, 5, 8, 7);
const WEIGHTS = array<f32, 9>(16, 4, 4, 4, 4, 1, 1, 1, 1);

struct Channel { width: i32, height: i32, speed: f32, rate: f32, force: f32 }

@group(0) @binding(0) var<uniform> channel: Channel;
@group(0) @binding(1) var<storage> solid: array<u32>;
@group(0) @binding(2) var<storage> before: array<f32>;
@group(0) @binding(3) var<storage, read_write> after: array<f32>;
@group(0) @binding(4) var<storage, read_write> velocity: array<vec2f>;

// All that the two variants differ in: whether neighbouring threads read neighbouring numbers.
override BY_DIRECTION: bool;
fn at(cell: i32, d: i32) -> i32 {
  return select(cell * 9 + d, d * channel.width * channel.height + cell, BY_DIRECTION);
}

fn equilibrium(d: i32, density: f32, u: vec2f) -> f32 {
  let along = 3 * dot(vec2f(DIRECTIONS[d]), u);
  return WEIGHTS[d] / 36 * density * (1 + along + 0.5 * along * along - 1.5 * dot(u, u));
}

@compute @workgroup_size(64, 2)
fn fill(@builtin(global_invocation_id) id: vec3u) {
  if (i32(id.x) >= channel.width || i32(id.y) >= channel.height) { return; }
  let cell = i32(id.y) * channel.width + i32(id.x);
  for (var d = 0; d < 9; d++) { after[at(cell, d)] = equilibrium(d, 1, vec2f(channel.speed, 0)); }
}

// Only a step whose velocities are wanted spends memory traffic on them.
override KEEPS_VELOCITY: bool;

@compute @workgroup_size(64, 2)
fn advance(@builtin(global_invocation_id) id: vec3u) {
  let p = vec2i(id.xy);
  let cell = p.y * channel.width + p.x;
  if (p.x >= channel.width || p.y >= channel.height || solid[cell] == 1) { return; }

  // Streaming: each population comes from a neighbour or, where that is solid, bounces back. The ends are joined.
  var f: array<f32, 9>;
  var density = 0.0;
  var momentum = vec2f();
  for (var d = 0; d < 9; d++) {
    let q = p - DIRECTIONS[d];
    let source = q.y * channel.width + q.x + channel.width * (i32(q.x < 0) - i32(q.x == channel.width));
    f[d] = before[select(at(source, d), at(cell, OPPOSITES[d]), solid[source] == 1)];
    density += f[d];
    momentum += f[d] * vec2f(DIRECTIONS[d]);
  }

  // Collision: each moves towards its equilibrium, and the force pushes the fluid along.
  let u = momentum / density;
  for (var d = 0; d < 9; d++) {
    let push = WEIGHTS[d] / 12 * f32(DIRECTIONS[d].x) * channel.force;
    after[at(cell, d)] = f[d] + channel.rate * (equilibrium(d, density, u) - f[d]) + push;
  }
  if (KEEPS_VELOCITY) { velocity[cell] = u + vec2f(channel.force / 2, 0); }
}
