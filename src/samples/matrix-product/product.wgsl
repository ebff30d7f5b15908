// c = a × b, where a has m rows of k, and b has k rows of n.
struct Sizes { m: u32, k: u32, n: u32 }

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

@compute @workgroup_size(16, 16)
fn naive(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= sizes.n || id.y >= sizes.m) { return; }
  var sum = 0.0;
  for (var step = 0u; step < sizes.k; step++) { sum += a[id.y * sizes.k + step] * b[step * sizes.n + id.x]; }
  c[id.y * sizes.n + id.x] = sum;
}

const TILE = 16u;
var<workgroup> tileA: array<array<f32, TILE>, TILE>;
var<workgroup> tileB: array<array<f32, TILE>, TILE>;

// Each thread fetches one number of each tile, and uses those that 30 others have fetched.
@compute @workgroup_size(TILE, TILE)
fn tiled(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_id) local: vec3u) {
  var sum = 0.0;
  // Threads outside c stay, as all must reach the barriers.
  for (var first = 0u; first < sizes.k; first += TILE) {
    var fetched = vec2f();
    if (id.y < sizes.m && first + local.x < sizes.k) { fetched.x = a[id.y * sizes.k + first + local.x]; }
    if (id.x < sizes.n && first + local.y < sizes.k) { fetched.y = b[(first + local.y) * sizes.n + id.x]; }
    tileA[local.y][local.x] = fetched.x;
    tileB[local.y][local.x] = fetched.y;
    workgroupBarrier();
    for (var step = 0u; step < TILE; step++) { sum += tileA[local.y][step] * tileB[step][local.x]; }
    workgroupBarrier();
  }
  if (id.x < sizes.n && id.y < sizes.m) { c[id.y * sizes.n + id.x] = sum; }
}
