import {
  button,
  cells,
  code,
  expectAccessible,
  field,
  finished,
  linkTo,
  openFile,
  replaceText,
  showTab,
} from './page-driver';
import { expect, test } from './support';
import { experiment, OUT } from './support/experiments';

const WGSL = `struct Body { at: vec3f, hits: atomic<i32>, turn: mat2x2f }
struct Settings { gain: f32, shift: vec2i }
@group(0) @binding(0) var<storage, read_write> grid: array<f32>;
@group(0) @binding(1) var<storage, read_write> bodies: array<Body>;
@group(0) @binding(2) var<uniform> settings: Settings;
@group(0) @binding(3) var image: texture_storage_2d<rgba8unorm, write>;
@compute @workgroup_size(64) fn fill(@builtin(global_invocation_id) id: vec3u) {
  if (id.x < arrayLength(&grid)) { grid[id.x] = f32(id.x) + select(0.0, 900.5, id.x == 70 || id.x == 150000); }
  if (id.x % 100000 == 7) { printf("cell %u", id.x); }
}
@compute @workgroup_size(1) fn hit() {
  atomicSub(&bodies[1].hits, 1); bodies[1].at.z = settings.gain; textureStore(image, vec2(2, 1), vec4f(0, 1, 0, 0));
}`;

const FILES = experiment(
  `cpu: () => ({ flat: Float32Array.from({ length: 200000 }, (_, i) => i * 1.00001) }),
  async gpu(_, gpu) {
    const grid = gpu.zeros('f32', [400, 500]);
    gpu.run(k.fill, { grid }, { threads: 200000 });
    const bindings = { bodies: gpu.zeros(k.Body, 3), image: gpu.texture({ size: [4, 2], format: 'rgba8unorm' }) };
    for (const gain of [0.1, 0.2]) gpu.run(k.hit, { ...bindings, settings: { gain, shift: [-1, 2] } }, { threads: 1 });
    return { flat: await grid.read() };
  },`,
  WGSL,
);

for (const simulator of [false, true]) {
  test(`a dispatch that fails shows its buffer from before${simulator ? ', on the simulator' : ''}`, async ({
    run,
    session,
  }) => {
    const files = experiment(
      `gpu(_, gpu) { const out = gpu.array(Uint32Array.of(5, 6));
        for (const threads of [1, 3]) gpu.run(k.main, { out }, { threads }); },`,
      `${OUT} @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) { out[id.x]++; }`,
    );
    await run(files, { simulator });
    const ask = async (dispatch, ...question) =>
      (await session.inspect('askBinding', { variant: 'gpu', dispatch, binding: 'out' }, question)).value;
    expect(await ask(0, 'at', 0)).toEqual({ name: 'out[0]', text: '6', other: '5', isMarked: true });
    expect(await ask(1, 'at', 0)).toMatchObject({ text: '6', isMarked: false });
    expect((await ask(1, 'info')).note).toMatch(/^Shown before the dispatch.*index 2 of out/);
  });
}

test('the inspector shows outputs, buffers and textures, and the console filters printf', async ({ page }) => {
  await page.goto(linkTo(FILES));
  await button(page, 'Run').click();
  await finished(page, 'Fail');
  const cursor = page.getByRole('status', { name: 'At the cursor' });
  const show = (label) => page.getByRole('combobox', { name: 'Buffer' }).selectOption({ label });
  const enter = async (name, text) => {
    await field(page, name).fill(text);
    await field(page, name).press('Enter');
  };

  await test.step("a mismatch card leads to the values, marked by the judge's tolerance", async () => {
    await button(page, 'Inspect flat').click();
    await expect(cursor).toHaveText('flat[70] = 970.5, reference 70.0007');
    await expect(page.getByText('2 mismatches')).toBeVisible();
    await expect(page.locator('td[data-marked="true"]')).toHaveText(['970.5']);
    await button(page, 'Next mismatch').click();
    await expect(cells(page, 'Values', '150000')).toHaveText(['150900.5', '150001.5']);
    await expectAccessible(page);
  });

  await test.step('it scrolls row by row and to the end, past the height of an element', async () => {
    const rows = page.getByRole('table', { name: 'Values' }).getByRole('rowheader');
    const top = Number(await rows.first().textContent());
    await rows.first().hover();
    await page.mouse.wheel(0, 60);
    await expect(rows.first()).toHaveText(String(top + 3));
    await page.locator('.sheet-grid').evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
    await expect(rows.last()).toHaveText('199999');
  });

  await test.step('a buffer has the shape of its array, in the table and the heat map', async () => {
    await show('Bindings…');
    await enter('Go to index', '300, 1');
    await expect(cursor).toHaveText('grid[300, 1] = 150001, was 0');
    await button(page, 'Heat map').click();
    await page.getByRole('img', { name: 'Heat map' }).click({ position: { x: 0, y: 0 } });
    await expect(cursor).toHaveText('grid[0, 0] = 0');
    await button(page, 'Table').click();
  });

  await test.step('structs, uniforms and textures are typed, after any dispatch', async () => {
    await enter('Dispatch', '2');
    await expect(page.getByText('2 changes')).toBeVisible();
    await button(page, 'Next change').click();
    await expect(cursor).toHaveText('bodies[1].at.z = 0.2, was 0.1');
    await button(page, 'Next change').click();
    await expect(cursor).toHaveText('bodies[1].hits = -2, was -1');
    await show('settings');
    await expect(cells(page, 'Values', 'shift.x')).toHaveText('-1');
    await show('image');
    await button(page, 'Previous dispatch').click();
    await expect(page.getByText('1 change')).toBeVisible();
    await button(page, 'Next change').click();
    await expect(cursor).toHaveText('image[1, 2].g = 255, was 0');
  });

  await test.step('the console', async () => {
    await showTab(page, 'Console');
    const lines = page.locator('.console li');
    await expect(lines).toHaveText(['(7, 0, 0)cell 7k.wgsl:9', '(100007, 0, 0)cell 100007k.wgsl:9']);
    await enter('printf of invocation', '100007');
    await expect(lines).toHaveText(['(100007, 0, 0)cell 100007k.wgsl:9']);
  });

  await test.step('the editor takes printf, and marks a mistake in it at its column', async () => {
    await openFile(page, 'k.wgsl');
    for (const value of ['oops', '1.5']) {
      await replaceText(page, `fn f() { printf("é %d", 1); printf("%u", ${value}); }`);
      await expect(page.locator('.squiggly-error')).toHaveCount(1);
      await expect(async () => {
        await page.keyboard.press('F8');
        await expect(page.locator('.marker-widget')).toContainText(value, { timeout: 500 });
      }).toPass();
      await page.keyboard.insertText('HERE');
      await expect(code(page)).toContainText(`, HERE${value}`);
      await page.keyboard.press('Escape');
    }
  });
});
