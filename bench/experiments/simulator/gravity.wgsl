@group(0) @binding(0) var<storage> bodies: array<vec4f>;
@group(0) @binding(1) var<storage, read_write> pulls: array<vec3f>;
var<workgroup> tile: array<vec4f, 64>;

fn pull(own: vec4f, other: vec4f) -> vec3f {
  let d = other.xyz - own.xyz;
  let r = inverseSqrt(dot(d, d) + 0.01);
  return d * (other.w * r * r * r);
}

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let own = bodies[id.x];
  var sum = vec3f();
  for (var first = 0u; first < arrayLength(&bodies); first += 64) {
    tile[lane] = bodies[first + lane];
    workgroupBarrier();
    for (var i = 0; i < 64; i++) { sum += pull(own, tile[i]); }
    workgroupBarrier();
  }
  pulls[id.x] = sum;
}
