/** The functions on scalars that generated code calls by name, and that constants are folded with. */

const floats = new Float32Array(1);
const words = new Uint32Array(floats.buffer);
const doubles = new DataView(new ArrayBuffer(8));

function roundEven(x: number): number {
  const rounded = Math.round(x);
  return rounded - x === 0.5 && rounded % 2 ? rounded - 1 : rounded;
}

/** The `e` of `x = f * 2^e` with `f` in [0.5, 1). */
function exponentOf(x: number): number {
  if (x === 0 || !Number.isFinite(x)) return 0;
  doubles.setFloat64(0, x);
  return ((doubles.getUint16(0) >> 4) & 0x7ff) - 1022;
}

/** The distance between neighbouring f16 numbers, by biased exponent. Node 20 has no `Math.f16round`. */
const HALF_STEPS = Float64Array.from({ length: 31 }, (_, exponent) => 2 ** (Math.max(exponent, 1) - 25));

function half(x: number): number {
  if (!(Math.abs(x) < 65520)) return x * Number.POSITIVE_INFINITY;
  const step = HALF_STEPS[Math.max(exponentOf(x) + 14, 0)];
  return roundEven(x / step) * step;
}

function halfBits(x: number): number {
  const size = Math.abs(half(x));
  const sign = x < 0 || Object.is(x, -0) ? 0x8000 : 0;
  if (!Number.isFinite(size)) return sign | (Number.isNaN(size) ? 0x7e00 : 0x7c00);
  const exponent = size ? Math.max(exponentOf(size) + 14, 1) : 1;
  return sign | (((exponent - 1) << 10) + size / HALF_STEPS[exponent]);
}

function fromHalfBits(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = bits & 1023;
  const sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY;
  return sign * (exponent ? fraction + 1024 : fraction) * HALF_STEPS[exponent];
}

function floatBits(x: number): number {
  floats[0] = x;
  return words[0];
}

function fromFloatBits(bits: number): number {
  words[0] = bits;
  return floats[0];
}

function countOnes(x: number): number {
  const pairs = x - ((x >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

function reverseBits(x: number): number {
  let bits = ((x >>> 1) & 0x55555555) | ((x & 0x55555555) << 1);
  bits = ((bits >>> 2) & 0x33333333) | ((bits & 0x33333333) << 2);
  bits = ((bits >>> 4) & 0x0f0f0f0f) | ((bits & 0x0f0f0f0f) << 4);
  bits = ((bits >>> 8) & 0x00ff00ff) | ((bits & 0x00ff00ff) << 8);
  return (bits >>> 16) | (bits << 16);
}

function extractBits(x: number, offset: number, wanted: number, signed: boolean): number {
  const count = Math.min(wanted, 32 - offset);
  if (count <= 0) return 0;
  const top = x << (32 - offset - count);
  return signed ? top >> (32 - count) : top >>> (32 - count);
}

function insertBits(x: number, bits: number, offset: number, wanted: number): number {
  const count = Math.min(wanted, 32 - offset);
  if (count <= 0) return x;
  const mask = (-1 >>> (32 - count)) << offset;
  return (x & ~mask) | ((bits << offset) & mask);
}

const clamp = (x: number, low: number, high: number) => Math.min(Math.max(x, low), high);

export const NUMBERS = {
  // These two are everywhere, and shorter code is optimized sooner.
  fround: Math.fround,
  imul: Math.imul,
  roundEven,
  exponentOf,
  half,
  halfBits,
  fromHalfBits,
  floatBits,
  fromFloatBits,
  countOnes,
  reverseBits,
  extractBits,
  insertBits,
  clamp,
};

/** A function of `parameters`, whose `body` can use all of the above. */
export function withNumbers<Made>(parameters: string, body: string): Made {
  const source = `'use strict'; const { ${Object.keys(NUMBERS)} } = numbers; return (${parameters}) => {\n${body}\n};`;
  return new Function('numbers', source)(NUMBERS);
}
