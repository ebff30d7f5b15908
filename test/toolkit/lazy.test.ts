import { expect, test } from 'vitest';
import { holds, range } from './cases/support';
import { simulated, wgsl } from './simulated';

function start() {
  const { gpu, kernels, memories } = simulated();
  return { gpu, kernels, memories, x: gpu.array(new Uint32Array([1, 2, 3])) };
}

test('a chain of steps with a reduce at its end is one kernel, which stores nothing between', async () => {
  const { gpu, kernels, memories, x } = start();
  const twice = gpu.map('2 * x', { x });
  const chain = gpu.map('a * b + c', { a: twice, b: gpu.map('x + 1', { x: twice }), c: gpu.stencil('x(1)', { x }) });
  expect(kernels).toHaveLength(0);
  await holds(gpu.sum(chain), [6 + 20 + 42 + 8]);
  expect(kernels).toHaveLength(1);
  expect(memories.size).toBe(2);
});

test('new values of host arguments reuse the kernel, and are taken at the call', async () => {
  const { gpu, kernels } = start();
  const by = [1, 2];
  const results = [0.5, 3].map((h) => gpu.map('h * by + f32(n % 5u)', { h, by, n: 2 ** 32 - 2 }, { shape: 1 }));
  by[0] = 100;
  await holds(results[0], [4.5, 5]);
  await holds(results[1], [7, 10]);
  expect(kernels[1]).toBe(kernels[0]);
});

const CHANGES = {
  write: (x) => x.write([9]),
  clear: (x) => x.slice(0, 1).clear(),
  copyFrom: (x, gpu) => x.copyFrom(gpu.zeros('u32', 3)),
  free: (x) => x.free(),
  'a kernel': (x, gpu) => gpu.run(wgsl.spoil, { table: x }, { threads: 1 }),
  into: (x, gpu) => gpu.scan(x, 'a + b', { into: x }),
};

test.for(Object.keys(CHANGES))('a lazy array keeps its values when %s changes its input', async (name) => {
  const { gpu, x } = start();
  const inner = gpu.map('x + 1', { x });
  const outer = gpu.map('2 * inner', { inner });
  const kept = gpu.map('x + 1', { x }, { lazy: false });
  gpu.sum(kept);
  CHANGES[name](x, gpu);
  await holds(outer, [4, 6, 8]);
  await holds(kept, [2, 3, 4]);
  await expect(inner.read()).rejects.toThrow('{ lazy: false }');
});

test('a step keeps its values when the lazy array that it took in is stored and changed, or freed', async () => {
  const { gpu, x } = start();
  const [changed, freed] = [gpu.map('x + 1', { x }), gpu.map('x + 2', { x })];
  const sum = gpu.map('changed + freed', { changed, freed });
  freed.free();
  changed.clear();
  await holds(sum, [5, 7, 9]);
  await expect(freed.read()).rejects.toThrow('freed');
});

test('a recording repeats its blocks, and leaves the lazy arrays outside it as they were', async () => {
  const { gpu, x } = start();
  const [before, counts] = [gpu.map('x', { x }), gpu.zeros('u32', 8)];
  const step = gpu.record(() => {
    gpu.stencil('y(1)', { y: gpu.map('x + 1', { x }) }, { boundary: 'wrap', into: x });
    gpu.histogram(x, { bins: 8, into: counts });
  });
  const between = gpu.map('x', { x });
  step.replay(2);
  await holds(x, [5, 3, 4]);
  await holds(counts, [0, 0, 0, 1, 1, 1, 0, 0]);
  await holds(before, [1, 2, 3]);
  await holds(between, [1, 2, 3]);
});

test('long and wide chains are cut to fit the default limits, and their temporaries are released', async () => {
  const { gpu, memories, x } = start();
  let chain = x;
  for (let step = 0; step < 40; step++)
    chain = gpu.map('chain + other', { chain, other: gpu.array(new Uint32Array([step, 0, 1])) });
  const held = memories.size;
  await holds(gpu.reduceSegments(chain, gpu.array(new Uint32Array([0, 1, 3]))), [781, 45]);
  expect(memories.size).toBe(held + 2);
});

test('a step of more arrays than a block has room for is stored first', async () => {
  const { gpu } = start();
  const args = Object.fromEntries(range(7, (i) => [`x${i}`, gpu.array(new Uint32Array([i, 1]))]));
  await holds(
    gpu.reduceSegments(gpu.map(Object.keys(args).join(' + '), args), gpu.array(new Uint32Array([0, 2]))),
    [28],
  );
});

test('a sum stands for its one element, and gives no shape', async () => {
  const { gpu, x } = start();
  await holds(gpu.map('x[2 - i] * total', { total: gpu.sum(x), x }), [18, 12, 6]);
});

test('into may be a slice at any offset, and overlap the input', async () => {
  const { gpu, x } = start();
  gpu.map('10 * from_left', { from_left: x.slice(0, 2) }, { into: x.slice(1) });
  await holds(x, [1, 10, 20]);
});
