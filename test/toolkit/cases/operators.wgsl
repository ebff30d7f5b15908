// x -> scale * x + shift, in wrapping integers. Composing two is associative, and not commutative.
struct Affine { scale: u32, shift: u32 }
struct Spaced { flag: u32, @align(32) at: vec3f }

override STEP = 1u;
const TWICE = 2u;

@group(0) @binding(0) var<storage, read_write> table: array<u32>;
@group(0) @binding(1) var<uniform> extra: Affine;
@group(0) @binding(2) var<uniform> weights: array<vec4u, 2>;

fn apply(f: Affine, x: u32) -> u32 { return f.scale * x + f.shift; }

fn compose(first: Affine, second: Affine) -> Affine {
  return Affine(second.scale * first.scale, apply(second, first.shift));
}

@must_use
fn lookUp(x: u32, i: i32, negate: bool) -> u32 {
  let found = apply(extra, table[x % arrayLength(&table)]) + TWICE * STEP * u32(i) + weights[1].y;
  return select(found, ~found, negate);
}

fn spread(x: u32) -> Spaced { return Spaced(x % 2u, vec3f(f32(x), 1, 2)); }

fn isFlagged(item: Spaced) -> bool { return item.flag == 1u; }

fn skewed(u: array<array<i32, 5>, 3>) -> i32 { return u[0][0] + 3 * u[2][3] + 7 * u[1][2]; }

@compute @workgroup_size(1)
fn spoil() { table[0] = 1000u; }
