@group(0) @binding(0) var<storage> rowStarts: array<u32>;
@group(0) @binding(1) var<storage> columns: array<u32>;
@group(0) @binding(2) var<storage> x: array<f32>;
@group(0) @binding(3) var<storage, read_write> y: array<f32>;

// A thread for each row. The dispatch lasts as long as the longest row takes one thread.
@compute @workgroup_size(64)
fn sumRows(@builtin(global_invocation_id) id: vec3u) {
  let row = id.x;
  if (row >= arrayLength(&y)) { return; }
  var sum = 0.0;
  for (var at = rowStarts[row]; at < rowStarts[row + 1]; at++) { sum += x[columns[at]]; }
  y[row] = sum;
}
