@group(0) @binding(0) var<storage> signal: array<u32>;
@group(0) @binding(1) var<storage, read_write> scrambled: array<u32>;

@compute @workgroup_size(64)
fn scramble(@builtin(global_invocation_id) id: vec3u) {
  let n = arrayLength(&signal);
  if (id.x >= n) { return; }

  let lefts = (n + 1) / 2;
  var i = 2 * id.x;
  if (id.x >= lefts) { i = 2 * (id.x - lefts) + 1; }

  if (i % 2 == 0) {
    scrambled[i] = scrambleLeft(signal[i]);
  } else {
    scrambled[i] = scrambleRight(signal[i]);
  }
}

fn scrambleLeft(value: u32) -> u32 {
  var x = value;
  for (var k = 0; k < 24; k++) { x = x * 1664525 + 1013904223; }
  return x;
}

fn scrambleRight(value: u32) -> u32 {
  var x = value;
  for (var k = 0; k < 24; k++) { x = (x ^ (x >> 15)) * 69069; }
  return x;
}
