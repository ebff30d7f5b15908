import { expect, folderOf, kernelpad, test } from './support';
import { experiment, OUT, onOut, outcome, PASS, script, variant } from './support/experiments';

const MAIN = '@compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u)';

async function printed(run, files, options = {}) {
  const lines = [];
  const report = await run(files, { ...options, onEvent: (event) => event.type === 'log' && lines.push(event.line) });
  return { report, lines, texts: lines.map(({ text }) => text) };
}

const upTo = (length, text) => Array.from({ length }, (_, i) => text(i));

test('lines come once, by dispatch, invocation and call, beside barriers and from an imported file', async ({
  run,
}) => {
  const files = experiment(
    `cpu: () => [0], async gpu(_, gpu) { const out = gpu.zeros('u32', 1);
      gpu.record(() => gpu.run(k.main, { out, step: 1 }, { workgroups: [1, 2] })).replay(2);
      await gpu.finish(); console.log('between');
      gpu.run(k.main, { out, step: 2 }, { workgroups: 1 }); return out; },`,
    `import package::lib::show; ${OUT} @group(3) @binding(0) var<uniform> step: u32;
    ${MAIN} { for (var i = 0; i < 2; i++) { workgroupBarrier();
      if (id.x == 9) { printf("step %u, i = %d", step, -i); } }
      if (id.x == 3 && id.y == 0) { show(mat4x4f() + mat4x4f(vec4f(1.5), vec4f(2), vec4f(3), vec4f(4)), out[0] == 0); } }`,
  );
  files['lib.wgsl'] = '\nfn show(m: mat4x4f, b: bool) { printf("%g %v\\n", m, vec2(b, !b)); }';
  const { report, lines, texts } = await printed(run, files);
  expect(outcome(report)).toEqual(PASS);
  const matrix = '((1.5, 1.5, 1.5, 1.5), (2, 2, 2, 2), (3, 3, 3, 3), (4, 4, 4, 4)) (true, false)';
  const loop = (step) => [`step ${step}, i = 0`, `step ${step}, i = -1`];
  const replayed = [matrix, ...loop(1), ...loop(1)];
  expect(texts).toEqual([...replayed, ...replayed, 'between', matrix, ...loop(2)]);
  expect(lines[0]).toMatchObject({ file: 'lib.wgsl', line: 2, invocation: [3, 0, 0], variant: 'gpu' });
  expect(lines[3]).toMatchObject({ file: 'k.wgsl', line: 3, invocation: [9, 1, 0] });
});

test('the simulator prints and asserts as WebGPU does', async ({ run }) => {
  const wgsl = `${MAIN} { for (var i = 0; i < 2; i++) { printf("%d %v %x", -i, vec2f(id.xy) / 4, id.x); workgroupBarrier(); }
    assert(id.x != 127, "last: %v", out[0] == 0); }`;
  const files = onOut(wgsl.replace('size(64)', 'size(128)'), { size: 'threads: 128' });
  const [gpu, simulated] = [await printed(run, files), await printed(run, files, { simulator: true })];
  expect(gpu.texts.slice(2, 4)).toEqual(['0 (0.25, 0) 1', '-1 (0.25, 0) 1']);
  expect(simulated.lines.slice(0, 200)).toEqual(gpu.lines.slice(0, 200));
  expect(simulated.texts[200]).toContain('dropped 56 more');
  expect(simulated.report.problems).toEqual(gpu.report.problems);
});

test('the cap keeps the first lines, and the filter reaches any invocation of a sliced dispatch', async ({ run }) => {
  const wgsl = `@compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
    if (id.x >= 1000) { printf("%u", id.x + out[0]); } }`;
  const files = onOut(wgsl, { size: 'threads: 140000' });
  const { texts } = await printed(run, files);
  expect(texts.slice(0, -1)).toEqual(upTo(200, (i) => `${1000 + i}`));
  expect(texts.at(-1)).toContain('the first 200 lines and dropped 138,800 more');
  const { lines } = await printed(run, files, { printInvocation: [139_999, 0, 0] });
  expect(lines).toMatchObject([{ text: '139999', invocation: [139_999, 0, 0] }]);
});

test('a kernel that takes all eight storage buffers prints and asserts', async ({ run }) => {
  const names = [...'abcdefg'];
  const wgsl = `${OUT} ${names.map((name, i) => `@group(0) @binding(${i + 1}) var<storage> ${name}: array<u32>;`).join(' ')}
    ${MAIN} { if (id.x % b[0] == 0) { printf("%u", id.x); }
      assert(id.x != a[0], "%.1f", f32(${names.map((name) => `${name}[0]`).join(' + ')}) + f32(out[0])); }`;
  const files = (a, b) =>
    experiment(
      `cpu: () => [0], gpu(_, gpu) { const out = gpu.zeros('u32', 1);
        gpu.run(k.main, { out, a: [${a}], b: [${b}], ${names.slice(2).map((name) => `${name}: [1]`)} }, { threads: 4096 }); return out; },`,
      wgsl,
    );
  const sparse = await printed(run, files(9999, 100), { defaultLimits: true });
  expect(outcome(sparse.report)).toEqual(PASS);
  expect(sparse.texts).toEqual(upTo(41, (i) => `${100 * i}`));
  const dense = await printed(run, files(4000, 1), { defaultLimits: true });
  expect(dense.texts).toEqual([...upTo(200, String), expect.stringContaining('first 200 lines and dropped the rest')]);
  expect(dense.report.problems[0].message).toBe('Invocation (4000, 0, 0) failed assert(id.x != a[0]): 4006.0');
});

test('a failed assert fails the run with its line, after what was printed, and nothing is timed', async ({ run }) => {
  const wgsl = `fn checked(i: u32) -> u32 { printf("before");\nassert(i < 4, "i = %u", i); printf("after"); return i; }
    ${MAIN} { if (id.x == 4) { out[checked(id.x)] = 0; } }`;
  const { report, texts } = await printed(run, onOut(wgsl));
  expect(outcome(report)).toMatchObject({
    verdict: 'fail',
    problems: [
      { kind: 'assert', file: 'k.wgsl', line: 3, message: 'Invocation (4, 0, 0) failed assert(i < 4): i = 4' },
    ],
  });
  expect(texts).toEqual(['before']);
  expect(variant(report).timing).toBeUndefined();
});

test("timed repeats keep arguments' side effects, and a function of one's own keeps its name", async ({ run }) => {
  const wgsl = `fn bump() -> u32 { out[0]++; return out[0]; } fn assert(x: u32) { out[1] = x; }
    @compute @workgroup_size(1) fn main() { printf("%u", bump()); assert(7); for (printf("a"); false; printf("b")) {} }`;
  const { report, texts } = await printed(run, onOut(wgsl, { length: 2, size: 'threads: 1', expected: '[1, 7]' }));
  expect(outcome(report)).toEqual(PASS);
  expect(variant(report).timing.repeats).toBe(1);
  expect(texts).toEqual(['1', 'a']);
});

test('gpu.compile and plain createShaderModule print, and their mistakes are compile errors', async ({ run }) => {
  const kernel = (call) => `${MAIN} { if (id.x == 2) {\n${call}; } }`;
  const plain = await printed(run, script(kernel('printf("%u", out[2])')));
  expect(outcome(plain.report)).toEqual({ verdict: 'unchecked', problems: [] });
  expect(plain.lines).toMatchObject([{ text: '3', file: 'main.ts', line: 6 }, { text: '1,2,3,4' }]);
  expect((await run(script(kernel('printf("%f", out[2])')))).problems).toMatchObject([{ kind: 'compile', line: 6 }]);

  const generated = (call) =>
    experiment(`async gpu(_, gpu) { gpu.run((await gpu.compile(\`${kernel(call)}\`)).main, {}, { threads: 4 }); },`);
  const compiled = await printed(run, generated('printf("%#x", 255)'));
  expect([compiled.report.problems, compiled.texts]).toEqual([[], ['0xff']]);
  expect((await run(generated('printf("%u %u", 1)'))).problems).toMatchObject([
    { kind: 'compile', line: 2, message: 'This format takes 2 values, but got 1.' },
  ]);
  expect((await run(generated('printf("%u", oops)'))).problems[0].message).toContain("'oops'");
});

test('texture coordinates and levels are bounds-checked', async ({ run }) => {
  const files = (statement) =>
    experiment(
      `gpu(_, gpu) { const texture = () => gpu.texture({ size: [4, 2], format: 'r32float' });
        gpu.run(k.main, { source: texture(), sink: texture() }, { threads: 1 }); },`,
      `@group(0) @binding(0) var source: texture_2d<f32>; @group(0) @binding(1) var sink: texture_storage_2d<r32float, write>;
      @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {\n${statement}; }`,
    );
  for (const [to, from, message] of [
    ['id.xy + vec2(3, 1)', 'vec2(3, 1), 0', undefined],
    ['id.xy + vec2(3, 2)', 'id.xy, 0', 'y = 2 in the texture sink, whose height is 2'],
    ['id.xy', 'vec2i(id.xy) - vec2(1, 0), 0', 'x = -1 in the texture source, whose width is 4'],
    ['id.xy', 'id.xy, id.x + 1', 'level = 1 in the texture source, whose number of mip levels is 1'],
  ]) {
    const { problems } = await run(files(`textureStore(sink, ${to}, textureLoad(source, ${from}))`));
    expect(problems).toMatchObject(
      message ? [{ kind: 'out-of-bounds', line: 3, message: expect.stringContaining(message) }] : [],
    );
  }
});

test('the command line prints one invocation', async () => {
  const folder = folderOf(onOut(`${MAIN} { printf("twice %u", 2 * id.x + out[0]); }`));
  const { status, stderr } = await kernelpad('run', folder, '--software', '--repeats', '1', '--invocation', '21');
  expect(status).toBe(0);
  expect(stderr.match(/.*twice.*/g)).toEqual(['k.wgsl:2 (21, 0, 0) twice 42']);
});
