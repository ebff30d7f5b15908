override RADIUS: i32;

@group(0) @binding(0) var<uniform> size: vec2i;
@group(0) @binding(1) var<uniform> shifts: i32;
@group(0) @binding(2) var<storage> left: array<i32>;
@group(0) @binding(3) var<storage> right: array<i32>;
@group(0) @binding(4) var<storage, read_write> disparity: array<i32>;

// Between a pixel of the left image and the one `shift` to its left in the right image. Edges repeat.
fn difference(x: i32, y: i32, shift: i32) -> i32 {
  let at = clamp(vec2i(x, y), vec2i(), size - 1);
  return abs(left[at.y * size.x + at.x] - right[at.y * size.x + max(0, at.x - shift)]);
}

// A cost has its shift in its low 8 bits, so that one `min` finds the winner.
@compute @workgroup_size(32, 4)
fn matchPixels(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if (any(at >= size)) { return; }
  var best = 0x7fffffff;
  for (var shift = 0; shift < shifts; shift++) {
    var cost = 0;
    for (var dy = -RADIUS; dy <= RADIUS; dy++) {
      for (var dx = -RADIUS; dx <= RADIUS; dx++) { cost += difference(at.x + dx, at.y + dy, shift); }
    }
    best = min(best, cost * 256 + shift);
  }
  disparity[at.y * size.x + at.x] = best % 256;
}

const WIDE = 64;
const TALL = 8;
var<workgroup> columnSums: array<array<i32, WIDE>, TALL>;

// A thread slides a column's sum down TALL rows, and shares it. The outer RADIUS threads of a tile do only that.
@compute @workgroup_size(WIDE)
fn matchTiles(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) index: u32) {
  let lane = i32(index);
  let x = i32(tile.x) * (WIDE - 2 * RADIUS) + lane - RADIUS;
  let top = i32(tile.y) * TALL;
  let inside = lane >= RADIUS && lane < WIDE - RADIUS && x < size.x;
  var best: array<i32, TALL>;
  for (var shift = 0; shift < shifts; shift++) {
    var sum = 0;
    for (var dy = -RADIUS; dy < RADIUS; dy++) { sum += difference(x, top + dy, shift); }
    for (var row = 0; row < TALL; row++) {
      sum += difference(x, top + row + RADIUS, shift);
      columnSums[row][lane] = sum;
      sum -= difference(x, top + row - RADIUS, shift);
    }
    workgroupBarrier();
    for (var row = 0; row < TALL && inside; row++) {
      var cost = 0;
      for (var dx = -RADIUS; dx <= RADIUS; dx++) { cost += columnSums[row][lane + dx]; }
      best[row] = min(select(best[row], 0x7fffffff, shift == 0), cost * 256 + shift);
    }
    workgroupBarrier();
  }
  for (var row = 0; row < TALL; row++) {
    if (inside && top + row < size.y) { disparity[(top + row) * size.x + x] = best[row] % 256; }
  }
}
