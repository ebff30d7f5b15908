import { expect, test } from 'vitest';
import { UnsupportedError } from '../../src/simulator';
import { NUMBERS } from '../../src/simulator/runtime/numbers';
import { HALVES } from './halves';
import { INVALID } from './invalid';
import { simulate } from './simulate';

const OUT = '@group(0) @binding(0) var<storage, read_write> out: array<u32>;';

function outputs(body, { declarations = '', size = 1, length = size, ...options } = {}) {
  const out = new Uint32Array(length);
  const code = `enable subgroups; ${OUT} ${declarations}
    @compute @workgroup_size(${size}) fn main(@builtin(local_invocation_index) l: u32) { ${body} }`;
  expect(simulate(code, { out }, options).fault).toBeUndefined();
  return [...out];
}

test.each(INVALID)('refuses $name', ({ code, says, line }) => {
  const message = expect.stringContaining(says);
  expect(() => simulate(code)).toThrow(
    expect.objectContaining({ kind: 'compile', file: 'kernel.wgsl', line, message }),
  );
});

test.each([
  [
    'textureSampleLevel',
    'var t: texture_2d<f32>; @group(0) @binding(1) var s: sampler',
    'textureSampleLevel(t, s, vec2f(), 0)',
  ],
  ['texture_cube', 'var t: texture_cube<f32>', 'textureDimensions(t)'],
  ['rg11b10ufloat', 'var t: texture_storage_2d<rg11b10ufloat, read>', 'textureLoad(t, vec2u())'],
])('names %s as unsupported', (name, declaration, expression) => {
  const run = () =>
    simulate(`@group(0) @binding(0) ${declaration};\n@compute @workgroup_size(1) fn main() { _ = ${expression}; }`);
  expect(run).toThrow(UnsupportedError);
  expect(run).toThrow(expect.objectContaining({ line: 2, message: expect.stringContaining(name) }));
});

test('f16 is rounded after each operation, and laid out in two bytes', () => {
  const out = new Uint32Array(6);
  simulate(HALVES.code, { out }, { races: true });
  expect([...out]).toEqual(HALVES.words);
});

test('every f16 keeps its bits, and ties go to the even one', () => {
  const { halfBits, fromHalfBits } = NUMBERS;
  const wrong = Array.from({ length: 0x7c00 }, (_, bits) => bits).filter((bits) => {
    const [value, next] = [fromHalfBits(bits), bits === 0x7bff ? 65536 : fromHalfBits(bits + 1)];
    const between = (share) => halfBits(value + share * (next - value));
    const found = [halfBits(-value), between(0.49), between(0.5), between(0.51)];
    return `${found}` !== `${[bits | 0x8000, bits, bits + (bits % 2), bits + 1]}`;
  });
  expect(wrong).toEqual([]);
  expect([1, 0x3c00, 0x7bff, 0xfc00].map(fromHalfBits)).toEqual([2 ** -24, 1, 65504, -Infinity]);
});

test('values are copies, operands go left to right, and `&&` stops early', () => {
  const declarations = `var<private> n = 1u;
    fn bump() -> u32 { n *= 2; return n; }
    fn pair(x: u32) -> array<u32, 2> { return array(x, x + 1); }
    fn second(a: array<u32, 2>, b: array<u32, 2>) -> u32 { return 10 * a[1] + b[1]; }`;
  const body = `out[0] = n + bump() * 10 + n * 100;
    n += bump();
    if (n == 0 && bump() > 0) {}
    out[1] = n;
    var a = pair(1); let before = a; a[0] = 9; a = array(a[1], a[0]);
    out[2] = before[l] * 100 + a[0] * 10 + a[1];
    out[3] = second(pair(1), pair(5));
    var v = vec2u(1, 2); v = v.yx;
    out[4] = v.x * 10 + v.y;
    for (var i = 0; i < 2; i++) { var fresh: array<u32, 20>; fresh[19]++; out[5] += fresh[19]; }
    loop { out[6]++; continuing { break if bump() > 40; } }`;
  expect(outputs(body, { declarations, length: 7 })).toEqual([221, 6, 129, 26, 21, 2, 3]);
});

test("names of JavaScript and of builtins are the kernel's to use", () => {
  const declarations = 'fn min(L: u32) -> u32 { return L + 1; } const constructor = 2; struct Math { toString: u32 }';
  expect(outputs('let m = Math(min(constructor)); let t0 = m.toString; out[0] = t0;', { declarations })).toEqual([3]);
});

test('overrides are converted, feed one another, and are asked for by name', () => {
  const declarations = 'override a: u32; override b = a * 2; override on = false; override f = 0.1;';
  const body = 'out[0] = b + u32(on) + u32(f * 100);';
  expect(outputs(body, { declarations, constants: { a: 3 } })).toEqual([16]);
  expect(outputs(body, { declarations, constants: { a: 1, b: 100, on: true, f: 2 } })).toEqual([301]);
  expect(() => outputs(body, { declarations })).toThrow("The override 'a' has no default");
});

test.each([4, 8, 32, 64, 128])('subgroups of %i meet again after they diverge', (subgroupSize) => {
  const size = 150;
  const peers = (l, takes) =>
    Array.from({ length: size }, (_, other) => other).filter((other) => (other ^ l) < subgroupSize && takes(other))
      .length;
  const body = `var total = 0u;
    for (var i = 0u; i < l % 3; i++) { if (l % 2 == i) { continue; } total += subgroupAdd(1u); }
    let voters = countOneBits(subgroupBallot(l % 5 == 0));
    out[l] = total + 1000 * dot(voters, vec4u(1));`;
  const expected = Array.from({ length: size }, (_, l) => {
    const inRound = (i) => (lane) => i < lane % 3 && lane % 2 !== i;
    const rounds = [0, 1].map((i) => (inRound(i)(l) ? peers(l, inRound(i)) : 0));
    return rounds[0] + rounds[1] + 1000 * peers(l, (lane) => lane % 5 === 0);
  });
  expect(outputs(body, { size, subgroupSize })).toEqual(expected);
});
