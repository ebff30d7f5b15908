/** The order of keys, as that of `u32`s. It is a typed array's: -0 before 0, and NaN last, here in either direction. */

/** The WGSL of `order_of(bits)`. */
export function orderFunction(scalar: string, descending: boolean): string {
  const flip = descending ? '~' : '';
  const body =
    scalar === 'f32'
      ? `let rising = bits ^ select(0x80000000u, 0xffffffffu, bits >= 0x80000000u);
  return select(${flip}rising, 0xffffffffu, (bits & 0x7fffffffu) > 0x7f800000u);`
      : `return ${flip}${scalar === 'i32' ? '(bits ^ 0x80000000u)' : 'bits'};`;
  return `fn order_of(bits: u32) -> u32 {\n  ${body}\n}`;
}
