const TILE = 16u;

struct Size { rows: u32, inner: u32, columns: u32 }

@group(0) @binding(0) var<uniform> size: Size;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

// Indexed as tileA[row][column].
var<workgroup> tileA: array<array<f32, TILE>, TILE>;
var<workgroup> tileB: array<array<f32, TILE>, TILE>;

@compute @workgroup_size(TILE, TILE)
fn product(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_id) local: vec3u,
) {
  var sum = 0.0;
  for (var start = 0u; start < size.inner; start += TILE) {
    tileA[local.y][local.x] = fromA(id.y, start + local.x);
    tileB[local.y][local.x] = fromB(start + local.y, id.x);
    workgroupBarrier();
    for (var k = 0u; k < TILE; k++) {
      sum += tileA[local.y][k] * tileB[k][local.x];
    }
    workgroupBarrier();
  }
  if (id.y < size.rows && id.x < size.columns) {
    c[id.y * size.columns + id.x] = sum;
  }
}

// These give 0 beyond the matrix's edge.
fn fromA(row: u32, column: u32) -> f32 {
  if (row >= size.rows || column >= size.inner) { return 0; }
  return a[row * size.inner + column];
}

fn fromB(row: u32, column: u32) -> f32 {
  if (row >= size.inner || column >= size.columns) { return 0; }
  return b[row * size.columns + column];
}
