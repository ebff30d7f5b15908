// Philox4x32-10, of Salmon, Moraes, Dror and Shaw (2011). It turns a counter into random words, so streams need no
// stored state and never overlap. TypeScript's `randomStream` gives the same draws.

struct RandomStream {
  key: vec2u,
  counter: vec4u,
  words: vec4u,
  wordsLeft: u32,
}

// The upper halves of 64-bit products, which WGSL does not have.
fn upperProducts(a: vec2u, b: vec2u) -> vec2u {
  let half = vec2u(16);
  let mask = vec2u(0xffff);
  let middle = (a >> half) * (b & mask) + (((a & mask) * (b & mask)) >> half);
  let carried = (a & mask) * (b >> half) + (middle & mask);
  return (a >> half) * (b >> half) + (middle >> half) + (carried >> half);
}

// Four random words for each counter and key.
fn philox(counter: vec4u, key: vec2u) -> vec4u {
  let multipliers = vec2u(0xcd9e8d57, 0xd2511f53);
  var words = counter;
  var roundKey = key;
  for (var i = 0; i < 10; i++) {
    let mixed = upperProducts(words.zx, multipliers) ^ words.yw ^ roundKey;
    let lower = words.zx * multipliers;
    words = vec4u(mixed.x, lower.x, mixed.y, lower.y);
    roundKey += vec2u(0x9e3779b9, 0xbb67ae85);
  }
  return words;
}

// An independent stream for each `index`, such as the invocation's, and each `turn`, such as the time step.
fn randomStreamAt(seed: u32, index: u32, turn: u32) -> RandomStream {
  return RandomStream(vec2u(seed, 0), vec4u(0, 0, index, turn), vec4u(), 0);
}

// An independent stream for each `index`, such as the invocation's.
fn randomStream(seed: u32, index: u32) -> RandomStream {
  return randomStreamAt(seed, index, 0);
}

// 32 random bits.
fn nextU32(stream: ptr<function, RandomStream>) -> u32 {
  if ((*stream).wordsLeft == 0) {
    (*stream).words = philox((*stream).counter, (*stream).key);
    (*stream).wordsLeft = 4;
    (*stream).counter.x++;
  }
  let word = (*stream).words.x;
  (*stream).words = (*stream).words.yzwx;
  (*stream).wordsLeft--;
  return word;
}

// From 0 up to, but not including, `bound`.
fn nextBelow(stream: ptr<function, RandomStream>, bound: u32) -> u32 {
  return upperProducts(vec2u(nextU32(stream)), vec2u(bound)).x;
}

// In [0, 1), in steps of 2^-24.
fn nextUniform(stream: ptr<function, RandomStream>) -> f32 {
  return f32(nextU32(stream) >> 8) * 0x1p-24f;
}

// With mean 0 and standard deviation 1, by the method of Box and Muller.
fn nextNormal(stream: ptr<function, RandomStream>) -> f32 {
  // A GPU's log of a number near 1 may have the wrong sign, and its cosine is accurate only from -pi to pi.
  let radius = sqrt(max(0, -2 * log(1 - nextUniform(stream))));
  return radius * cos((nextUniform(stream) - 0.5) * 6.283185307179586);
}
