import { expect, test } from 'vitest';
import { createRandom } from '../../src/experiment/random';
import { BLOCKS, tryBlock } from './cases/blocks';
import { holds, range, total, wholes } from './cases/support';
import { simulated, wgsl } from './simulated';

const WITH_SUBGROUPS = ['reduce', 'scan', 'filter', 'sort', 'topK'];

test.for(Object.keys(BLOCKS))('%s is right and free of races without subgroups', (name) =>
  tryBlock(name, simulated({ races: true }).gpu, createRandom, wgsl, [0, 3, 4100]),
);

test.for(WITH_SUBGROUPS.map((name, i) => [name, [8, 32, 128][i % 3]]))(
  '%s is right and free of races with subgroups of %i',
  ([name, subgroupSize]) => tryBlock(name, simulated({ races: true, subgroupSize }).gpu, createRandom, wgsl, [3400]),
);

test.for(['reduce', 'scan', 'sort'])('%s is right and free of races with the kernels for software', (name) =>
  tryBlock(name, simulated({ races: true, software: true }).gpu, createRandom, wgsl, [1100]),
);

test.for([
  ['ties', 8192, (random, length) => random.f32(length, 0, 3000).map(Math.floor)],
  ['one value', 8200, (_, length) => new Float32Array(length).fill(Number.NaN)],
  ['the best at the end', 8195, (_, length) => Float32Array.from({ length }, (_, i) => i)],
])('topK shortlists long rows with %s', async ([, length, fill]) => {
  const { gpu, kernels } = simulated({ races: true, software: true });
  const x = fill(createRandom(1), 2 * length);
  const { values, indices } = gpu.topK(gpu.map('x', { x: gpu.array(x, { shape: [2, length] }) }), 7);
  const places = [0, length].flatMap((first) =>
    Array.from({ length }, (_, at) => first + at)
      .sort((a, b) => x[b] - x[a] || a - b)
      .slice(0, 7),
  );
  expect([...(await indices.read())]).toEqual(places.map((place) => place % length));
  expect([...(await values.read())]).toEqual(places.map((place) => x[place]));
  expect([...kernels].map(({ name }) => name).join()).toContain('top_k_shortlist');
});

test('the large tile of the matrix product is right at ragged edges', async () => {
  const { gpu, kernels } = simulated();
  const [m, depth, n] = [65, 3, 95 * 64 + 1];
  const [a, b] = [wholes(createRandom(1), m * depth), wholes(createRandom(2), depth * n)];
  const product = gpu.matmul(gpu.array(a, { shape: [m, depth] }), gpu.array(b, { shape: [depth, n] }));
  const cell = (i) => total(range(depth, (d) => a[Math.floor(i / n) * depth + d] * b[d * n + (i % n)]));
  await holds(product, range(m * n, cell));
  expect(kernels[0].shader.code).toContain('LANES = 128u');
});

test('scatterAdd adds floats more exactly than f32 does, and keeps infinities and NaN to their cells', async () => {
  const { gpu } = simulated();
  const cells = [
    [2 ** 24, 1, 1, -(2 ** 24)],
    [Infinity, -5],
    [-Infinity, -Infinity],
    [Infinity, -Infinity],
    [1, NaN],
    [3e38, 3e38, -3e38],
    [],
  ];
  const indices = gpu.array(Uint32Array.from(cells.flatMap((terms, cell) => terms.map(() => cell))));
  const into = gpu.scatterAdd(gpu.map('0.5', {}, { shape: 7 }), indices, gpu.array(Float32Array.from(cells.flat())));
  await holds(into, new Float32Array([2.5, Infinity, -Infinity, NaN, NaN, 3e38, 0.5]));
});

test('8- and 16-bit integers are read as 32-bit ones', async () => {
  const { gpu } = simulated();
  const x = gpu.array(new Int8Array([100, -128, 127, 100, -1]));
  await holds(gpu.sum(x), [198]);
  await holds(gpu.sort(x), [-128, -1, 100, 100, 127]);
  await holds(gpu.stencil('x(1) - x', { x }, { boundary: 0 }), [-228, 255, -27, -101, 1]);
  await holds(gpu.histogram(gpu.array(new Uint16Array([2, 60_000, 2])), { bins: 3 }), [0, 0, 2]);
});

test('rows may be empty, or longer than a tile', async () => {
  const { gpu } = simulated();
  await holds(gpu.min(gpu.zeros('u32', [2, 0]), { rows: true }), [2 ** 32 - 1, 2 ** 32 - 1]);
  await holds(gpu.sum(gpu.map('row + 1', {}, { shape: [2, 9001] }), { rows: true }), [9001, 18_002]);
  await holds(
    gpu.reduce(gpu.map('i', {}, { shape: [2, 100] }), 'select(b, a, b == 0)', { identity: 0, rows: true }),
    [99, 199],
  );
});
