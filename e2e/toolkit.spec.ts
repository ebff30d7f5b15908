import { readFolder } from '../cli/folder';
import { BLOCKS } from '../test/toolkit/cases/blocks';
import { button, code, finished, linkTo, region } from './page-driver';
import { expect, test } from './support';
import { experiment, outcome, PASS, variant } from './support/experiments';

const CASES = readFolder('test/toolkit/cases');

/** Ends as skipped, so that the kernels are not compiled a second time to be timed. */
const trying = (names, lengths, prepare = '') => ({
  ...CASES,
  'main.ts': `import { createRandom, experiment } from 'kernelpad';
import { tryBlock } from './blocks';
import * as wgsl from './operators.wgsl';
export default experiment({
  async gpu(_, gpu, { skip }) {
    ${prepare}
    for (const name of ${JSON.stringify(names)}) await tryBlock(name, gpu, createRandom, wgsl, [${lengths}]);
    skip('all held');
  },
});`,
});

async function expectToHold(running) {
  const { problems, variants } = await running;
  expect(problems).toEqual([]);
  expect(variants[0].note).toContain('all held');
}

for (const name of Object.keys(BLOCKS)) {
  test(`${name} agrees with its reference at awkward lengths`, ({ run }) =>
    expectToHold(run(trying([name], [0, 1, 2, 65, 320, 321, 577, 4099]))));
}

test('the blocks agree without subgroups and at the default limits', ({ run }) =>
  expectToHold(run(trying(['filter', 'topK'], [1, 4099]), { defaultLimits: true })));

test('the scan for real GPUs agrees too', ({ run }) =>
  expectToHold(run(trying(['scan'], [7001], "Object.defineProperty(gpu, 'software', { value: false });"))));

test('a block runs past 65,535 workgroups', async ({ run }) => {
  const files = experiment(`cpu: () => new Uint32Array([2 ** 32 - 1, 5]),
    gpu(_, gpu) {
      const offsets = gpu.zeros('u32', 2 ** 24 + 3);
      offsets.write([2], 2 ** 24 + 2);
      return gpu.reduceSegments(gpu.array(new Uint32Array([7, 5])), offsets, 'min(a, b)').slice(2 ** 24);
    },`);
  expect(outcome(await run(files))).toEqual(PASS);
});

const squares = experiment(`cpu: () => ({ squares: new Float32Array([1, 4, 9]), sum: new Float32Array([28]) }),
  gpu: {
    setup: (_, gpu) => gpu.map('f32(i) + 1', {}, { shape: 3 }),
    run(x, gpu) {
      const squares = gpu.map('x * x', { x });
      return { squares, sum: gpu.sum(gpu.map('2 * squares', { squares })) };
    },
  },`);

test('lazy arrays are timed with the step that made them, and their kernels compile beforehand', async ({ run }) => {
  const report = await run(squares, { repeats: 2 });
  expect(outcome(report)).toEqual(PASS);
  const { timing, kernels } = variant(report);
  expect(timing.dispatches).toBe(2);
  expect(kernels.map(({ name }) => name).sort()).toEqual(['map_line8', 'reduce_sum_of_line9']);
  for (const { compileMs } of kernels) expect(compileMs).toBeGreaterThan(0);
});

const FAULTY = `@group(0) @binding(0) var<storage> table: array<f32>;
fn helper(i: u32) -> f32 {
  return table[i + 1u];
}
fn shifted(i: u32) -> f32 { return helper(i); }
fn endless(x: f32) -> f32 {
  var y = x;
  while (y < 1) { y *= 2; }
  return y;
}`;

for (const [call, kind, file, line] of [
  ["gpu.map('x + missing', { x })", 'compile', 'main.ts', 6],
  ["gpu.map('x + i', { x })", 'compile', 'main.ts', 6],
  ["gpu.map('x[i + 1]', { x })", 'out-of-bounds', 'main.ts', 6],
  ['gpu.map(k.shifted, { table: x })', 'out-of-bounds', 'k.wgsl', 3],
  ['gpu.map(k.endless, { x })', 'endless-loop', 'k.wgsl', 8],
]) {
  test(`${call} is blamed on its own line, though it runs in a later block`, async ({ run }) => {
    const body = `loopBudget: 1000, gpu(_, gpu) {\nconst x = gpu.zeros('f32', 4);\nconst y = ${call};\nreturn gpu.sum(y);\n}`;
    expect((await run(experiment(body, FAULTY))).problems).toMatchObject([{ kind, file, line }]);
  });
}

test('an array that was not uploaded is refused with the way to do so', async ({ run }) => {
  const { problems } = await run(experiment('gpu: (_, gpu) => gpu.map(k.endless, { x: new Float32Array(4) })', FAULTY));
  expect(problems).toMatchObject([{ kind: 'binding', message: expect.stringContaining('Upload it with gpu.array') }]);
});

test('the generated WGSL is listed after a run, and can be read but not edited', async ({ page }) => {
  await page.goto(linkTo(squares));
  await button(page, 'Run').click();
  await finished(page, /pass/i);
  await page.getByText('Generated WGSL (3)').click();
  await page.getByRole('button', { name: /^map_line8/ }).click();
  await expect(code(page)).toContainText('return x * x; // from main.ts:8');
  await code(page).click();
  await page.keyboard.type('typed');
  await expect(page.getByText('can only be read').first()).toBeVisible();
  await expect(code(page)).not.toContainText('typed');
  await expect(region(page, 'Files').getByRole('listitem')).toHaveCount(2);
});

test('offsets that fall, or pass the end, fail the run', async ({ run }) => {
  for (const [offsets, told] of [
    ['0, 2, 1', 'offsets[1] and the next are 2 and 1'],
    ['0, 4', 'offsets[0] and the next are 0 and 4'],
  ]) {
    const body = `gpu: (_, gpu) => gpu.reduceSegments(gpu.zeros('f32', 3), gpu.array(Uint32Array.of(${offsets})))`;
    const { problems } = await run(experiment(body));
    expect(problems).toMatchObject([{ kind: 'assert', message: expect.stringContaining(told) }]);
  }
});
