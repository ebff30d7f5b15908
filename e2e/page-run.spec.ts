import { SHELL_BUDGET_BYTES, shellBytes } from '../bench/rows/page';
import {
  alerts,
  button,
  cells,
  code,
  doubling,
  expectAccessible,
  field,
  finished,
  KERNEL,
  linkTo,
  openFile,
  problems,
  region,
  replaceText,
  run,
  showTab,
  verdict,
} from './page-driver';
import { expect, test } from './support';

test('a first visit shows marching cubes finished, accessibly in both themes, and asks nothing of other hosts', async ({
  page,
  baseURL,
}) => {
  const elsewhere = [];
  page.on(
    'request',
    (request) => /^http/.test(request.url()) && !request.url().startsWith(baseURL) && elsewhere.push(request.url()),
  );
  await page.goto('./');
  await finished(page, 'Pass');
  await expect(field(page, 'Project name')).toHaveValue(/marching cubes/i);
  await expect(region(page, 'Picture').locator('canvas').first()).toBeVisible();
  await expect(page.getByRole('img', { name: /Compute \d/ }).last()).toBeInViewport();
  await expect(code(page)).toContainText('@group');
  await expectAccessible(page);

  await button(page, 'Use the dark theme').click();
  await showTab(page, 'Timing');
  await expect(page.getByRole('table', { name: 'Phases' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Share').click();
  await expectAccessible(page);
  expect(elsewhere).toEqual([]);
});

test('parameters, presets, seed and variants decide the run', async ({ page }) => {
  const fields = `presets: { tiny: { n: 7 } },
    gpu: { first: ({ x }) => ({ y: x.map((v) => v + v) }), second: ({ x }) => ({ y: x.map((v) => v << 1) }) },`;
  await page.goto(linkTo(doubling(fields)));
  await run(page);
  await expect(region(page, 'Picture')).toHaveCount(0);
  await expect(cells(page, 'Summary', 'length')).toHaveText(['100', '100', '100']);

  await field(page, 'n').fill('5000');
  await page.keyboard.press('Enter');
  await expect(alerts(page)).toHaveText('The most is 1000.');
  await field(page, 'n').fill('abc');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(region(page, 'Notices')).toContainText('Nothing was run, because n cannot be "abc"');
  await field(page, 'n').fill('1.5');
  await button(page, 'Run').click();
  await expect(region(page, 'Notices')).toContainText('n cannot be "1.5"');
  await expect(field(page, 'n')).toBeFocused();
  await field(page, 'n').fill('33');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(cells(page, 'Summary', 'length')).toHaveText(['33', '33', '33']);
  await finished(page, 'Pass');

  await page.getByLabel('Preset').selectOption('tiny');
  await expect(field(page, 'n')).toHaveValue('7');
  await expect(verdict(page)).toContainText('before your changes');
  await page.getByText('Run options').click();
  await page.getByRole('checkbox', { name: 'first' }).uncheck();
  await run(page);
  await expect(cells(page, 'Summary', 'length')).toHaveText(['7', '7']);

  const sum = await cells(page, 'Summary', 'sum').first().innerText();
  await field(page, 'Seed').fill('99');
  await field(page, 'Repeats').fill('3');
  await run(page);
  await expect(cells(page, 'Summary', 'sum').first()).not.toHaveText(sum);
  await showTab(page, 'Timing');
  await expect(cells(page, 'Times', 'Repeats').last()).toHaveText('3');
});

test('a wrong result, a bad index and an endless kernel are each explained, and mending them passes', async ({
  page,
}) => {
  await page.goto(linkTo(doubling('', KERNEL.replace('*= 2u', '*= 3u')), { loopBudget: 1000 }));
  await run(page, 'Fail');
  await expect(problems(page).getByRole('table')).toContainText(/Wrong in y: \d+ of 100\. Tolerance: exact/);
  const [at, expected, actual] = await problems(page)
    .getByRole('row', { name: /First/ })
    .getByRole('cell')
    .allInnerTexts();
  expect([at, Number(actual)]).toEqual(['y[0]', 1.5 * Number(expected)]);
  await expect(page.locator('.speedup')).toHaveCount(0);
  await expectAccessible(page);

  await openFile(page, 'twice.wgsl');
  await replaceText(page, KERNEL.replace('id.x < arrayLength(&y)', 'true'));
  await openFile(page, 'main.ts');
  await run(page, 'Fail');
  await expect(problems(page)).toContainText('Index out of range');
  await button(problems(page), 'twice.wgsl:5').click();
  await expect(page.locator('.active-line-number')).toHaveText('5');
  await expect(code(page)).toContainText('fn twice');
  await expect(page.locator('.squiggly-error')).not.toHaveCount(0);

  await replaceText(page, KERNEL.replace('y[id.x] *= 2u;', 'while (y[id.x] < 5000u) { y[id.x] *= 1u; }'));
  await run(page, 'Fail');
  await expect(problems(page)).toContainText(/Endless loop.*twice.wgsl:5.*1,?000/);

  await replaceText(page, KERNEL);
  await page.keyboard.press('ControlOrMeta+Enter');
  await finished(page, 'Pass');
  await expect(page.locator('.squiggly-error')).toHaveCount(0);
});

test('mistakes in what the controls are made from leave the page standing', async ({ page }) => {
  await page.goto(linkTo(doubling('params: { n: param.choice([32, 64], { default: 64 }) },')));
  await run(page, 'Error');
  await expect(problems(page)).toContainText('as in param.choice(64, [32, 64, 128])');
  await replaceText(page, doubling('data: { points: {} },')['main.ts']);
  await run(page);
  await expect(region(page, 'Data')).toContainText('points');
});

test('Stop ends an endless loop, and a slow reference shows progress and can be skipped', async ({ page }) => {
  await page.goto(
    linkTo(doubling(`cpu(_, { progress }) { console.log('started', 1 + 1); for (;;) progress(0.25); },`)),
  );
  await button(page, 'Run').click();
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuenow', '25');
  await showTab(page, 'Console');
  await expect(page.getByRole('tabpanel')).toContainText(/started 2.*main.ts:14/);
  await button(page, 'Stop').click();
  await finished(page, 'Stopped');

  await button(page, 'Run').click();
  await button(page, 'Skip the reference').click();
  await finished(page, 'Unchecked');
});

test('after a run that never finished, a visit starts nothing until Run', async ({ page }) => {
  await page.goto('./#sample=saxpy');
  await expect(field(page, 'n')).toBeVisible();
  await page.goto(linkTo(doubling('input() { for (;;); },')));
  await expect(field(page, 'Project name')).toHaveValue('Doubling');
  await button(page, 'Run').click();
  await expect(page.getByRole('progressbar')).toHaveAttribute('aria-valuetext', /input/);

  await page.goto('./');
  await expect(alerts(page)).toContainText('The last run did not finish');
  await expect(field(page, 'Project name')).toHaveValue('SAXPY');
  await expect(page.locator('iframe')).toHaveCount(0);
  await run(page);
});

test('after a lost device nothing runs by itself, and Run works again', async ({ page }) => {
  const fields = `params: { n: param.int(64), lose: param.bool(true, { role: 'live' }) },
    async gpu({ x }, gpu, { params }) {
      if (params.lose) gpu.device.destroy();
      return { y: await gpu.array(x.map((v) => 2 * v)).read() };
    },`;
  await page.goto(linkTo(doubling(fields)));
  await run(page, 'Error');
  await expect(problems(page)).toContainText('GPU lost');
  await page.getByRole('checkbox', { name: 'lose' }).uncheck();
  await finished(page, /Error.*before your changes/);
  await run(page);
});

test('dragging a live parameter redraws unchecked, and letting go checks again', async ({ page }) => {
  const fields = `params: { n: param.int(64), gain: param.int(1, { min: 1, max: 9, role: 'live' }) },
    view: ({ y }, { params }) => view.heatmap(y, { shape: [8, 8], caption: 'gain ' + params.gain }),`;
  await page.goto(linkTo(doubling(fields)));
  await run(page);
  await expect(region(page, 'Picture')).toContainText('gain 1');

  const { x, y, width, height } = await page.getByRole('slider', { name: 'gain slider' }).boundingBox();
  await page.mouse.move(x + 5, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + width, y + height / 2, { steps: 4 });
  await expect(region(page, 'Picture')).toContainText('gain 9');
  await expect(verdict(page)).toHaveText('Unchecked');
  await expect(page.getByRole('tabpanel')).toHaveText(/^The picture is ahead of the last check/);
  await page.mouse.up();
  await finished(page, 'Pass');
});

test('the GPU keeps a readable bar beside a far slower CPU', async ({ page }) => {
  const slow =
    'cpu({ x }) { for (const end = Date.now() + 1000; Date.now() < end; ); return { y: x.map((v) => 2 * v) }; },';
  await page.goto(linkTo(doubling(slow)));
  await run(page);
  await showTab(page, 'Timing');
  await expect(page.locator('.bar-break')).toHaveCount(1);
  await expect(page.getByRole('figure')).toContainText(/Time \((ms|µs)\).*faster than the CPU.*adapter is software/);
  const widths = await page
    .locator('.recharts-rectangle')
    .evaluateAll((bars) => bars.map((bar) => Number(bar.getAttribute('width'))));
  const cpu = widths.pop();
  expect(widths.reduce((a, b) => a + b)).toBeGreaterThan(cpu / 2);

  await button(page, 'Software adapter').click();
  await expect(page.getByRole('dialog')).toContainText('say nothing about a real GPU');
});

test('a setting that edited code no longer declares is dropped', async ({ page }) => {
  await page.goto(linkTo(doubling(), { params: { gone: 1, n: 5 }, variants: ['gone'] }));
  await run(page);
  await expect(cells(page, 'Summary', 'length')).toHaveText(['5', '5']);
});

test('a phone shows one pane at a time, without scrolling sideways', async ({ page }) => {
  await page.setViewportSize({ width: 375, height: 740 });
  await page.goto(linkTo(doubling('', KERNEL.replace('2u', 'two'))));
  await run(page, 'Error');
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  await expectAccessible(page);
  await button(problems(page), 'twice.wgsl:5').click();
  await expect(code(page)).toContainText('fn twice');
});

test('the shell is within its size budget', () => {
  expect(shellBytes()).toBeGreaterThan(0);
  expect(shellBytes()).toBeLessThan(SHELL_BUDGET_BYTES);
});

test('a field keeps its focus when a picture appears', async ({ page }) => {
  await page.goto(linkTo(doubling('view: ({ y }) => (y.length > 100 ? view.histogram(y) : undefined),')));
  await run(page);
  await field(page, 'n').fill('101');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(region(page, 'Picture')).toBeVisible();
  await expect(field(page, 'n')).toBeFocused();
});
