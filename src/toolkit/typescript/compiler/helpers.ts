/** WGSL for what JavaScript defines and WGSL's builtin of the same name does not, or defines otherwise. */

const forIntegers = (write: (type: string) => Record<string, string>) => ({ ...write('i32'), ...write('u32') });

/** Each is a function without its name. */
export const HELPERS: Record<string, string> = {
  ...forIntegers((t) => ({
    [`square_${t}`]: `(x: ${t}) -> ${t} { return x * x; }`,
    [`pow_${t}`]: `(x: ${t}, y: u32) -> ${t} {
  var result = ${t}(1);
  var square = x;
  for (var rest = y; rest != 0u; rest >>= 1u) {
    if ((rest & 1u) == 1u) { result *= square; }
    square *= square;
  }
  return result;
}`,
    [`ceil_quotient_${t}`]: `(a: ${t}, b: ${t}) -> ${t} { return a / b + ${t}(a % b != 0 && (a > 0) == (b > 0)); }`,
  })),
  floor_quotient_i32: '(a: i32, b: i32) -> i32 { return a / b - i32(a % b != 0 && (a < 0) != (b < 0)); }',
  round_quotient_u32: '(a: u32, b: u32) -> u32 { return a / b + u32(a % b >= b - a % b); }',
  round_quotient_i32: `(a: i32, b: i32) -> i32 {
  let rest = u32(abs(a % b));
  let lack = u32(abs(b)) - rest;
  return a / b + select(i32(rest >= lack), -i32(rest > lack), (a < 0) != (b < 0));
}`,
  compare_i32_u32: '(a: i32, b: u32) -> i32 { return select(i32(u32(a) > b), -1, a < 0 || u32(a) < b); }',
  square_f32: '(x: f32) -> f32 { return x * x; }',
  // WGSL's pow is undefined for a base that is not positive, and inexact for whole exponents.
  pow_f32: `(x: f32, y: f32) -> f32 {
  if (y == floor(y) && abs(y) <= 64.0) {
    var result = 1.0;
    var square = x;
    for (var rest = u32(abs(y)); rest != 0u; rest >>= 1u) {
      if ((rest & 1u) == 1u) { result *= square; }
      square *= square;
    }
    return select(result, 1.0 / result, y < 0.0);
  }
  if (x == 0.0 && y > 0.0) { return 0.0; }
  if (x > 0.0 || y != floor(y)) { return pow(x, y); }
  return select(1.0, -1.0, y % 2.0 != 0.0) * pow(-x, y);
}`,
  // WGSL's round takes halves to the even neighbour.
  round: '(x: f32) -> f32 { return floor(x) + f32(x - floor(x) >= 0.5); }',
  // Some GPUs work it out from exponentials, which overflow.
  tanh: '(x: f32) -> f32 { return tanh(clamp(x, -15.0, 15.0)); }',
  // WGSL's is undefined on the axes.
  atan2: `(y: f32, x: f32) -> f32 {
  if (y == 0.0) { return select(0.0, 3.14159265, x < 0.0); }
  return select(atan2(y, x), sign(y) * 1.57079633, x == 0.0);
}`,
  cbrt: '(x: f32) -> f32 { return select(sign(x) * pow(abs(x), 1.0 / 3.0), 0.0, x == 0.0); }',
  log10: '(x: f32) -> f32 { return log2(x) * 0.301029996; }',
  // Scaled, so that the squares cannot overflow.
  hypot: `(a: f32, b: f32) -> f32 {
  let larger = max(abs(a), abs(b));
  return select(larger * length(vec2f(a, b) / larger), 0.0, larger == 0.0);
}`,
};
