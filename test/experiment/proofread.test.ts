import { expect, test } from 'vitest';
import { proofread } from '../../src/experiment/proofread';

const marked = (parameters, body, top = '') =>
  `import { std, u32, vec3f } from 'kernelpad';\n${top}\nfunction f(${parameters}) {\n'use gpu';\n${body}\n}`;

test.each([
  ['a: u32', 'return a >> 1;', />>>/],
  ['a: vec3f', 'return a + vec3f(1);', /add/],
  ['i: i32, y: Float32Array', 'y[i] = Math.random() * SCALE;', /Math.random/, 'const SCALE = 2.5;'],
  ['a: u32', 'return (a * N) >> 1;', />>>/, 'const N = 4;'],
])('a type error is found without a run: (%s) %s', async (parameters, body, message, top) => {
  const mistakes = await proofread('main.ts', marked(parameters, body, top));
  expect(mistakes).toEqual([{ line: 5, message: expect.stringMatching(message) }]);
});

test.each([
  ['a', 'return a >> 1;'],
  ['a: i32', 'return other(a) >> 1;', "import { other } from './other';"],
  ['a: i32', 'return (a * N) >> 1;', 'const N = 2 ** 4;'],
  ['p: Particle', 'return p.mass;', "import { Particle } from './k.wgsl';"],
  ['u: f32[]', 'const copy = u; return copy[0];'],
  ['i: i32, y: Uint32Array', 'std.atomicAdd(y, 0, u32(i));'],
])('what is right, or only a run can tell, is not marked: (%s) %s', async (parameters, body, top) => {
  expect(await proofread('main.ts', marked(parameters, body, top))).toEqual([]);
});

test('WGSL is checked by the simulator', async () => {
  const kernel = (body) => `@compute @workgroup_size(1)\nfn main() {\n${body}\n}`;
  expect(await proofread('k.wgsl', kernel('let a = 1u;'))).toEqual([]);
  expect(await proofread('k.wgsl', kernel('let a = nothing;'))).toMatchObject([{ line: 3 }]);
  expect(await proofread('k.wgsl', kernel('let a = 1; let target = 1;'))).toEqual([
    { line: 3, message: expect.stringContaining("WGSL reserves the word 'target'") },
  ]);
});
