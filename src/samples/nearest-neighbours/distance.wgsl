@group(0) @binding(0) var<storage> points: array<vec2i>;
@group(0) @binding(1) var<storage> queries: array<vec2i>;

// One cell of a table with a row for each query and a column for each point.
fn squaredDistance(row: u32, column: u32) -> i32 {
  let apart = queries[row] - points[column];
  return dot(apart, apart);
}
