/** Each block on `n` elements that are already on the GPU. */
import type { GpuArray } from '../../src/gpu/array';
import type { Toolkit } from '../../src/toolkit/toolkit';
import { expectClose, type ProblemName, problem, random, sumOver } from './problems';

type Result = GpuArray<Float32Array | Uint32Array>;

export interface Work {
  /** The fewest that it must read and write. */
  bytes: number;
  /** Gives its new arrays. The first is checked. */
  run(): Result[];
  check(result: ArrayLike<number>): void;
}

type Block = (gpu: Toolkit, n: number) => Work;

const solving =
  (name: ProblemName, bytesEach: number, run: (gpu: Toolkit, x: GpuArray<Float32Array>) => Result): Block =>
  (gpu, n) => {
    const { x, shape, check } = problem(name, n);
    const array = gpu.array(x as Float32Array, { shape });
    return { bytes: bytesEach * n, run: () => [run(gpu, array)], check };
  };

const stencil =
  (rank: number, operator: string): Block =>
  (gpu, n) => {
    const side = Math.round(n ** (1 / rank));
    const x = random.f32(n);
    const u = gpu.array(x, { shape: Array(rank).fill(side) });
    const pair = (i: number, stride: number, at = Math.floor(i / stride) % side) =>
      x[at > 0 ? i - stride : i] + x[at < side - 1 ? i + stride : i];
    const cell = (i: number) => sumOver(rank, (axis) => pair(i, side ** axis) - 2 * x[i]);
    return {
      bytes: 8 * n,
      run: () => [gpu.stencil(operator, { u }, { lazy: false })],
      check: (y) => expectClose(y, n, cell, 1e-5, 61),
    };
  };

const segments =
  (lengthOf: (segment: number, n: number) => number): Block =>
  (gpu, n) => {
    const { x } = problem('scan', n);
    const ends = [0];
    for (let end = 0; end < n; ends.push(end)) end = Math.min(n, end + lengthOf(ends.length, n));
    const [values, offsets] = [gpu.array(x), gpu.array(new Uint32Array(ends))];
    const sum = (s: number) => sumOver(ends[s + 1] - ends[s], (i) => x[ends[s] + i]);
    return {
      bytes: 4 * n + 8 * ends.length,
      run: () => [gpu.reduceSegments(values, offsets)],
      check: (y) => expectClose(y, ends.length - 1, sum),
    };
  };

const tally =
  (cellsOf: (n: number) => number, floats: boolean): Block =>
  (gpu, n) => {
    const cells = cellsOf(n);
    const [places, { x }] = [random.u32(n, cells), problem('sum', n)];
    const [indices, values] = [gpu.array(places), gpu.array(x)];
    const sums = new Float64Array(cells);
    for (let i = 0; i < n; i++) sums[places[i]] += floats ? x[i] : 1;
    return {
      bytes: (floats ? 8 : 4) * (n + cells),
      run: () => [
        floats ? gpu.scatterAdd(gpu.zeros('f32', cells), indices, values) : gpu.histogram(indices, { bins: cells }),
      ],
      check: (y) => expectClose(y, cells, (i) => sums[i], floats ? (1e-6 * n) / cells : 0),
    };
  };

const topK =
  (k: number, lengthOf: (n: number) => number): Block =>
  (gpu, n) => {
    const [{ x }, length] = [problem('sort', n), lengthOf(n)];
    const array = gpu.array(x, { shape: [n / length, length] });
    const rows = new Map<number, ArrayLike<number>>();
    const best = (i: number, row = Math.floor(i / k)) => {
      if (!rows.has(row)) rows.set(row, x.slice(row * length, (row + 1) * length).sort());
      return (rows.get(row) as ArrayLike<number>)[i % k];
    };
    const count = (k * n) / length;
    return {
      bytes: 4 * n + 8 * count,
      run: () => Object.values(gpu.topK(array, k, { smallest: true })),
      check: (y) => expectClose(y, count, best, 0, Math.ceil(count / 1000)),
    };
  };

export const BLOCKS: Record<string, Block> = {
  sum: solving('sum', 4, (gpu, x) => gpu.sum(x)),
  scan: solving('scan', 8, (gpu, x) => gpu.scan(x)),
  sort: solving('sort', 8, (gpu, x) => gpu.sort(x)),
  matmul: solving('matmul', 12, (gpu, x) => gpu.matmul(x, x)),

  '`map`, `a * x + y`'(gpu, n) {
    const [x, y] = [problem('sum', n).x, problem('scan', n).x];
    const args = { a: 2, x: gpu.array(x), y: gpu.array(y) };
    return {
      bytes: 12 * n,
      run: () => [gpu.map('a * x + y', args, { lazy: false })],
      check: (z) => expectClose(z, n, (i) => 2 * x[i] + y[i], 1e-6),
    };
  },
  'Two maps and a `sum`, fused'(gpu, n) {
    const [x, y] = [problem('sum', n).x, problem('scan', n).x];
    const args = { x: gpu.array(x), y: gpu.array(y) };
    const total = sumOver(n, (i) => (x[i] - y[i]) ** 2);
    return {
      bytes: 8 * n,
      run: () => [gpu.sum(gpu.map('d * d', { d: gpu.map('x - y', args) }))],
      check: (z) => expectClose(z, 1, () => total, 1e-5 * total),
    };
  },
  '`reduce`, own operator, in order': solving('sum', 4, (gpu, x) => gpu.reduce(x, 'b + a', { identity: 0 })),
  '`scan`, own operator': solving('scan', 8, (gpu, x) => gpu.scan(x, 'b + a', { identity: 0 })),
  '`sum` of rows of 64'(gpu, n) {
    const { x } = problem('scan', n);
    const array = gpu.array(x, { shape: [n / 64, 64] });
    return {
      bytes: 4 * n + n / 16,
      run: () => [gpu.sum(array, { rows: true })],
      check: (y) => expectClose(y, n / 64, (row) => sumOver(64, (i) => x[64 * row + i])),
    };
  },
  '`reduceSegments`, all of 16': segments(() => 16),
  '`reduceSegments`, by a power law': segments((segment, n) => Math.ceil(n / 16 / segment)),
  '`stencil`, 3 points': stencil(1, 'u(-1) + u(1) - 2 * u'),
  '`stencil`, 5 points': stencil(2, 'u(-1, 0) + u(1, 0) + u(0, -1) + u(0, 1) - 4 * u'),
  '`stencil`, 7 points': stencil(
    3,
    'u(-1, 0, 0) + u(1, 0, 0) + u(0, -1, 0) + u(0, 1, 0) + u(0, 0, -1) + u(0, 0, 1) - 6 * u',
  ),
  '`filter`, keeping half'(gpu, n) {
    const { x } = problem('sum', n);
    const [array, kept] = [gpu.array(x), x.filter((value) => value < 0.5)];
    const run = () => {
      const { values, count } = gpu.filter(array, 'x < 0.5');
      return [values, count];
    };
    return { bytes: 8 * n, run, check: (y) => expectClose(y, n, (i) => kept[i] ?? 0) };
  },
  '`histogram`, 256 bins': tally(() => 256, false),
  '`histogram`, n / 16 bins': tally((n) => n / 16, false),
  '`scatterAdd` of f32, 16 cells': tally(() => 16, true),
  '`scatterAdd` of f32, n / 16 cells': tally((n) => n / 16, true),
  '`sortPairs`'(gpu, n) {
    const { x, check } = problem('sort', n);
    const [keys, places] = [gpu.array(x), gpu.map('i', {}, { shape: n, lazy: false })];
    return {
      bytes: 16 * n,
      run: () => Object.values(gpu.sortPairs(keys, places)).reverse(),
      check: (order) => check((order as Uint32Array).map((i) => x[i])),
    };
  },
  '`topK`, 16 of all': topK(16, (n) => n),
  '`topK`, 16 of each 4,096': topK(16, () => 4096),
  '`topK`, 1 of each 64': topK(1, () => 64),
  '`topK`, 1,000 of all': topK(1000, (n) => n),
};
