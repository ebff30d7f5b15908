enable subgroups;
struct Cell { at: vec3f, @size(8) mass: f32, @align(16) turn: mat2x2f, marks: array<u32, 3> }
alias Pair = vec2<i32>;
const SIDE = 2 * (1 << 1u);
const TABLE = array(1.5, 2, 0x3);
override GAIN: f32 = 2.0;
const_assert SIDE > 1;
@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;
@group(0) @binding(1) var<storage, read_write> total: atomic<u32>;
var<workgroup> tile: array<array<f32, SIDE>, 2>;
var<private> seen: Pair;

fn bump(value: ptr<function, f32>, by: f32) -> bool {
  *value += clamp(by, -1.0, TABLE[1]) * GAIN;
  return *value > 3 && !(by == 0);
}

@compute @workgroup_size(SIDE, 1)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
  var sum = f32(arrayLength(&cells));
  var own = array<vec2f, 2>();
  tile[0][i] = cells[id.x].at.y + subgroupAdd(sum);
  workgroupBarrier();
  for (var k = 0; k < SIDE; k++) {
    if bump(&sum, tile[0][k]) { break; } else if k % 2 == 1 { continue; }
  }
  loop {
    seen.x++;
    continuing { break if seen.x >= 2; }
  }
  switch i {
    case 0, 1u: { own[1] = cells[i].turn * vec2(sum, 1).yx; }
    default: { _ = atomicAdd(&total, bitcast<u32>(seen.y) >> 2); }
  }
  printf("%u has %6.2f and %g", i, sum, own[1]);
  assert(sum >= 0, "sum %f", sum);
  cells[i].mass = select(dot(own[1], own[0]), length(own[1]), i < 2);
}
