import { Session } from '../cli/session';
import { alerts, append, button, cells, doubling, finished, linkTo, run as runInPage, showTab } from './page-driver';
import { expect, sample, test } from './support';
import { experiment, OUT, onOut, outcome, PASS, script, variant } from './support/experiments';

const SIMULATED = { simulator: true };
const main = (body, size = 4) =>
  `@compute @workgroup_size(${size}) fn main(@builtin(global_invocation_id) id: vec3u) {\n${body}\n}`;

test('a sample passes on the simulator, labelled, with CPU times alone', async ({ run }) => {
  const report = await run(sample('knapsack'), { ...SIMULATED, params: { items: 40, maxWeight: 60 } });
  expect(outcome(report)).toEqual(PASS);
  expect(report).toMatchObject({ preset: 'small', adapter: { name: 'Simulator', simulator: { subgroupSize: 32 } } });
  for (const { device, timing } of report.variants) expect(Boolean(timing)).toBe(device === 'cpu');
});

test('arrays, recordings, textures and subgroups work as on a device', async ({ run }) => {
  const files = experiment(
    `presets: { small: {}, simulator: {} },
    cpu: () => ({ early: Uint32Array.of(1, 2, 0, 0), out: Uint32Array.of(0, 26, 1, 2), image: Uint32Array.of(8, 8) }),
    async gpu(_, gpu) {
      const out = gpu.zeros('u32', 4);
      out.write([1, 2]);
      const early = out.read();
      out.slice(2).copyFrom(out.slice(0, 2));
      const image = gpu.texture({ size: [2, 1], format: 'r32uint' });
      const step = { by: 1 };
      const once = gpu.record(() => gpu.run(k.add, { out, step, image }, { indirect: gpu.array(Uint32Array.of(2, 1, 1)) }));
      step.by = 100;
      once.replay(3);
      out.slice(0, 1).clear();
      return { early, out, image };
    },`,
    `enable subgroups; ${OUT} struct Step { by: u32 }
    @group(0) @binding(1) var<uniform> step: Step;
    @group(0) @binding(2) var image: texture_storage_2d<r32uint, write>;
    @compute @workgroup_size(16) fn add(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) i: u32) {
      let sum = subgroupAdd(step.by);
      if (i == 0) { out[id.x] += sum; textureStore(image, id.xy, vec4u(sum)); }
    }`,
  );
  const report = await run(files, { ...SIMULATED, subgroupSize: 8 });
  expect(outcome(report)).toEqual(PASS);
  expect(report.preset).toBe('simulator');
  expect(variant(await run(files, { ...SIMULATED, without: ['subgroups'] })).verdict).toBe('skipped');
});

test('mistakes get a message on their line', async ({ run }) => {
  const inMain = (line) => ({ file: 'main.ts', line });
  const inKernel = { file: 'k.wgsl', line: 3 };
  const cases = [
    [onOut(main('out[id.x] = 1')), { kind: 'compile', file: 'k.wgsl' }, /;/],
    [onOut(main('out[id.x] = missing;')), { kind: 'compile', ...inKernel }, /missing/],
    [onOut(main('out[id.x] = 1.5f;')), { kind: 'compile', ...inKernel }, /u32.*f32|f32.*u32/],
    [
      onOut(`@group(0) @binding(0) var<uniform> x: u32; ${main('out[0] = x;')}`),
      { kind: 'compile', line: 2 },
      /both at/,
    ],
    [onOut(main('out[id.x + 1] = 1;')), { kind: 'out-of-bounds', ...inKernel }, /index 4 of out/],
    [onOut(main('assert(id.x + out[0] < 3);')), { kind: 'assert', ...inKernel }, /\(3, 0, 0\) failed assert/],
    [onOut(main('while (out[0] == 0) {}')), { kind: 'endless-loop', ...inKernel }, /loop budget/],
    [onOut(main('if (id.x < 2) { workgroupBarrier(); } out[id.x] = 0;')), inKernel, /barrier/i],
    [onOut(main('out[0] = 0;', 512)), { kind: 'limit', ...inMain(5) }, /512 threads.*256/],
    [onOut(main('_ = out[0];', 64), { size: 'threads: 2 ** 32' }), { kind: 'limit', ...inMain(5) }, /smaller size/],
    [experiment('gpu: (_, gpu) => gpu.device.limits'), { kind: 'no-webgpu', ...inMain(4) }, /gpu\.device.*simulator/],
    [script(main('out[0] = 1;')), { kind: 'no-webgpu' }, /navigator\.gpu.*simulator/],
  ];
  for (const [files, where, message] of cases) {
    const { problems } = await run(files, { ...SIMULATED, loopBudget: 1000 });
    expect(problems).toMatchObject([{ ...where, message: expect.stringMatching(message) }]);
  }
});

test('kernels print, once, though a race check runs them again', async ({ run }) => {
  const lines = [];
  const onEvent = (event) => event.type === 'log' && lines.push(event.line);
  await run(onOut(main('printf("%u of %u", id.x, arrayLength(&out));', 2), { length: 2 }), {
    ...SIMULATED,
    checkRaces: true,
    onEvent,
  });
  expect(lines).toMatchObject(
    [0, 1].map((x) => ({ text: `${x} of 2`, invocation: [x, 0, 0], file: 'k.wgsl', line: 3 })),
  );
});

test('work that would take too long is refused from its first part', async ({ run }) => {
  const heavy = main('for (var i = 0u; i < 200; i++) { out[0] = i; }', 1);
  const replayed = experiment(
    "gpu(_, gpu) { gpu.record(() => gpu.run(k.main, { out: gpu.zeros('u32', 1) }, { threads: 100 })).replay(1e7); }",
    `${OUT} ${heavy}`,
  );
  const looped = experiment(
    `gpu(_, gpu, { progress }) {
      const out = gpu.zeros('u32', 1);
      for (let i = 0; i < 1e6; i++) { gpu.run(k.main, { out }, { threads: 100 }); progress(i / 1e6); }
    }`,
    `${OUT} ${heavy}`,
  );
  for (const files of [onOut(heavy, { size: 'threads: 2 ** 22' }), replayed, looped]) {
    const { problems } = await run(files, SIMULATED);
    expect(problems).toMatchObject([{ kind: 'limit', message: expect.stringMatching(/about [\d,]+ steps/) }]);
  }
});

test('a browser without an adapter runs on the simulator by itself', async () => {
  const session = await Session.open([{ args: ['--disable-gpu'] }]);
  const report = await session.run({ files: doubling(), repeats: 1 }).finally(() => session.close());
  expect(report).toMatchObject({ ...PASS, adapter: { name: 'Simulator' } });
});

test('where WebGPU does not exist, the page runs on the simulator', async ({ playwright, launchOptions, app }) => {
  // On plain http, a page that is not on localhost has neither navigator.gpu nor its classes. The name is the test's server.
  const args = ['--disable-gpu', '--no-proxy-server', '--host-resolver-rules=MAP classroom.test 127.0.0.1'];
  const browser = await playwright.chromium.launch({ ...launchOptions, args });
  const page = await browser.newPage({ baseURL: `http://classroom.test:${new URL(app).port}/` });
  const pictures = `view: ({ y }, { gpu }) => [
    view.heatmap(gpu.array(y.map((_, i) => i)), { shape: [10, 10], label: 'Index' }),
    view.series({ y: gpu.array(y) }, { caption: 'The doubles.' }),
  ],`;
  await page.goto(linkTo(doubling(pictures)));
  expect(await page.evaluate(() => 'GPUBuffer' in globalThis)).toBe(false);
  await expect(alerts(page)).toContainText(/Kernels run on the simulator here.*https address/);
  await append(page, "console.log('edited');");
  await runInPage(page);
  await expect(button(page, 'Simulator')).toBeVisible();
  await expect(cells(page, 'Summary', 'length')).toHaveText(['100', '100']);
  await expect(cells(page, 'Variants', 'gpu').nth(1)).toHaveText('–');

  await test.step('pictures are drawn, and can be read', async () => {
    await expect(page.getByText('The doubles.', { exact: true })).toBeVisible();
    await page.getByRole('application', { name: 'The picture' }).hover();
    await expect(page.getByRole('tooltip')).toContainText(/Index\s*\d\d/);
  });

  await test.step('a mistake in WGSL is found on its line', async () => {
    await button(page.getByRole('list', { name: 'Open files' }), 'twice.wgsl').click();
    await append(page, '@compute @workgroup_size(1) fn other() { y[0] = nothing; }');
    await expect(page.locator('.squiggly-error')).not.toHaveCount(0);
    await button(page, 'Run').click();
    await finished(page, 'Error');
    await showTab(page, 'Result');
    await expect(page.getByRole('list', { name: 'Problems' })).toContainText(/twice\.wgsl:7.*nothing/);
  });
  await browser.close();
});

test("a run on WebGPU fetches none of the simulator's code", async ({ page }) => {
  const chunks = [];
  page.on('request', (request) => /worker-(simulator|program|check)/.test(request.url()) && chunks.push(request.url()));
  await page.goto(linkTo(doubling()));
  await runInPage(page);
  expect(chunks).toEqual([]);
  await page.getByText('Run options').click();
  await page.getByLabel('Run on').selectOption('Simulator');
  await runInPage(page);
  await expect(button(page, 'Simulator')).toBeVisible();
  expect(chunks).not.toEqual([]);
});
