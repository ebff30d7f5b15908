/** Each block against a plain reference, for any length `n`. */
import {
  affines,
  awkwardFloats,
  compose,
  holds,
  IDENTITY,
  order,
  range,
  running,
  same,
  total,
  wholes,
} from './support';

const RULES = {
  clamp: (at, size) => Math.max(0, Math.min(size - 1, at)),
  wrap: (at, size) => ((at % size) + size) % size,
  mirror: (at, size) =>
    size === 1 ? 0 : at < 0 ? RULES.mirror(-at, size) : at >= size ? RULES.mirror(2 * size - 2 - at, size) : at,
};

/** The value at an offset (x first) from element `i`. */
function near(data, shape, boundary, i, offset) {
  let [index, stride] = [0, 1];
  for (const [axis, size] of shape.toReversed().entries()) {
    let at = (Math.floor(i / stride) % size) + offset[axis];
    if (at < 0 || at >= size) {
      if (!RULES[boundary]) return boundary;
      at = RULES[boundary](at, size);
    }
    index += at * stride;
    stride *= size;
  }
  return data[index];
}

function rowsOf(random, n) {
  const length = Math.max(1, Math.round(n ** random.next()));
  return [Math.floor(n / length), length];
}

const split = (data, [rows, length]) => range(rows, (row) => [...data.slice(row * length, (row + 1) * length)]);

export const BLOCKS = {
  async map(gpu, random, n) {
    const [x, y] = [wholes(random, n), random.u32(n + 1, 100)];
    const inner = gpu.map('h * x + f32(y % m)', { x: gpu.array(x), y: gpu.array(y).slice(1), h: 0.5, m: 7 });
    const expected = range(n, (i) => 0.5 * x[i] + (y[i + 1] % 7));
    await holds(
      gpu.map('vec2f(v * v, f32(i))', { v: inner }),
      expected.flatMap((v, i) => [v * v, i]),
    );
    await holds(gpu.sum(inner), [total(expected)], 'the fused sum');
  },

  async 'map of a function'(gpu, random, n, wgsl) {
    const [x, table] = [new Uint8Array(random.u32(n, 256)), random.u32(5, 100)];
    const args = {
      table: gpu.array(table),
      extra: { scale: 3, shift: 4 },
      weights: [
        [0, 0, 0, 0],
        [0, 9, 0, 0],
      ],
    };
    const found = gpu.map(wgsl.lookUp, { x: gpu.array(x), ...args, negate: true, STEP: 5 });
    await holds(
      found,
      range(n, (i) => ~(3 * table[x[i] % 5] + 4 + 10 * i + 9) >>> 0),
    );
  },

  async stencil(gpu, random, n, wgsl) {
    const [rows, length] = rowsOf(random, n);
    const layers = Math.min(rows, 3);
    const cases = [
      [[n], 'mirror', 'u(-4) + 3 * u(1) + 7 * u', [-4], [1]],
      [[rows, length], 'wrap', wgsl.skewed, [-2, -1], [1, 1]],
      [[rows, length], 11, 'u(0, -1) + 3 * u(2, 1) + 7 * u', [0, -1], [2, 1]],
      [
        [layers, Math.floor(rows / 3), length],
        'clamp',
        'u(1, -1, 1) + 3 * u(0, 0, -1) + 7 * u',
        [1, -1, 1],
        [0, 0, -1],
      ],
    ];
    for (const [shape, boundary, operator, first, second] of cases) {
      const data = random.i32(
        shape.reduce((a, b) => a * b),
        -50,
        50,
      );
      const u = gpu.array(data, { shape });
      const at = (i, offset) => near(data, shape, boundary, i, offset);
      gpu.stencil(operator, { u }, { boundary, into: u });
      await holds(
        u,
        data.map((own, i) => at(i, first) + 3 * at(i, second) + 7 * own),
        `${boundary} on [${shape}]`,
      );
    }
  },

  async reduce(gpu, random, n, wgsl) {
    const x = wholes(random, n).map((value) => value - 30);
    await holds(gpu.max(gpu.array(x)), [x.reduce((a, b) => Math.max(a, b), -Infinity)]);
    const maps = affines(random, n);
    const composed = gpu.reduce(gpu.array(maps, { type: wgsl.Affine }), wgsl.compose, { identity: IDENTITY });
    await holds(composed, [maps.reduce(compose, IDENTITY)], 'the composition');
    const shape = rowsOf(random, n);
    const matrix = x.slice(0, shape[0] * shape[1]);
    await holds(
      gpu.sum(gpu.array(matrix, { shape }), { rows: true }),
      split(matrix, shape).map(total),
      `rows of [${shape}]`,
    );
  },

  async scan(gpu, random, n, wgsl) {
    const x = random.u32(n);
    const sums = running(x, (a, b) => (a + b) >>> 0, 0);
    const [array, whole] = [gpu.array(x), gpu.array(new Uint32Array([9]))];
    gpu.scan(array, 'a + b', { exclusive: true, into: array, total: whole });
    await holds(array, sums.slice(0, -1));
    await holds(whole, sums.slice(-1), 'the total');
    const maps = affines(random, n);
    const composed = gpu.scan(gpu.array(maps, { type: wgsl.Affine }), wgsl.compose, { identity: IDENTITY });
    await holds(composed, running(maps, compose, IDENTITY).slice(1), 'the compositions');
  },

  async reduceSegments(gpu, random, n, wgsl) {
    const offsets = [random.int(0, Math.min(n, 2))];
    while (offsets.at(-1) < n - 2 || offsets.length < 3)
      offsets.push(Math.min(n, offsets.at(-1) + Math.floor((n + 1) ** (random.next() ** 6) - 0.5)));
    const maps = affines(random, n);
    const [x, bounds] = [gpu.array(maps, { type: wgsl.Affine }), gpu.array(new Uint32Array(offsets))];
    const segments = offsets.slice(1).map((end, s) => maps.slice(offsets[s], end));
    await holds(
      gpu.reduceSegments(x, bounds, wgsl.compose, { identity: IDENTITY }),
      segments.map((part) => part.reduce(compose, IDENTITY)),
    );
  },

  async filter(gpu, random, n, wgsl) {
    const x = wholes(random, n);
    const limit = random.int(-21, 20);
    const kept = gpu.filter(gpu.array(x), 'x > limit', { limit });
    const expected = x.filter((value) => value > limit);
    same(await kept.read(), expected);
    await holds(
      kept.values,
      range(n, (i) => expected[i] ?? 0),
      'the padded result',
    );
    const keys = random.u32(n, 100);
    const odd = gpu.filter(gpu.map(wgsl.spread, { x: gpu.array(keys) }), wgsl.isFlagged);
    same(
      await odd.read(),
      [...keys].filter((key) => key % 2).map((key) => ({ flag: 1, at: [key, 1, 2] })),
      'the structs',
    );
  },

  async histogram(gpu, random, n) {
    const x = awkwardFloats(random, n).map((value) => (Math.abs(value) < 1 ? 0 : Math.round(value)));
    const counts = range(16, () => 0);
    for (const value of x) if (value >= -32 && value <= 32) counts[Math.min(15, Math.floor((value + 32) / 4))]++;
    await holds(gpu.histogram(gpu.array(x), { bins: 16, min: -32, max: 32 }), counts);
    const labels = random.i32(n, -5, 5005);
    const byLabel = new Uint32Array(5000);
    for (const label of labels) byLabel[label]++;
    await holds(gpu.histogram(gpu.array(labels), { bins: 5000 }), byLabel, 'the labels');
  },

  async scatterAdd(gpu, random, n) {
    const cells = random.next() < 0.5 ? 3 : n + 1;
    const places = random.u32(n, cells + 1);
    // Each cell has a scale of its own.
    const terms = wholes(random, 3 * n).map((value, i) => value * 2 ** (((places[Math.floor(i / 3)] * 61) % 181) - 90));
    const sums = new Float32Array(3 * cells);
    for (const [i, term] of terms.entries()) sums[3 * places[Math.floor(i / 3)] + (i % 3)] += term;
    const values = gpu.array({ data: terms, shape: [n, 3] }, { type: 'vec3f' });
    await holds(gpu.scatterAdd(gpu.zeros('vec3f', cells), gpu.array(places), values), sums);
    const [steps, counts] = [random.i32(n, -9, 9), random.i32(cells, -9, 9)];
    const into = gpu.scatterAdd(gpu.array(counts), gpu.array(places), gpu.array(steps));
    for (const [i, step] of steps.entries()) counts[places[i]] += step;
    await holds(into, counts, 'the integers');
  },

  async sort(gpu, random, n) {
    const x = awkwardFloats(random, n);
    const keys = gpu.array(x);
    await holds(gpu.sort(keys, { into: keys }), x.toSorted());
  },

  async sortPairs(gpu, random, n) {
    const x = random.i32(n, -100, 100).map((key) => key * 20_000_003);
    const sorted = gpu.sortPairs(gpu.array(x), gpu.map('vec2u(i, 1)', {}, { shape: n }), { descending: true });
    const places = order(x, true);
    await holds(
      sorted.keys,
      places.map((i) => x[i]),
      'the keys',
    );
    await holds(
      sorted.values,
      places.flatMap((i) => [i, 1]),
      'the values',
    );
  },

  async topK(gpu, random, n) {
    for (const [shape, most] of [
      [[1, n], 5],
      [rowsOf(random, n), 1],
      [rowsOf(random, n), 20],
    ]) {
      const x = awkwardFloats(random, shape[0] * shape[1]);
      const k = Math.min(most, shape[1]);
      const best = gpu.topK(gpu.array(x, { shape }), k);
      const rows = split(x, shape);
      const places = rows.map((row) => order(row, true).slice(0, k));
      await holds(best.indices, places.flat(), `${k} of [${shape}]`);
      await holds(
        best.values,
        places.flatMap((row, r) => row.map((i) => rows[r][i])),
        'the values',
      );
    }
  },

  async 'topK of many'(gpu, random, n) {
    const shape = [3, Math.ceil(n / 3)];
    const x = awkwardFloats(random, shape[0] * shape[1]);
    const k = Math.min(200, shape[1]);
    const best = gpu.topK(gpu.array(x, { shape }), k, { smallest: true });
    await holds(
      best.indices,
      split(x, shape).flatMap((row) => order(row).slice(0, k)),
    );
  },

  async matmul(gpu, random, n) {
    const side = () => Math.round(Math.min(n, 20_000) ** (0.5 * random.next()));
    for (const [m, depth, width] of [
      [side(), side() | 1, side() | 1],
      [side(), 4 * Math.min(n, 9), 4 * side()],
    ]) {
      const [a, b, c] = [wholes(random, m * depth), wholes(random, depth * width), wholes(random, m * width)];
      const add = depth % 2 === 0;
      const into = gpu.array(c, { shape: [m, width] });
      gpu.matmul(gpu.array(a, { shape: [m, depth] }), gpu.array(b, { shape: [depth, width] }), { into, add });
      const cell = (i) => total(range(depth, (d) => a[Math.floor(i / width) * depth + d] * b[d * width + (i % width)]));
      await holds(
        into,
        c.map((old, i) => cell(i) + (add ? old : 0)),
        `${m} x ${depth} x ${width}`,
      );
    }
  },
};

/** Says at which length and with which seed a case failed. */
export async function tryBlock(name, gpu, createRandom, wgsl, lengths) {
  for (const [seed, n] of lengths.entries()) {
    await BLOCKS[name](gpu, createRandom(seed + 1), n, wgsl).catch((error) => {
      error.message = `${name}, n = ${n}, seed ${seed + 1}: ${error.message}`;
      throw error;
    });
  }
}
