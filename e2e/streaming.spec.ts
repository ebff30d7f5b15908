import { readFolder } from '../cli/folder';
import { edited, expect, test } from './support';
import { experiment, outcome, PASS, variant } from './support/experiments';

const WGSL = `
@group(0) @binding(0) var<storage> x: array<u32>;
@group(0) @binding(1) var<storage, read_write> y: array<u32>;
@group(0) @binding(2) var<uniform> before: u32;
@group(0) @binding(3) var<storage, read_write> total: atomic<u32>;
@compute @workgroup_size(64) fn neighbours(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&y)) { return; }
  let i = id.x + before;
  y[id.x] = x[max(i, 1) - 1] + 3 * x[min(i + 1, arrayLength(&x) - 1)];
}
@compute @workgroup_size(64) fn triple(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&y)) { y[id.x] *= 3; }
}
@compute @workgroup_size(64) fn add(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&x)) { atomicAdd(&total, x[id.x]); }
}
@compute @workgroup_size(64) fn square(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&y)) { y[id.x] = x[before + id.x] * x[before + id.x]; }
}`;

const over = (n, body) => experiment(`input: ({ random }) => ({ x: random.u32(${n}, 1000) }), ${body}`, WGSL);

for (const n of [0, 1, 2, 999]) {
  test(`streams ${n} rows with a halo, within the budget`, async ({ run }) => {
    const files = over(
      n,
      `cpu: ({ x }) => ({ y: x.map((_, i) => x[Math.max(i - 1, 0)] + 3 * x[Math.min(i + 1, x.length - 1)]), fits: true }),
      async gpu({ x }, gpu) {
        const y = new Uint32Array(x.length);
        let fits = true;
        await gpu.stream({ input: { x }, output: { y }, halo: 1, budget: 1000 }, ({ x, y }, { before }) => {
          fits &&= x.byteLength + y.byteLength <= 1000;
          gpu.run(k.neighbours, { x, y, before }, { threads: y.length });
        });
        return { y, fits };
      },`,
    );
    expect(outcome(await run(files))).toEqual(PASS);
  });
}

test('streams wide rows in place, and sums without an output', async ({ run }) => {
  const files = over(
    7 * 53,
    `cpu: ({ x }) => ({ y: x.map((v) => 3 * v), total: Uint32Array.of(x.reduce((a, b) => a + b)) }),
    async gpu({ x }, gpu) {
      const total = gpu.zeros('u32', 1);
      await gpu.stream({ input: { x }, budget: 256 }, ({ x }) => gpu.run(k.add, { x, total }, { threads: x.length }));
      const y = { data: x, shape: [53, 7] };
      await gpu.stream({ input: { y }, output: { y }, budget: 300 }, ({ y }) => gpu.run(k.triple, { y }, { threads: y.length }));
      return { y: x, total };
    },`,
  );
  expect(outcome(await run(files))).toEqual(PASS);
});

test('streams more than a binding holds', async ({ run }) => {
  const files = experiment(
    `cpu: () => ({ ends: [3, 6] }),
    async gpu(_, gpu) {
      const y = new Uint32Array(gpu.limits.maxStorageBufferBindingSize / 4 + 1);
      [y[0], y[y.length - 1]] = [1, 2];
      await gpu.stream({ input: { y }, output: { y } }, ({ y }) => gpu.run(k.triple, { y }, { threads: 64 }));
      return { ends: [y[0], y.at(-1)] };
    },`,
    WGSL,
  );
  const report = await run(files, { defaultLimits: true });
  expect(outcome(report)).toEqual(PASS);
  expect(variant(report).timing.uploadBytes).toBeGreaterThan(2 ** 27);
});

test("a stream's uploads overlap its kernels on the timeline", async ({ run }) => {
  // A smaller tile goes up within one step of the clock, and leaves no event.
  const params = { n: 2 ** 22, budget: 2 ** 21, rounds: 15 };
  const report = await run(readFolder('bench/experiments/stream'), { params });
  expect(outcome(report)).toEqual(PASS);
  const overlapped = (name) => {
    const { activities, events } = variant(report, name).profile;
    const of = (kind, lane) => events.filter((each) => each.lane === lane && activities[each.activity].kind === kind);
    const uploads = of('upload', 'host');
    return of('kernel', 'gpu').filter(({ start, end }) => uploads.some((up) => up.start > start && up.end < end))
      .length;
  };
  expect(overlapped('streamed')).toBeGreaterThan(overlapped('inTurn'));
});

for (const [options, message] of [
  ['{ input: { x }, output: { y: new Uint32Array(3) } }', 'x has 10, y has 3'],
  ['{ input: { x }, output: { y: x }, halo: 1 }', 'would overwrite rows of x'],
  ['{ input: { x }, budget: 3 }', 'One row takes 4 bytes, but the budget is 3'],
  ['{ input: { x: new Float64Array(2) } }', 'input x must be a typed array of at most 32 bits'],
]) {
  test(`refuses to stream ${options}`, async ({ run }) => {
    const { problems } = await run(over(10, `gpu: ({ x }, gpu) => gpu.stream(${options}, () => {})`));
    expect(problems).toMatchObject([{ message: expect.stringContaining(message), file: 'main.ts' }]);
  });
}

/** Squares twice, the second time on the first's result. */
function splitting(n, options, body = 'y[i] = x[i] * x[i];') {
  const files = over(
    n,
    `cpu: ({ x }) => ({ y: x.map((v) => Math.imul(v * v, v * v)) }),
    check: (actual, { expected }) => compare({ y: actual.y }, expected),
    summary: ({ shares }) => ({ ...shares }),
    async gpu({ x }, gpu) {
      const [y, onGpu] = [new Uint32Array(x.length), gpu.array(x)];
      const split = await gpu.split({
        data: { x }, output: { y }, cpu: squares, threads: 2, ${options},
        gpu: ({ y }, { start }) => gpu.run(k.square, { x: onGpu, y, before: start }, { threads: y.length }),
      });
      await split.run();
      onGpu.write(y);
      const { cpu, gpu: device } = await split.run({ x: y });
      return { y, shares: { cpu: cpu.indices, gpu: device.indices } };
    },`,
  );
  files['main.ts'] += `\nexport function squares({ x, y }, start, end) { for (let i = start; i < end; i++) ${body} }`;
  return files;
}

test('a fixed split gives each side its share', async ({ run }) => {
  const report = await run(splitting(6400, 'policy: 0.25'), { repeats: 3 });
  expect(outcome(report)).toEqual(PASS);
  expect(variant(report).summary).toEqual({ cpu: 4800, gpu: 1600 });
});

test("the threads keep their copy of an array that is also the split's output", async ({ run }) => {
  const files = splitting(6400, 'policy: 0', '{ y[i] = 0; y[i] += x[i] * x[i]; }');
  const inPlace = edited(files, 'main.ts', 'new Uint32Array(x.length), gpu.array(x)', 'x, gpu.array(x)');
  expect(outcome(await run(inPlace))).toEqual(PASS);
});

for (const [n, options] of [
  [20_011, "policy: 'guided', load: 1"],
  [20_011, "policy: 'measured'"],
  [1, 'policy: 1'],
  [0, "policy: 'guided'"],
]) {
  test(`splits ${n} indices with ${options}`, async ({ run }) => {
    const report = await run(splitting(n, options));
    expect(outcome(report)).toEqual(PASS);
    const { cpu, gpu } = variant(report).summary;
    expect(cpu + gpu).toBe(n);
  });
}

test("an error on the CPU's side of a split names its line", async ({ run }) => {
  const files = splitting(6400, 'policy: 0.5', "throw new Error('planted');");
  const line = files['main.ts'].split('\n').length;
  expect((await run(files)).problems).toMatchObject([{ message: expect.stringContaining('planted'), line }]);
});
