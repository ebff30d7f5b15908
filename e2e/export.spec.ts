import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import { button, cells, download, drop, field, linkTo, region, run, showTab } from './page-driver';
import { expect, kernelpad, test } from './support';
import { staticHost, under } from './support/static-host';

const FILES = {
  'main.ts': `import { experiment, param, readText } from 'kernelpad';
import { scale } from './scale.wgsl';

export default experiment({
  params: { n: param.int(5, { min: 1, max: 1000 }) },
  data: { factor: { help: 'A number' } },
  input: ({ params, random, data }) => ({ x: random.u32(params.n, 1000), by: Number(readText(data.factor[0])) }),
  cpu: ({ x, by }) => ({ y: x.map((value) => value * by) }),
  async gpu({ x, by }, gpu) {
    const y = gpu.array(x);
    gpu.run(scale, { y, by }, { threads: x.length });
    return { y: await y.read() };
  },
  summary: ({ y }, { input }) => ({ length: y.length, by: input.by, note: '<img src="https://example.org/a.png">' }),
});
`,
  'scale.wgsl': `import package::lib::maths::times;
override SIZE = 4u;
@group(0) @binding(0) var<storage, read_write> y: array<u32>;
@group(1) @binding(2) var<uniform> by: u32;

// Neither \`quotes\` nor \${this} end the text.
@compute @workgroup_size(SIZE)
fn scale(@builtin(global_invocation_id) id: vec3u) {
  if (id.x == 0u) { printf("by %u", by); }
  if (id.x < arrayLength(&y)) { y[id.x] = times(y[id.x], by); }
}
`,
  'lib/maths.wgsl': 'fn times(a: u32, b: u32) -> u32 {\n  assert(b > 0u);\n  return a * b;\n}\n',
};

/** What a user adds to the Vite project: the same kernel on their own device, with the library and without. */
const OWN_CODE = `import type { u32 } from 'kernelpad';
import { createGpu } from 'kernelpad/gpu';
import { scale } from './experiment/scale.wgsl';
import { encodeScale } from './final';

const device = await (await navigator.gpu.requestAdapter())!.requestDevice();
const gpu = createGpu(device);
const y = gpu.array(Uint32Array.from({ length: 11 }, (_, i) => i));
gpu.run(scale, { y, by: 2 }, { threads: y.length });
gpu.flush();

const by = device.createBuffer({ size: 4, usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST });
device.queue.writeBuffer(by, 0, Uint32Array.of(5));
const encoder = device.createCommandEncoder();
encodeScale(device, encoder, { y: { buffer: y.buffer, size: y.byteLength }, by }, { threads: 11, constants: { SIZE: 2 } });
device.queue.submit([encoder.finish()]);
const next = gpu.map((value: u32) => { 'use gpu'; return value + 1; }, { value: y });
document.body.dataset.own = (await next.read()).join();

export function mistakes() {
  // @ts-expect-error
  gpu.run(scale, { y }, { threads: 1 });
  // @ts-expect-error
  encodeScale(device, encoder, { by }, { threads: 1 });
}
`;

test('every export works away from the playground', async ({ page, context }) => {
  const away = mkdtempSync(join(tmpdir(), 'kernelpad-'));
  const host = await staticHost(under('site/', join(away, 'Scaled-vite/dist')));
  const data = [{ slot: 'factor', name: 'größe.txt', bytes: Buffer.from('3') }];
  const made = {};
  try {
    await page.goto(linkTo(FILES, { name: 'Scaled', params: { n: 37 }, seed: 4, data }));
    await run(page);
    await showTab(page, 'Sweep');
    await field(page, 'First axis values').fill('8, 16');
    await button(page, 'Start sweep').click();
    await expect(page.getByRole('figure').first()).toBeVisible();
    await expect(button(page, 'Stop').first()).toBeDisabled();
    await button(page, 'Share').click();
    await button(page, 'Export').click();
    for (const name of ['Plain files', 'Vite project', 'Final WGSL', 'HTML report']) {
      const file = await download(page, page.getByRole('button', { name }));
      made[name] = { ...file, path: join(away, file.name) };
      writeFileSync(made[name].path, file.bytes);
    }
    await page.keyboard.press('Escape');

    await test.step('the zip imports again, and the command runs it, with its data and settings', async () => {
      await drop(page, { 'Scaled (1).zip': made['Plain files'].bytes });
      await expect(page).toHaveURL(/#saved=/);
      await expect(region(page, 'Data')).toContainText('größe.txt');
      await run(page);
      await showTab(page, 'Result');
      await expect(cells(page, 'Summary', 'length').first()).toHaveText('37');
      const report = JSON.parse((await kernelpad('run', made['Plain files'].path, '--json', '--software')).stdout);
      expect(report).toMatchObject({ verdict: 'pass', seed: 4, params: { n: 37 } });
      expect(report.variants[1].summary.by).toBe(3);
    });

    await test.step('the report has its charts, and requests nothing', async () => {
      const requests = [];
      context.on('request', (request) => requests.push(request.url()));
      const address = pathToFileURL(made['HTML report'].path).href;
      await page.goto(address);
      await expect(page.getByRole('heading', { level: 1 })).toHaveText('Scaled Pass');
      await expect(cells(page, 'Summary', 'note').first()).toContainText('<img src=');
      await expect(page.getByRole('figure')).toHaveCount(3);
      for (const figure of await page.getByRole('figure').all())
        await expect(figure.locator('svg').first()).toContainText(/time/i);
      const bar = page.getByRole('figure', { name: 'Timing' }).locator('.recharts-rectangle[name=Compute]');
      await expect(bar).toHaveCSS('fill', 'rgb(0, 158, 115)');
      await expect(page.locator('script, button')).toHaveCount(0);
      expect(requests).toEqual([address]);
    });

    await test.step('the Vite project builds, checks and runs, with the final WGSL in it', async () => {
      for (const [path, bytes] of Object.entries({
        ...unzipSync(made['Vite project'].bytes),
        ...unzipSync(made['Final WGSL'].bytes),
      })) {
        mkdirSync(dirname(join(away, path)), { recursive: true });
        writeFileSync(join(away, path), bytes);
      }
      const read = (path) => readFileSync(join(away, path), 'utf8');
      expect(read('Scaled-wgsl/scale.wgsl')).not.toMatch(/import|printf|assert|kp_/);
      expect(read('Scaled-wgsl/scale.ts')).not.toMatch(/\bimport\b/);

      const cwd = join(away, 'Scaled-vite');
      writeFileSync(join(cwd, 'final.ts'), read('Scaled-wgsl/scale.ts'));
      writeFileSync(join(cwd, 'own.ts'), OWN_CODE);
      writeFileSync(join(cwd, 'index.ts'), `import './own';\n${read('Scaled-vite/index.ts')}`);
      // What npm install does, without a network.
      const { dependencies, devDependencies } = JSON.parse(read('Scaled-vite/package.json'));
      expect(dependencies).toEqual({ kernelpad: 'file:vendor/kernelpad' });
      mkdirSync(join(cwd, 'node_modules/@webgpu'), { recursive: true });
      symlinkSync(join(cwd, 'vendor/kernelpad'), join(cwd, 'node_modules/kernelpad'), 'junction');
      for (const name of Object.keys(devDependencies)) {
        symlinkSync(resolve('node_modules', name), join(cwd, 'node_modules', name), 'junction');
      }
      for (const command of [['vite/bin/vite.js', 'build', '-l', 'warn'], ['typescript/bin/tsc']]) {
        execFileSync(process.execPath, [`node_modules/${command[0]}`, ...command.slice(1)], { cwd, stdio: 'inherit' });
      }

      await page.goto(`${host.url}site/`);
      await expect(page.locator('body')).toHaveAttribute('data-own', '1,11,21,31,41,51,61,71,81,91,101');
      await expect(page.getByRole('status')).toContainText('Verdict: pass');
      await expect(page.getByRole('row').last()).toContainText('length: 37, by: 3');
    });
  } finally {
    host.close();
    rmSync(away, { recursive: true });
  }
});
