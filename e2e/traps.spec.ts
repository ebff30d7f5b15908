/** Ways in which users of WebGPU get hurt, where no test of one feature covers them. */
import { readdirSync, readFileSync } from 'node:fs';
import { alerts, append, cells, doubling, linkTo, run as runInPage, showTab } from './page-driver';
import { edited, expect, sample, test } from './support';
import { experiment, OUT, outcome, PASS } from './support/experiments';

test('long work goes in short submissions, so that no watchdog resets the GPU', async ({ run }) => {
  const counting = `async gpu(_, gpu) {
    const out = gpu.zeros('u32', 1);
    const { queue } = gpu.device;
    let submissions = 0;
    queue.submit = (commands) => (submissions++, GPUQueue.prototype.submit.call(queue, commands));
    for (let i = 0; i < DISPATCHES; i++) gpu.run(k.main, { out }, { threads: THREADS });
    await gpu.finish();
    delete queue.submit;
    return { isCut: submissions >= 4 };
  },
  expected: () => ({ isCut: true }),`;
  const kernel = `${OUT} @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) { if (id.x == 0) { out[0]++; } }`;
  for (const [dispatches, threads] of [
    [1100, 1],
    [4, 2 ** 21],
  ]) {
    const files = experiment(counting.replace('DISPATCHES', dispatches).replace('THREADS', threads), kernel);
    expect(outcome(await run(files, { repeats: 0 }))).toEqual(PASS);
  }
});

test("a sample's random input and awkward size fail kernels that 0, 1, 2, 3 would pass", async ({ run }) => {
  for (const [from, to] of [
    ['a * x[id.x]', 'a * f32(id.x)'],
    ['+= a * x[id.x]', '= x[id.x] + a * y[id.x]'],
    ['arrayLength(&x)', 'arrayLength(&x) / 4 * 4'],
  ]) {
    const report = await run(edited(sample('saxpy'), 'saxpy.wgsl', from, to), { preset: 'test', repeats: 0 });
    expect(report, to).toMatchObject({ verdict: 'fail', problems: [{ kind: 'mismatch' }] });
  }
});

test('no shipped kernel relies on compensated summation, which a compiler may cancel', () => {
  const compensates = (code) => /\b(\w+) = ([\w.]+) \+ [^;]+;[^}]*\b\1 - \2\b/.test(code);
  expect(compensates('let next = sum + term; error = (next - sum) - term;')).toBe(true);
  const shaders = readdirSync('src', { recursive: true }).filter((name) => name.endsWith('.wgsl'));
  expect(shaders.length).toBeGreaterThan(50);
  expect(shaders.filter((name) => compensates(readFileSync(`src/${name}`, 'utf8')))).toEqual([]);
});

test('a GPU that loses to the CPU is told why, with its cold run apart', async ({ page }) => {
  await page.goto(linkTo(doubling()));
  await runInPage(page);
  await showTab(page, 'Timing');
  await expect(page.getByRole('figure')).toContainText(/slower than the CPU\. \d+% of that goes to \w+/);
  await expect(cells(page, 'Times', 'Cold').last()).toHaveText(/\d/);
});

test('a browser with WebGPU but no adapter is told so, and how to get one', async ({
  playwright,
  launchOptions,
  app,
}) => {
  const browser = await playwright.chromium.launch({ ...launchOptions, args: ['--disable-gpu'] });
  const page = await browser.newPage({ baseURL: app });
  await page.goto(linkTo(doubling()));
  await expect(alerts(page)).toContainText(/found no GPU.*:\/\/settings\/system/);
  await append(page, '// edited');
  await runInPage(page);
  await browser.close();
});
