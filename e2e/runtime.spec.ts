import { expect, test } from './support';
import { experiment, OUT, onOut, outcome, PASS, variant } from './support/experiments';

const ID = '@builtin(global_invocation_id) id: vec3u';
const ADD = `${OUT}
  @group(0) @binding(1) var<uniform> amount: u32;
  @group(0) @binding(2) var<storage> unused: array<f32>;
  @compute @workgroup_size(4) fn add(${ID}) { if (id.x < arrayLength(&out)) { out[id.x] = out[id.x] * 2 + amount; } }`;

/** `body` has `gpu`, and returns what is compared with `expected`. */
const expecting = (expected, body, wgsl = ADD) =>
  experiment(`cpu: () => (${expected}),\nasync gpu(_, gpu) {\n${body}\n},`, wgsl);

const passing = {
  'each call sees its own values, over many submissions': expecting(
    '[Array.from({ length: 3000 }).reduce((x, _, i) => (x * 2 + i) >>> 0, 0)]',
    `const out = gpu.zeros('u32', 1);
    for (let i = 0; i < 3000; i++) gpu.run(k.add, { out, amount: i }, { threads: 1 });
    return out;`,
  ),
  'a host array is copied at the call': expecting(
    '[3, 6]',
    `const out = gpu.zeros('u32', 2); const x = new Uint32Array([1, 2]);
    gpu.run(k.main, { out, x }, { threads: 2 }); x.set([2, 4]);
    gpu.run(k.main, { out, x }, { threads: 2 }); x.fill(100);
    return out;`,
    `${OUT} @group(1) @binding(0) var<storage> x: array<u32>; @compute @workgroup_size(2) fn main(${ID}) { out[id.x] += x[id.x]; }`,
  ),
  'an unused binding may be passed or left out': expecting(
    '[3]',
    `const out = gpu.zeros('u32', 1);
    gpu.run(k.add, { out, amount: 1 }, { threads: 1 });
    gpu.run(k.add, { out, amount: 1, unused: new Float32Array(1) }, { threads: 1 });
    return out;`,
  ),
  'threads past 65,535 workgroups need no change to the kernel': onOut(
    `struct In { @builtin(workgroup_id) group: vec3u, @builtin(num_workgroups) count: vec3u }
    @compute @workgroup_size(2) fn main(${ID}, in: In) {
      workgroupBarrier();
      if (id.x < arrayLength(&out)) { out[id.x] += id.x + in.group.x + in.count.x; }
    }`,
    { length: 140_001, expected: 'Uint32Array.from({ length: 140001 }, (_, i) => i + (i >> 1) + 70001)' },
  ),
  'a second axis is sliced too': onOut(`@compute @workgroup_size(1) fn main(${ID}) { out[id.y * 2 + id.x] += id.y; }`, {
    length: 132_000,
    size: 'threads: [2, 66000]',
    expected: 'Uint32Array.from({ length: 132000 }, (_, i) => i >> 1)',
  }),
  'overrides set the workgroup size and memory': onOut(
    `@id(7) override HALF = 1u; override ON = false; var<workgroup> tile: array<u32, 2 * HALF>;
    @compute @workgroup_size(2 * HALF) fn main(${ID}, @builtin(local_invocation_index) i: u32) {
      tile[i] = id.x; workgroupBarrier(); out[id.x] = select(0, tile[2 * HALF - 1 - i], ON);
    }`,
    { length: 8, size: 'threads: 8, constants: { HALF: 2, ON: true }', expected: '[3, 2, 1, 0, 7, 6, 5, 4]' },
  ),
  'indirect dispatch takes its size from a slice': expecting(
    '[1, 1, 1, 1, 0, 0]',
    `const out = gpu.zeros('u32', 6);
    gpu.run(k.add, { out, amount: 1 }, { indirect: gpu.array(new Uint32Array([9, 1, 1, 1])).slice(1) });
    return out;`,
  ),
  'no threads is no work, even on empty arrays': expecting(
    '{ out: [], n: 1 }',
    `const out = gpu.zeros('u32', 0); gpu.run(k.add, { out, amount: 1 }, { threads: 0 }); return { out, n: 1 };`,
  ),
  'a recording replays with its own values': expecting(
    '{ out: [0], copy: [4] }',
    `const [out, copy] = [gpu.zeros('u32', 1), gpu.zeros('u32', 1)];
    const steps = gpu.record(() => { for (const amount of [1, 2]) gpu.run(k.add, { out, amount }, { threads: 1 }); copy.copyFrom(out); out.clear(); });
    if ((await copy.read())[0]) throw new Error('recording ran');
    steps.replay(300);
    return { out, copy };`,
  ),
  'arrays are written, copied, sliced and cleared in order': expecting(
    '{ a: [0, 7, 5, 3], bytes: [2, 3, 4], early: [3, 5, 7, 9] }',
    `const a = gpu.array(new Uint32Array([1, 2, 3, 4]));
    gpu.run(k.add, { out: a, amount: 1 }, { threads: 4 });
    const early = a.read();
    a.slice(3).copyFrom(a.slice(0, 1)); a.write([7, 5], 1); a.slice(0, 1).clear();
    return { a, bytes: gpu.array(new Uint8Array([1, 2, 3, 4, 5])).slice(1, 4), early: await early };`,
  ),
  'a large array goes up and comes back as it was at the read': expecting(
    'Uint32Array.from({ length: 5_300_001 }, (_, i) => i)',
    `const a = gpu.array(Uint32Array.from({ length: 5_300_001 }, (_, i) => i));
    const reading = a.read(); a.clear(); return reading;`,
  ),
  'reused memory starts as zeros': expecting(
    '[0, 0]',
    `gpu.array(new Uint32Array([1, 2])).free(); gpu.flush(); return gpu.zeros('u32', 2);`,
  ),
  'a buffer may exceed 128 MiB': expecting(
    '[1]',
    `const out = gpu.zeros('u32', 2 ** 25 + 64); gpu.run(k.add, { out, amount: 1 }, { threads: 1 }); return out.slice(0, 1);`,
  ),
  'data of shape (N, 3) packs into array<vec3f>': expecting(
    '{ data: new Float32Array([3, 2, 1, 6, 5, 4]), shape: [2, 3] }',
    `const to = gpu.zeros('vec3f', 2);
    gpu.run(k.main, { to, source: { data: new Float32Array([1, 2, 3, 4, 5, 6]), shape: [2, 3] } }, { threads: 2 });
    return to;`,
    `@group(0) @binding(0) var<storage> source: array<vec3f>; @group(0) @binding(1) var<storage, read_write> to: array<vec3f>;
    @compute @workgroup_size(2) fn main(${ID}) { to[id.x] = source[id.x].zyx; }`,
  ),
  'textures and samplers bind by name, in the last group too': expecting(
    '[100, 100, 100]',
    `const image = gpu.texture({ size: [2, 1], format: 'r8unorm', data: new Uint8Array([0, 200]) });
    const target = gpu.texture({ size: [1, 3], format: 'r32uint' });
    gpu.run(k.main, { image, smoothly: gpu.sampler({ magFilter: 'linear' }), to: target, at: 0.5 }, { threads: 3 });
    return target;`,
    `@group(0) @binding(0) var image: texture_2d<f32>; @group(0) @binding(1) var smoothly: sampler;
    @group(3) @binding(0) var to: texture_storage_2d<r32uint, write>; @group(3) @binding(1) var<uniform> at: f32;
    @compute @workgroup_size(1) fn main(${ID}) {
      textureStore(to, id.yx, vec4u(round(255 * textureSampleLevel(image, smoothly, vec2f(at), 0))));
    }`,
  ),
  'plain WebGPU calls stay in order with gpu.run': expecting(
    '[21]',
    `const { queue } = gpu.device; const out = gpu.zeros('u32', 1);
    gpu.run(k.add, { out, amount: 5 }, { threads: 1 });
    queue.writeBuffer(out.buffer, 0, new Uint32Array([10]));
    gpu.run(k.add, { out, amount: 1 }, { threads: 1 });
    return out;`,
  ),
  'generated WGSL runs': expecting(
    '[42]',
    `const { main } = await gpu.compile('${OUT} @compute @workgroup_size(1) fn main() { out[0] = ' + 6 * 7 + '; }');
    const out = gpu.zeros('u32', 1); gpu.run(main, { out }, { threads: 1 }); return out;`,
  ),
};

for (const [name, files] of Object.entries(passing)) {
  test(name, async ({ run }) => expect(outcome(await run(files))).toEqual(PASS));
}

const VECTORS = `@group(0) @binding(0) var<storage> p: array<vec3f>; ${OUT.replace('g(0)', 'g(1)')}
  @compute @workgroup_size(1) fn add() { out[0] = u32(p[0].x); }`;

const refused = [
  ['{ out }', 'binding', /uses amount, but no value/],
  ['{ out, amount: 1, amuont: 2 }', 'binding', /no binding named amuont.*out, amount, unused/],
  ['{ out, amount: -1 }', 'binding', /amount is u32 and needs a whole number from 0/],
  ['{ out: new Float32Array(4), amount: 1 }', 'binding', /needs a Uint32Array, but got a Float32Array/],
  ["{ out: gpu.zeros('f32', 4), amount: 1 }", 'binding', /array<u32>, but got a GPU array of 4 f32/],
  ['{ out: out.slice(1), amount: 1 }', 'binding', /multiple of 256/],
  ['{ out, amount: out }', 'binding', /same GPU array for out and amount/],
  ["{ out: gpu.zeros('u32', 2 ** 34), amount: 1 }", 'limit', /needs 68.7 GB.*maxBufferSize is/],
  ['{ out: (out.free(), out), amount: 1 }', 'usage', /has been freed/],
  ['{ out, p: new Float32Array(12) }', 'binding', /4 elements of 3, or 3 padded elements of 4/, VECTORS],
  ["{ out, p: gpu.zeros('f32', 12) }", 'binding', /4 elements of 3 numbers, or 3 padded elements of 4/, VECTORS],
];

for (const [bindings, kind, message, wgsl] of refused) {
  test(`${bindings} is refused on its line`, async ({ run }) => {
    const report = await run(
      expecting('1', `const out = gpu.zeros('u32', 4);\ngpu.run(k.add, ${bindings}, { threads: 1 });`, wgsl),
    );
    expect(outcome(report)).toMatchObject({
      verdict: 'error',
      problems: [{ kind, message: expect.stringMatching(message), file: 'main.ts', line: 7 }],
    });
  });
}

test('a run says what it needs beyond the default limits, and states both limits without them', async ({ run }) => {
  const files = onOut(
    'var<workgroup> t: array<u32, 5000>; @compute @workgroup_size(1) fn main() { out[0] = t[out[1]]; }',
  );
  expect((await run(files)).needs).toEqual(['maxComputeWorkgroupStorageSize of 20.0 kB (20000 bytes)']);
  const [problem] = (await run(files, { defaultLimits: true })).problems;
  expect(problem).toMatchObject({ kind: 'limit', message: expect.stringMatching(/20000 bytes.*16384 bytes/) });
});

test('a variant that needs a missing feature is skipped', async ({ run }) => {
  const files = onOut('@compute @workgroup_size(4) fn main() { out[0] = subgroupAdd(0u); }');
  files['k.wgsl'] = `enable subgroups;\n${files['k.wgsl']}`;
  expect(await run(files)).toMatchObject({ verdict: 'pass', needs: ['subgroups'] });
  const report = await run(files, { without: ['subgroups'] });
  expect(report.verdict).toBe('unchecked');
  expect(variant(report)).toMatchObject({ verdict: 'skipped', note: expect.stringContaining('subgroups') });
});

test('WGSL files import each other, and errors keep their file and line', async ({ run }) => {
  const files = onOut('@compute @workgroup_size(1) fn main() { out[0] = at(3); }', { length: 1, expected: '[8]' });
  files['k.wgsl'] = `import package::table::at;\n${files['k.wgsl']}`;
  const table = (body) => ({ ...files, 'table.wgsl': `// Powers of two.\n\nfn at(i: u32) -> u32 {\n  ${body}\n}` });
  expect(outcome(await run(table('return array(1u, 2, 4, 8)[i];')))).toEqual(PASS);
  const place = { file: 'table.wgsl', line: 4 };
  expect((await run(table('return array(1u, 2)[i];'))).problems).toMatchObject([{ kind: 'out-of-bounds', ...place }]);
  expect((await run(table('return 1.5f;'))).problems).toMatchObject([{ kind: 'compile', ...place }]);
  expect((await run(table('return nothing;'))).problems).toMatchObject([{ kind: 'compile', ...place }]);
});

test('a lone WGSL file gets a main.ts that runs it', async ({ run }) => {
  const report = await run({
    'lone.wgsl': `struct Body { at: vec3f, id: u32 } struct Settings { count: u32, dt: f32 }
      @group(0) @binding(0) var<uniform> settings: Settings;
      @group(0) @binding(1) var<storage> push: array<vec3f>;
      @group(0) @binding(2) var<storage, read_write> bodies: array<Body>;
      @group(0) @binding(3) var<storage, read_write> moved: atomic<u32>;
      @compute @workgroup_size(64) fn advance(${ID}) {
        if (id.x < settings.count) { bodies[id.x].at += settings.dt * push[bodies[id.x].id]; atomicAdd(&moved, 1); }
      }`,
  });
  expect(outcome(report)).toEqual({ verdict: 'unchecked', problems: [] });
  expect(variant(report).summary.moved).toEqual([1025]);
});

test('writes to a host array are said to be lost', async ({ run }) => {
  const lines = [];
  const body =
    'const out = new Uint32Array(1); for (const amount of [1, 2]) gpu.run(k.add, { out, amount }, { threads: 1 }); return out;';
  await run(expecting('[4]', body), { onEvent: (event) => event.type === 'log' && lines.push(event.line) });
  expect(lines).toMatchObject([{ level: 'warn', line: 6, text: expect.stringContaining('add writes to out') }]);
});

test('frames that are not drawn wait now and then, and not at each step', async ({ run }) => {
  const body = `const out = gpu.zeros('u32', 1); let waits = 0;
    const { finish } = gpu; gpu.finish = () => (waits++, finish.call(gpu));
    await new Promise((wake) => setTimeout(wake, 50));
    for (let i = 0; i < 1000; i++) { gpu.run(k.add, { out, amount: 0 }, { threads: 1 }); await gpu.frame(); }
    gpu.finish = finish;
    return waits > 0 && waits < 100;`;
  expect(outcome(await run(expecting('true', body)))).toEqual(PASS);
});
