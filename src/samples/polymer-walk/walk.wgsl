import kernelpad::random::{randomStream, nextUniform};

override OVERLAP: bool;

@group(0) @binding(0) var<uniform> seed: u32;
@group(0) @binding(1) var<uniform> links: u32;
@group(0) @binding(2) var<storage, read_write> ends: array<vec3f>;

// A thread for each chain. Each link has length 1 and points anywhere, with equal odds.
@compute @workgroup_size(64)
fn walk(@builtin(global_invocation_id) id: vec3u) {
  let chain = id.x;
  if (chain >= arrayLength(&ends)) { return; }
  var stream = randomStream(seed, chain);
  var end = vec3f();
  for (var link = 0u; link < links; link++) {
    // The mistake: this chain's second link is the next chain's first.
    if (OVERLAP) { stream = randomStream(seed, chain + link); }
    let z = 2 * nextUniform(&stream) - 1;
    let angle = radians(360) * (nextUniform(&stream) - 0.5);
    end += vec3f(sqrt(1 - z * z) * vec2f(cos(angle), sin(angle)), z);
  }
  ends[chain] = end;
}
