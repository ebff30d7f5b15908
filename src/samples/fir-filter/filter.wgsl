// y[i] = taps[0] x[i] + taps[1] x[i - 1] + ...
@group(0) @binding(0) var<storage> x: array<f32>;
@group(0) @binding(1) var<storage> taps: array<f32>;
@group(0) @binding(2) var<storage, read_write> y: array<f32>;

const LANES = 256u;
const MOST_TAPS = 1024u;

// Silence lies outside the signal. An index below 0 has wrapped round to a large one.
fn sample(i: u32) -> f32 {
  if (i < arrayLength(&x)) { return x[i]; }
  return 0;
}

@compute @workgroup_size(256)
fn direct(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&y)) { return; }
  var sum = 0.0;
  for (var k = 0u; k < min(arrayLength(&taps), id.x + 1); k++) { sum += taps[k] * x[id.x - k]; }
  y[id.x] = sum;
}

var<workgroup> tile: array<f32, MOST_TAPS + LANES>;

// The workgroup fetches its own samples once, and the halo of earlier ones that its first outputs need.
@compute @workgroup_size(LANES)
fn tiled(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let halo = arrayLength(&taps) - 1;
  for (var i = lane; i < halo + LANES; i += LANES) { tile[i] = sample(id.x - lane - halo + i); }
  workgroupBarrier();
  var sum = 0.0;
  for (var k = 0u; k <= halo; k++) { sum += taps[k] * tile[halo + lane - k]; }
  if (id.x < arrayLength(&y)) { y[id.x] = sum; }
}

// The taps again, with zeros up to a multiple of four.
@group(0) @binding(3) var<storage> tapQuads: array<vec4f>;
var<workgroup> quads: array<vec4f, MOST_TAPS / 4 + LANES>;

// A thread makes four outputs, and slides a window of eight samples along in its registers.
@compute @workgroup_size(LANES)
fn blocked(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  let halo = arrayLength(&tapQuads);
  for (var i = lane; i < halo + LANES; i += LANES) {
    let first = 4 * (id.x - lane - halo + i);
    quads[i] = vec4f(sample(first), sample(first + 1), sample(first + 2), sample(first + 3));
  }
  workgroupBarrier();
  var sums = vec4f();
  var late = quads[halo + lane];
  for (var k = 0u; k < halo; k++) {
    let early = quads[halo + lane - k - 1];
    let h = tapQuads[k];
    sums = sums + h.x * late + h.y * vec4f(early.w, late.xyz)
      + h.z * vec4f(early.zw, late.xy) + h.w * vec4f(early.yzw, late.x);
    late = early;
  }
  for (var j = 0u; j < 4; j++) {
    if (4 * id.x + j < arrayLength(&y)) { y[4 * id.x + j] = sums[j]; }
  }
}
