@group(0) @binding(0) var<uniform> start: u32;
@group(0) @binding(1) var<storage> capital: array<f32>;
@group(0) @binding(2) var<storage> income: array<f32>;
@group(0) @binding(3) var<storage> future: array<f32>;
@group(0) @binding(4) var<storage, read_write> value: array<f32>;
@group(0) @binding(5) var<storage, read_write> policy: array<f32>;

// A thread for each state from `start` on. It tries every amount of capital that it can afford to keep.
@compute @workgroup_size(64)
fn improve(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&value)) { return; }
  let levels = arrayLength(&capital);
  let budget = income[start + id.x];
  let row = (start + id.x) / levels * levels;
  var best = vec2f(-1e30, 0);
  // Leaving the loop at the budget would be slower: each turn would have to wait for its load.
  for (var next = 0u; next < levels; next++) {
    let consumed = budget - capital[next];
    let worth = log(consumed) + future[row + next];
    best = select(best, vec2f(worth, capital[next]), (consumed > 0) & (worth > best.x));
  }
  value[id.x] = best.x;
  policy[id.x] = best.y;
}
