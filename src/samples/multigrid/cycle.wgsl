// Solves 6 u - (the six neighbours of u) = b. The grids follow one another, each with a rim of zeros.
struct Grid { side: i32, start: i32 }

@group(0) @binding(0) var<uniform> grid: Grid;
@group(0) @binding(1) var<uniform> colour: i32;
@group(0) @binding(2) var<storage, read_write> u: array<f32>;
@group(0) @binding(3) var<storage, read_write> b: array<f32>;

fn coarser(g: Grid) -> Grid { return Grid(g.side / 2 + 1, g.start + g.side * g.side * g.side); }
fn isInside(g: Grid, p: vec3i) -> bool { return all(p < vec3i(g.side - 1)); }

// Sides are odd, so the colours alternate along a whole grid. Each gets half of the buffer, to be read without gaps.
fn at(g: Grid, p: vec3i) -> u32 {
  let i = u32(g.start + (p.z * g.side + p.y) * g.side + p.x);
  return i / 2 + i % 2 * (arrayLength(&u) / 2);
}

// The differences of close numbers are exact. Adding the neighbours up first would lose a fine grid's digits.
fn bend(g: Grid, p: vec3i, step: vec3i) -> f32 {
  return (u[at(g, p - step)] - u[at(g, p)]) + (u[at(g, p + step)] - u[at(g, p)]);
}
fn residual(g: Grid, p: vec3i) -> f32 {
  return b[at(g, p)] + bend(g, p, vec3i(1, 0, 0)) + bend(g, p, vec3i(0, 1, 0)) + bend(g, p, vec3i(0, 0, 1));
}

// A point's colour is the parity of x + y + z. Its neighbours have the other, so no thread writes what another reads.
fn pointOf(id: vec3i, parity: i32) -> vec3i { return vec3i(2 * id.x + ((id.y + id.z + parity + 1) & 1), id.yz) + 1; }

fn relaxAt(g: Grid, p: vec3i) {
  if (isInside(g, p)) { u[at(g, p)] += residual(g, p) / 6; }
}

// A weighted mean of the residual becomes the coarser grid's b. The colour that was relaxed last has no residual.
fn coarsenAt(g: Grid, id: vec3i) {
  if (!isInside(coarser(g), id + 1)) { return; }
  var sum = 0.0;
  for (var n = 1; n < 27; n += 2) {
    sum += select(0.125, 0.5, n == 13) * residual(g, 2 * id + 1 + vec3i(n % 3, n / 3 % 3, n / 9));
  }
  b[at(coarser(g), id + 1)] = sum;
  u[at(coarser(g), id + 1)] = 0;
}

// The coarser grid's solution is interpolated and added, to colour 1 alone: the next sweep overwrites colour 0.
fn correctAt(g: Grid, id: vec3i) {
  let p = pointOf(id, 1);
  if (!isInside(g, p)) { return; }
  var sum = 0.0;
  for (var n = 0; n < 8; n++) { sum += u[at(coarser(g), (p + vec3i(n % 2, n / 2 % 2, n / 4)) / 2)]; }
  u[at(g, p)] += sum / 8;
}

@compute @workgroup_size(32, 4, 2)
fn relax(@builtin(global_invocation_id) id: vec3u) { relaxAt(grid, pointOf(vec3i(id), colour)); }
@compute @workgroup_size(32, 4, 2)
fn coarsen(@builtin(global_invocation_id) id: vec3u) { coarsenAt(grid, vec3i(id)); }
@compute @workgroup_size(32, 4, 2)
fn correct(@builtin(global_invocation_id) id: vec3u) { correctAt(grid, vec3i(id)); }

fn smoothTogether(g: Grid, id: vec3i) {
  for (var sweep = 0; sweep < 4; sweep++) {
    relaxAt(g, pointOf(id, sweep % 2));
    storageBarrier();
  }
}

// The whole cycle from a grid of side 9 or less, in one workgroup. There a barrier can do what took a dispatch.
@compute @workgroup_size(4, 7, 7)
fn coarseCycle(@builtin(local_invocation_id) local: vec3u) {
  let id = vec3i(local);
  let grids = array(grid, coarser(grid), coarser(coarser(grid)));
  var level = 0;
  for (; grids[level].side > 3; level++) {
    smoothTogether(grids[level], id);
    coarsenAt(grids[level], id);
    storageBarrier();
  }
  smoothTogether(grids[level], id);
  for (level--; level >= 0; level--) {
    correctAt(grids[level], id);
    storageBarrier();
    smoothTogether(grids[level], id);
  }
}
