import { expect, test } from 'vitest';
import { holds } from './cases/support';
import { load, simulated, wgsl } from './simulated';

const { gpu } = simulated();
const x = gpu.array(new Float32Array([1.5, -2]));
const u = gpu.array(new Uint32Array([7, 2 ** 32 - 1]));

test.for([
  ['u - n', { u, n: 2 ** 24 + 1 }, [2 ** 32 - 2 ** 24 + 6, 2 ** 32 - 2 ** 24 - 2]],
  ['f32(i) / n + f32((i + 3) % n)', { x, n: 2 }, [1, 0.5]],
  ['n / 2', { x, n: 3 }, [1.5, 1.5]],
  ['x[n - i - 1]', { x, n: 2 }, [-2, 1.5]],
  ['select(0, h, i > 0 && x < h && i < n)', { x, h: 0.25, n: 2 }, [0, 0.25]],
  ['select(0, h, u > 7)', { u, h: 0.25 }, [0, 0.25]],
  ['min(u, n) >> s', { u, n: 100, s: 1 }, [3, 50]],
  ['u32(x * h + 10) + arrayLength(&u)', { x, u, h: 2.5 }, [15, 7]],
  ['i32(i) + d', { x, d: -3 }, [-3, -2]],
  ['(x > 0) != flip', { x, flip: true }, [0, 1]],
  ['step * x // a name that WGSL has too', { x, step: 2 }, [3, -4]],
  ['x[0] + all_x + f32(i % n) + n_u32', { x, all_x: 10, n: 2, n_u32: 100 }, [111.5, 112.5]],
  ['i + row', { i: x, row: 1 }, [2.5, -1]],
])('%s', ([text, args, expected]) => holds(gpu.map(text, args), expected));

test('type converts the result, and a literal takes the type of into', async () => {
  await holds(gpu.map('x * 3', { x }, { type: 'i32' }), [4, -6]);
  await holds(gpu.map('1', {}, { into: gpu.zeros('f32', 2) }), [1, 1]);
});

test('functions of two files may use the same names as each other, and as the kernel', async () => {
  const file = (factor) => load(`const LANES = ${factor}.0; fn element(x: f32) -> f32 { return LANES * x; }`);
  await holds(gpu.sum(gpu.map(file(2).element, { x: gpu.map(file(3).element, { x }) })), [-3]);
});

test('an operator of two values may use further arguments', () =>
  holds(gpu.scan(u, 'min(a + b, cap)', { identity: 0, args: { cap: 5 }, exclusive: true }), [0, 5]));

const writer = load(
  '@group(0) @binding(0) var<storage, read_write> y: array<f32>;\nfn f(x: f32) -> f32 { y[0] = x; return x; }',
);

test.for([
  [() => gpu.map('x + y', { x }), 'y has no value. It can use x, i,'],
  [() => gpu.map('x +', { x }), 'not one WGSL expression'],
  [() => gpu.map('x; let y = 1', { x }), 'not one WGSL expression'],
  [() => gpu.map('x ** 2', { x }), 'pow(x, y)'],
  [() => gpu.map('x > 0 ? x : 0', { x }), 'select(ifFalse'],
  [() => gpu.map('Math.abs(x)', { x }), 'need no `Math.`'],
  [() => gpu.filter(x, 'x === 1'), '`==`'],
  [() => gpu.sum(x) / 2, 'not a number'],
  [() => gpu.scan(x, { exclusive: true }), 'before the options'],
  [() => gpu.map('x(1)', { x }), 'only gpu.stencil'],
  [() => gpu.stencil('x(1, 0)', { x }), 'a neighbour is x(dx)'],
  [() => gpu.stencil('x(1)', { x }, { boundary: 'reflect' }), "'clamp', 'wrap', 'mirror' or a value"],
  [() => gpu.map('u + h', { u, h: 0.5 }), 'h is u32 and needs a whole number'],
  [() => gpu.map('x', { x: new Float32Array(2) }), 'Upload it with gpu.array'],
  [() => gpu.map('x + y', { x, y: gpu.zeros('f32', 3) }), 'y has the shape [3]'],
  [() => gpu.map('a + b', { a: gpu.zeros('f32', [2, 3]), b: gpu.zeros('f32', [3, 2]) }), 'b has the shape [3,2]'],
  [() => gpu.map('i'), '{ shape }'],
  [() => gpu.map('i', {}, { shape: [2 ** 16, 2 ** 16] }), 'than a u32 can count'],
  [() => gpu.map(x, 'x + 1'), 'its arguments by name'],
  [() => gpu.map('x', { x }, { into: u }), 'but into is [2] of u32'],
  [() => gpu.map(wgsl.spoil, { x }), 'not @compute'],
  [() => gpu.map(wgsl.spread, { x }), 'takes x as u32, but got an array of f32'],
  [() => gpu.map(wgsl.spread, { y: u }), 'nothing named y. It takes: x'],
  [() => gpu.map(writer.f, { x, y: x }), 'writes to y'],
  [() => gpu.reduce(x, 'a + b + 0'), 'needs { identity }'],
  [() => gpu.reduce(x, 'a + b', { identity: 5 }), 'no starting value'],
  [() => gpu.reduce(x, 'a < b', { identity: 0 }), 'must return one'],
  [() => gpu.scan(x, 'a + b', { exlusive: true }), 'no option exlusive'],
  [() => gpu.filter(x, 'x + 1'), 'gives a bool'],
  [() => gpu.histogram(x, { bins: 4 }), 'min below max'],
  [() => gpu.scatterAdd(x, u, gpu.zeros('f32', 3)), '2 indices, but 3 values'],
  [() => gpu.sort(gpu.zeros('vec2f', 2)), 'keys of f32 or u32 or i32'],
  [() => gpu.topK(x, 3), 'cannot take 3 from rows of 2'],
  [() => gpu.matmul(x, x), '[m, k] and [k, n]'],
])('mistake %# says: $1', ([call, message]) => expect(call).toThrow(message));
