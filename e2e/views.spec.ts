import AxeBuilder from '@axe-core/playwright';
import { alerts, button, download, field, finished, run } from './page-driver';
import { expect, test } from './support';
import { canvas, exactly, expectUnder, find, open, readings, show, survey } from './views-driver';

const [RED, GREEN, BLUE] = [exactly(255, 0, 0), exactly(0, 255, 0), exactly(0, 0, 255)];
const [VIRIDIS_LOW, VIRIDIS_HIGH] = [exactly(0x44, 0x01, 0x54), exactly(0xfd, 0xe7, 0x25)];
const warm = (r, _, b) => r > b + 50;
const cool = (r, _, b) => b > r + 50;
const sizeOf = ({ left, right }) => right - left;

/** Shows the picture that the parameter `which` names. */
const gallery = (pictures) => `
  params: { which: param.text('') },
  view: (_, { gpu, params }) => ({ ${pictures} })[params.which]?.(gpu),`;

async function choose(page, which, verdict = 'Unchecked') {
  await field(page, 'which').fill(which);
  await field(page, 'which').blur();
  await run(page, verdict);
}

test('a heat map finds its range, reads its cells, and saves as a PNG', async ({ page }) => {
  await show(
    page,
    `view(_, { gpu }) {
      const values = [-7, 1, NaN, 1e6, 2, 3, 4, 12.5];
      const cells = gpu.array(Float32Array.from([0, 0, 0, 0, ...values].flatMap((value) => [99, value])), { type: 'vec2f', shape: [3, 4] });
      return view.heatmap({ array: cells.slice(1), offset: 1 }, {
        label: '<b>Heat</b>', unit: 'K', noData: 1e6, x: { label: 'Time', range: [100, 400] }, caption: '<i>Cells</i>',
      });
    }`,
  );
  await expect(canvas(page)).toHaveAccessibleName('<i>Cells</i> Legend: <b>Heat</b> (K) from -7 to 12.5.');
  const [low, high] = [await find(page, VIRIDIS_LOW), await find(page, VIRIDIS_HIGH)];
  await expectUnder(page, low, { Time: '100', Row: '0', '<b>Heat</b>': '-7 K' });
  await expectUnder(page, high, { Time: '400', Row: '1', '<b>Heat</b>': '12.5 K' });
  await expectUnder(page, { x: high.x, y: low.y }, { Time: '400', '<b>Heat</b>': 'no value' });
  expect(high.y).toBeGreaterThan(low.y);

  const { name, bytes } = await download(page, button(page, 'Save as PNG'));
  const shown = await canvas(page).evaluate((element) => element.toDataURL().split(',')[1]);
  expect(name).toMatch(/\.png$/);
  expect(bytes.equals(Buffer.from(shown, 'base64'))).toBe(true);
});

test('images keep their colours in every form, and mistakes are named', async ({ page }) => {
  await show(
    page,
    gallery(`
      bytes: (gpu) => view.image(gpu.array(Uint8Array.of(255, 0, 0, 0, 255, 0, 0, 0, 255), { shape: [1, 3, 3] })),
      packed: (gpu) => view.image(gpu.array(Uint32Array.of(0xffff0000, 0xff00ff00, 0xff0000ff)), { shape: [1, 3] }),
      vectors: (gpu) => view.image(gpu.array([[0, 1, 0], [1, 0, 0], [0, 0, 1]], { type: 'vec3f', shape: [1, 3] })),
      labels: () => view.image([1, 2, 0], { shape: [1, 3], palette: [0, 255, 0, 0, 0, 255, 255, 0, 0], white: 255 }),
      short: () => view.heatmap(counting(5), { shape: [2, 3] })`),
  );
  const orders = {
    bytes: [RED, GREEN, BLUE],
    packed: [BLUE, GREEN, RED],
    vectors: [GREEN, RED, BLUE],
    labels: [BLUE, RED, GREEN],
  };
  for (const [which, order] of Object.entries(orders)) {
    await choose(page, which);
    const [first, second, third] = await Promise.all(order.map((color) => find(page, color)));
    expect(
      [second.x - first.x, third.x - second.x].map((step) => Math.round(step / sizeOf(first))),
      which,
    ).toEqual([1, 1]);
  }
  await expectUnder(page, await find(page, RED), { 'Row, column': '0, 1', Label: '2' });
  await choose(page, 'short');
  await expect(alerts(page)).toContainText(/main.ts:\d+: view.heatmap: "values" has 5 values, but the picture needs 6/);
});

test('points show their own coordinates, flat, in 3D and far from zero', async ({ page }) => {
  const labelled = 'labels: Uint8Array.of(0, 1, 2, 1), palette: [1, 0, 0, 0, 1, 0, 0, 0, 1], size: 14';
  const table = 'gpu.array(Float32Array.of(0, 5, 0, 0, 1, 5, 2, 1, 2, 7, 1, 3, NaN, 6, 1, 1), { shape: [4, 4] })';
  await show(
    page,
    gallery(`
      flat: (gpu) => view.points(${table}, { ${labelled}, columns: [0, 2], names: ['a', 'b', 'c', 'd'], offset: [1000, 0, 0, 0], scale: [1, 1, 0.5, 1] }),
      solid: (gpu) => view.points(${table}, { ${labelled}, columns: [0, 1, 3] }),
      far: () => view.points({ data: Float64Array.of(1.7e9, 0, 1.7e9 + 1, 1, 1.7e9 + 2.5, 2, 1.7e9 + 1, 1), shape: [4, 2] }, { ${labelled} })`),
  );
  const red = (r, g, b) => r > 150 && g + b < 100;
  const green = (r, g, b) => g > 150 && r + b < 100;
  const blue = (r, g, b) => b > 150 && r + g < 100;
  await choose(page, 'flat');
  const [first, second, third] = [await find(page, red), await find(page, green), await find(page, blue)];
  expect((second.x - first.x) / (third.x - first.x)).toBeCloseTo(0.5, 1);
  expect((third.y - first.y) / (second.y - first.y)).toBeCloseTo(0.5, 1);
  await expectUnder(page, third, { Point: '2', a: '1,002', c: '0.5', Label: '2' });

  await choose(page, 'solid');
  await expectUnder(page, await find(page, blue), { Point: '2', 'Column 0': '2', 'Column 1': '7', 'Column 3': '3' });
  await choose(page, 'far');
  const latest = await find(page, blue);
  expect(latest.x - (await find(page, red)).x).toBeGreaterThan(100);
  await expectUnder(page, latest, { x: '1,700,000,002.5', y: '2' });
});

test('a mesh is drawn by its indirect count, and turns by mouse, touch and keyboard', async ({ page }) => {
  await show(
    page,
    `view: (_, { gpu }) => view.mesh({
      positions: gpu.array([[0, 3, 0], [2, 3, 0], [2, 3, 2], [0, 3, 2], [900, 900, 900], [NaN, 0, 0]], { type: 'vec3f' }),
      indices: gpu.array(Uint32Array.of(0, 1, 2, 0, 2, 3, 1, 2, 5, 0, 1, 4)),
      indirect: gpu.array(Uint32Array.of(9, 1, 0, 0, 0)),
    })`,
  );
  const front = await find(page, cool);
  const near = (value, within) => ({ asymmetricMatch: (text) => Math.abs(Number(text) - value) < within });
  await expectUnder(page, front, { x: near(1, 0.2), y: near(3, 0.01), z: near(1, 0.2) });
  expect(sizeOf(front)).toBeGreaterThan((await canvas(page).boundingBox()).width / 2);
  const width = () => survey(page, cool).then(sizeOf);
  const expectWidth = (factor) => expect.poll(async () => (await width()) / sizeOf(front)).toBeCloseTo(factor, 1);

  await page.mouse.wheel(0, 250);
  await expectWidth(Math.exp(-0.5));
  await run(page, 'Unchecked');
  await expectWidth(Math.exp(-0.5));
  await canvas(page).press('0');
  await expectWidth(1);

  await page.mouse.move(front.x + 170, front.y);
  await page.mouse.down();
  await page.mouse.move(front.x - 220, front.y, { steps: 3 });
  await page.mouse.up();
  await find(page, warm);
  expect((await survey(page, cool)).count).toBe(0);
  await button(page, 'Reset the camera').click();
  await expectWidth(1);

  const screen = await page.context().newCDPSession(page);
  const fingers = (gap) => [-gap, gap].map((dx, id) => ({ id, x: front.x + dx, y: front.y }));
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: fingers(100) });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchMove', touchPoints: fingers(60) });
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expectWidth(0.6);

  await canvas(page).press('Enter');
  await expect.poll(() => readings(page)).toMatchObject({ y: near(3, 0.01) });
});

test('a height field shows its layers and holes, and a click sets a parameter', async ({ page }) => {
  await show(
    page,
    `params: { vent: param.text('4,18') },
    view(_, { gpu, params }) {
      const [row, column] = params.vent.split(',').map(Number);
      const grid = (value) => gpu.array(counting(24 * 24).map((at) => value(Math.floor(at / 24), at % 24)), { shape: [24, 24] });
      const patch = (r0, c0, value) => grid((r, c) => (Math.abs(r - r0) <= 1 && Math.abs(c - c0) <= 1 ? value : 0));
      return view.heightField(grid((r, c) => (Math.abs(r - 11) < 3 && Math.abs(c - 11) < 3 ? -9999 : 100 - r)), {
        cellSize: 10, unit: 'm', noData: -9999,
        thickness: { values: patch(row, column, 2) },
        glow: { values: patch(row, column, 1250), label: 'Heat', unit: 'K', range: [1200, 1300] },
        crust: { values: patch(18, 5, 3) },
        outline: { values: patch(19, 18, 1), label: 'Seen' },
        onPick: ({ row, column }) => ({ vent: row + ',' + column }),
      });
    }`,
  );
  await expect(canvas(page)).toHaveAccessibleName(/Heat \(K\) from 1,200 to 1,300; Crust; Seen/);
  const lava = (r, g, b) => r > 200 && g < 75 && b < 20;
  const vent = await find(page, lava);
  const crust = await find(page, (r, g, b) => r < 70 && b < 70 && g < r && Math.abs(r - b) < 5);
  const outline = await find(page, (r, g, b) => r < 130 && g > 210 && b > 230);
  await expectUnder(page, vent, { 'Row, column': '4, 18', Height: '96 m', Thickness: '2 m', Heat: '1,250 K' });
  await expectUnder(page, crust, { 'Row, column': '18, 5', Height: '82 m', Crust: '3 m' });
  expect([vent.x > crust.x, vent.y < crust.y]).toEqual([true, true]);
  await expectUnder(page, outline, { 'Row, column': '19, 18' });
  await page.mouse.move((vent.x + crust.x) / 2, (vent.y + crust.y) / 2 - 8);
  await expect(page.getByRole('tooltip')).toHaveCount(0);

  await page.mouse.click(outline.x, outline.y);
  await expect(field(page, 'vent')).toHaveValue('19,18');
  await expect.poll(async () => Math.abs((await survey(page, lava)).y - outline.y)).toBeLessThan(8);
});

test('an animation pauses, steps, replays, charts its values, and outlives Stop', async ({ page }) => {
  await open(
    page,
    `async gpu(_, gpu) {
      for (let step = 0; step < 300; step++) {
        await gpu.frame(() => view.image([1, 0, 0], { shape: [1, 1, 3], caption: 'Step ' + step, fps: 5 }));
      }
      return { squares: gpu.array(Int32Array.of(-1, 4, 9)) };
    },
    view: ({ squares }) => [
      view.image([0, 0, 1], { shape: [1, 1, 3], caption: 'Done' }),
      view.series({ squares }, { x: [10, 20, 30], xLabel: 'Time', yLabel: 'Energy', caption: 'It rises.' }),
      view.histogram([1, 1, 1, 2], { caption: 'Mostly ones.' }),
    ]`,
  );
  const caption = page.locator('.view-caption');
  const speed = page.getByRole('combobox', { name: 'Speed' });
  await button(page, 'Run').click();
  await button(page, 'Pause').click();
  await expect(button(page, 'Play')).toBeVisible();
  // A reading is answered after any frame that was under way.
  await expectUnder(page, await find(page, RED), { RGB: '1, 0, 0' });
  await expect(async () => {
    const step = Number((await caption.textContent()).slice('Step '.length));
    await button(page, 'Step').click();
    await expect(caption).toHaveText(`Step ${step + 1}`, { timeout: 5000 });
  }).toPass();

  await speed.selectOption('Max');
  await button(page, 'Play').click();
  await finished(page, 'Unchecked');
  await expect(caption).toHaveText('Done');
  const [line, bars] = ['It rises.', 'Mostly ones.'].map((name) => page.getByRole('figure', { name }));
  await expect(line).toContainText(/Time.*Energy/);
  await line.locator('.recharts-line-dot').nth(1).hover({ force: true });
  await expect(line).toContainText(/Time: 20\s*squares : 4/);
  await button(page, 'Value').or(bars).first().click();
  await expect(bars.locator('.recharts-bar-rectangle path')).toHaveCount(2);
  const heights = await bars
    .locator('.recharts-bar-rectangle path')
    .evaluateAll((all) => all.map((bar) => bar.getBBox().height));
  expect(heights[0] / heights[1]).toBeCloseTo(3, 1);
  expect((await new AxeBuilder({ page }).include('.view-panel').setLegacyMode().analyze()).violations).toEqual([]);

  await speed.selectOption('1×');
  await button(page, 'Step').click();
  await expect(caption).toHaveText('Step 0');
  await button(page, 'Step').click();
  await expect(caption).toHaveText('Step 1');
  await button(page, 'Stop').click();
  await expect(caption).toHaveText('Step 1 Run again to move it.');
  await find(page, RED);
});

test('without a view, the last frame is shown even if it was skipped, and its lazy array is computed', async ({
  page,
}) => {
  await show(
    page,
    `async gpu(_, gpu) {
      const color = gpu.zeros('f32', [1, 1, 3]);
      for (let step = 1; step <= 40; step++) {
        color.write([0, step / 80, 0]);
        await gpu.frame(() => view.image(gpu.map('2 * color', { color }), { caption: 'Step ' + step, fps: 1e6 }));
      }
      return {};
    }`,
  );
  await expect(page.locator('.view-caption')).toHaveText('Step 40');
  await expectUnder(page, await find(page, GREEN), { RGB: '0, 1, 0' });
});

test('nothing is drawn during a timed repeat', async ({ page }) => {
  await open(
    page,
    `async gpu(_, gpu, { progress }) {
      if (!gpu.drawing) await new Promise(() => setInterval(() => progress(0.5, 'on the clock'.toUpperCase()), 100));
      return {};
    },
    view: () => view.image([1, 0, 0], { shape: [1, 1, 3] })`,
  );
  await button(page, 'Run').click();
  await expect(page.getByText(/ON THE CLOCK/)).toBeVisible();
  const before = await survey(page, RED);
  expect(before.count).toBeGreaterThan(0);
  await canvas(page).press('-');
  await expect(page.getByText('The picture answers when this timed repeat ends.')).toBeVisible();
  await page.waitForTimeout(1000);
  expect(await survey(page, RED)).toEqual(before);
});
