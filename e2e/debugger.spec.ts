import { append, button, code, expectAccessible, field, finished, linkTo, region, run, showTab } from './page-driver';
import { expect, test } from './support';
import { experiment, OUT, outcome, PASS, variant } from './support/experiments';
import { prefixSum } from './support/races';

const transpose = (width, fields = '') =>
  experiment(
    `cpu: () => ({ out: Uint32Array.from({ length: 1024 }, (_, i) => 32 * (i % 32) + (i >> 5)) }),
    gpu(_, gpu) {
      const [x, out] = [gpu.array(Uint32Array.from({ length: 1024 }, (_, i) => i)), gpu.zeros('u32', 1024)];
      gpu.run(k.naive, { x, out }, { workgroups: 32 });
      gpu.run(k.tiled, { x, out }, { workgroups: 1 });
      return { out };
    }, ${fields}`,
    `${OUT}
@group(0) @binding(1) var<storage> x: array<u32>;
var<workgroup> tile: array<array<u32, ${width}>, 32>;
@compute @workgroup_size(32)
fn naive(@builtin(workgroup_id) row: vec3u, @builtin(local_invocation_index) i: u32) {
  out[32 * i + row.x] = x[32 * row.x + i];
}
@compute @workgroup_size(32, 4)
fn tiled(@builtin(local_invocation_id) at: vec3u) {
  for (var y = at.y; y < 32; y += 4) { tile[y][at.x] = x[32 * y + at.x]; }
  workgroupBarrier();
  for (var y = at.y; y < 32; y += 4) { out[32 * y + at.x] = tile[at.x][y]; }
}`,
  );

test('a run holds the access model when it is asked for, with or without a GPU', async ({ run }) => {
  expect(variant(await run(transpose(32))).access).toBeUndefined();
  const report = await run(transpose(32, 'modelAccess: true'));
  expect(outcome(report)).toEqual(PASS);
  const { access } = variant(report);
  expect(access).toMatchObject({
    complete: true,
    kernels: [
      { name: 'naive', totals: { segments: 32 * 36, fewestSegments: 32 * 8, passes: 0 } },
      { name: 'tiled', totals: { segments: 256, fewestSegments: 256, bankConflicts: 32 * 31, activeShare: 1 } },
    ],
  });
  const simulated = { modelAccess: true, simulator: true };
  expect(variant(await run(transpose(32), simulated)).access).toEqual(access);
  expect(variant(await run(transpose(33), simulated)).access.kernels[1].totals.bankConflicts).toBe(0);
});

const failing = experiment(
  `gpu(_, gpu) { const out = gpu.zeros('u32', 4); for (let i = 0; i < 20; i++) gpu.run(k.main, { out }, { threads: 4 }); }`,
  `${OUT}
@compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u) {
  let before = out[id.x];
  assert(before < 39);
  out[id.x] += id.x;
}`,
);

test('the dispatch of a fault is found, with or without a GPU', async ({ run, session }) => {
  for (const simulator of [false, true]) {
    await run(failing, { simulator });
    expect(await session.inspect('findFaultyDispatch', 'gpu')).toEqual({ value: 13 });
  }
});

const status = (page) => page.getByRole('status', { name: 'Debugger status' });
const stack = (page) => region(page, 'Call stack');

async function open(page, files, verdict) {
  await page.goto(linkTo(files));
  await run(page, verdict);
  await showTab(page, 'Inspect');
}

/** Left of a line's number. */
async function pointAtMargin(page, line) {
  const number = await page.locator('.line-numbers').getByText(`${line}`, { exact: true }).boundingBox();
  await page.mouse.move(number.x - 10, number.y + 10);
}

test('a kernel is stepped through in the page', async ({ page }) => {
  await open(page, prefixSum({ fields: 'checkRaces: true' }), 'Fail');

  await test.step('a race leads to its invocation and line', async () => {
    await button(page, 'Races').click();
    await button(page.locator('.race-party').filter({ hasText: 'reads' }).first(), 'Debug this invocation').click();
    await expect(stack(page)).toContainText('k.wgsl:9');
    await expect(field(page, 'Invocation')).toHaveValue('1, 0, 0');
    await expect(page.locator('.line-paused')).toBeVisible();
  });

  await test.step('a breakpoint, the keys, and a variable in every lane', async () => {
    await pointAtMargin(page, 11);
    await page.mouse.down();
    await page.mouse.up();
    await page.keyboard.press('F5');
    await expect(stack(page)).toContainText('k.wgsl:11');
    await button(region(page, 'Locals'), 'before').click();
    await expect(region(page, 'Across the workgroup').getByRole('button')).toHaveText(['0', '1', '1', '1']);
    await page.keyboard.press('F10');
    await expect(region(page, 'Workgroup')).toContainText('sums [1, 2, 2, 2]');
    await button(page, '(3, 0, 0) is here: 1').click();
    await expect(region(page, 'Locals')).toContainText('i 3');
    await expectAccessible(page);
  });

  await test.step('an edit ends the session and moves the breakpoint, and a start runs the new code', async () => {
    await code(page).getByText('workgroupBarrier').first().click();
    await page.keyboard.press('End');
    await page.keyboard.insertText('\n\n');
    await expect(page.getByText('The session ended, because the code was edited.')).toBeVisible();
    await expect(page.locator('.line-paused')).toHaveCount(0);
    await page.keyboard.press('F5');
    await expect(stack(page)).toContainText('k.wgsl:13');
    await page.keyboard.press('F5');
    await page.keyboard.press('F5');
    await expect(status(page)).toHaveText('Ended in dispatch 0');
  });

  await test.step('a failed assert leads to its dispatch', async () => {
    await page.goto('about:blank');
    await page.goto(linkTo(failing));
    await run(page, 'Fail');
    await button(page, 'Debug this invocation').click();
    await expect(status(page)).toHaveText('Failed in dispatch 13');
    await expect(region(page, 'Locals')).toContainText('before 39');
    await finished(page, 'Fail');
  });
});

test('access patterns are shown in a table, a picture and the margin', async ({ page }) => {
  await open(page, transpose(32), 'Pass');
  await button(page, 'Access').click();
  const table = page.getByRole('table', { name: 'Access patterns' });
  await expect(table.getByRole('row').filter({ hasText: 'out[' })).toContainText('32 segments, 8.00×');
  await expect(page.getByRole('img', { name: 'This warp touches 32 segments, and the fewest is 4.' })).toBeVisible();
  await button(page, 'Next dispatch').click();
  await expect(page.getByRole('img', { name: 'The busiest bank serves 32 words, and the fewest is 1.' })).toBeVisible();
  await button(table, '12').first().click();
  await expect(page.locator('.gutter-poor')).toHaveCount(1);
  await pointAtMargin(page, 12);
  await expect(page.getByText('Banks conflict. Passes: 32, where 1 would do.')).toHaveCount(2);
  await expectAccessible(page);
  await table.hover();
  await append(page, ' ');
  await expect(page.locator('.gutter-poor')).toHaveCount(0);
});
