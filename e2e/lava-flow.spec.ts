import { readEsriGrid } from '../src/data';
import { etnaFiles, FLAT, gridText, INCLINE, SCENARIO, textFile } from '../test/lava-flow/fixtures';
import { button, field, linkTo, verdict } from './page-driver';
import { DATA, edited, expect, sample, test } from './support';

const files = sample('lava-flow');
const tuned = { preset: 'test', variants: ['tuned'] };
const variant = (report, name) => report.variants.find((candidate) => candidate.name === name);

function expectPass(report) {
  expect(report.problems).toEqual([]);
  expect(report.verdict).toBe('pass');
}

test('both variants follow a scenario until all its lava has set or left, within the default limits', async ({
  run,
  session,
}) => {
  const report = await run(files, {
    preset: 'test',
    params: { hours: 100, cooling: 1000 },
    data: SCENARIO,
    defaultLimits: true,
    without: ['timestamp-query'],
  });
  expectPass(report);
  const expected = variant(report, 'reference').summary;
  expect(expected.seconds).toBeLessThan(3600);
  expect(expected.lost).toBeGreaterThan(10);
  for (const name of ['textbook', 'tuned']) {
    const { steps, invaded, fitness } = expected;
    expect(variant(report, name)).toMatchObject({
      note: expect.stringMatching(/^All \d+ steps agree/),
      summary: { steps, invaded, fitness },
    });
  }

  const { data, ...place } = readEsriGrid({ name: 'thickness.asc', bytes: await session.exportFile('thickness.asc') });
  expect(place).toEqual({ shape: [13, 11], west: 500_000, south: 4_000_000, cellWidth: 10, cellHeight: 10 });
  expect(data[9 * 11 + 4]).toBeNaN();
  expect(data[5 * 11 + 3]).toBeGreaterThan(0);
  expect(100 * data.reduce((sum, height) => sum + (height || 0), 0)).toBeCloseTo(expected.emitted - expected.lost, 1);
});

for (const [name, { file, vents }, steps, seconds, invaded, maxThickness] of [
  ['flat', FLAT, 100, 373.268932, 49, 3.096391],
  ['inclined', INCLINE, 1000, 1820.660673, 229, 1.149051],
]) {
  test(`tuned gives the known flow on ${name} ground`, async ({ run }) => {
    const report = await run(files, { ...tuned, params: { vents, steps }, data: [file] });
    expectPass(report);
    const known = {
      steps,
      invaded,
      seconds: expect.closeTo(seconds, 1),
      maxThickness: expect.closeTo(maxThickness, 4),
    };
    expect(variant(report, 'tuned').summary).toMatchObject(known);
  });
}

test('the bits do not depend on the workgroups, and a saved state goes on where it stopped', async ({
  run,
  session,
}) => {
  const stateAfter = async (params, data = []) => {
    const report = await run(files, { ...tuned, params, data, skipReference: true });
    expect(report.problems).toEqual([]);
    return { name: 'state.json', bytes: await session.exportFile('state.json') };
  };
  const parse = ({ bytes }) => JSON.parse(new TextDecoder().decode(bytes));
  const whole = parse(await stateAfter({ steps: 60, workgroups: 1 }));
  expect(parse(await stateAfter({ steps: 60, workgroups: 7 }))).toEqual(whole);

  const resumed = parse(await stateAfter({ steps: 35 }, [await stateAfter({ steps: 25 })]));
  expect(resumed).toMatchObject({
    steps: 60,
    seconds: expect.closeTo(whole.seconds, 3),
    emitted: expect.closeTo(whole.emitted, 2),
  });
  expect(resumed.cells).toEqual(whole.cells.map((cell) => cell.map((value) => expect.closeTo(value, 3))));
});

for (const [process, file, from, to] of [
  ['flow', 'cells.wgsl', 'rise * inverseLength(i)', 'rise'],
  ['the yield of cool lava', 'physics.wgsl', 'world.yieldGrowth * chill', '0.9 * world.yieldGrowth * chill'],
  ['momentum', 'cells.wgsl', 'retention(old.chill) * old.momentum', 'old.momentum'],
  ['cooling', 'physics.wgsl', 'y * (1.0 / 3', 'y * (0.98 / 3'],
  ['solidification', 'cells.wgsl', 'chill < world.solidChill', 'chill < world.solidChill + 5'],
  ['the clock', 'books.wgsl', 'let dt = world.relaxation', 'let dt = 1.001 * world.relaxation'],
  ['time-keeping', 'books.wgsl', 'clock.seconds + u32(elapsed), fract(elapsed)', '0, 0'],
  ['the tile list', 'tuned.wgsl', '{ enlist(tile); }', '{}'],
]) {
  test(`a bug in ${process} fails the check`, async ({ run }) => {
    const report = await run(edited(files, file, from, to), tuned);
    expect(report).toMatchObject({ verdict: 'fail', problems: [{ kind: 'mismatch', variant: 'tuned' }] });
  });
}

test('right variants are unchecked, not wrong, when the reference ends elsewhere', async ({ run }) => {
  const elsewhere = 'expected: (input) => reference({ ...input, vents: [{ ...input.vents[0], column: 9 }] }),';
  const report = await run(edited(files, 'main.ts', '  check,', `${elsewhere} check,`), {
    params: { vents: '8,4,10', steps: 130, workgroups: 2 },
    data: [
      textFile(
        'slope.asc',
        gridText(17, 20, (row, column) => 1000 - 2 * column + Math.sin(row * column)),
      ),
    ],
    variants: ['textbook', 'tuned'],
    repeats: 0,
  });
  expect(report).toMatchObject({ verdict: 'unchecked', problems: [] });
  for (const name of ['textbook', 'tuned']) expect(variant(report, name).note).toMatch(/cannot be judged/);
});

test('a column a kilometre high is no reason to fail', async ({ run }) => {
  const header = 'xllcorner 500000\nyllcorner 4000000\ncellsize 0.5';
  const data = [
    textFile(
      'fine.asc',
      gridText(12, 12, (_, column) => 100 - column / 10, header),
    ),
  ];
  expectPass(await run(files, { ...tuned, params: { vents: '6,5,20', steps: 40 }, data }));
});

test('on the page, a long eruption shows progress, a click moves its vent, and it can be stopped', async ({ page }) => {
  await page.goto(linkTo(files, { preset: 'test', params: { hours: 1000 }, variants: ['tuned'] }));
  await button(page, 'Run').click();
  await expect(page.getByText(/Hour [\d.]+, step \d+/)).toBeVisible({ timeout: 60_000 });
  await page.getByLabel(/^The lava after/).click();
  await expect(field(page, 'Vents')).toHaveValue(/^\d+,\d+,20$/);
  await button(page, 'Stop').click();
  await expect(verdict(page)).toHaveText('Stopped');
});

test('terrain in degrees is refused', async ({ run }) => {
  const data = [
    textFile(
      'tile.asc',
      gridText(9, 9, () => 100, 'xllcorner 15\nyllcorner 37\ncellsize 0.0003'),
    ),
  ];
  expect(await run(files, { data })).toMatchObject({
    verdict: 'error',
    problems: [{ kind: 'data', message: expect.stringMatching(/degrees/) }],
  });
});

if (DATA) {
  test('the first steps of Etna 2006', async ({ run }) => {
    const report = await run(files, { ...tuned, params: { steps: 100 }, data: etnaFiles() });
    expectPass(report);
    const known = { seconds: expect.closeTo(705.091723, 2), invaded: 40, maxThickness: expect.closeTo(1.01517, 4) };
    expect(variant(report, 'tuned').summary).toMatchObject(known);
  });
}
