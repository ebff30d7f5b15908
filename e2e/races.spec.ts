import { button, expectAccessible, finished, linkTo, region, run as runInPage, showTab } from './page-driver';
import { expect, folderOf, kernelpad, test } from './support';
import { experiment, OUT, onOut, outcome, PASS, script, variant } from './support/experiments';
import { acrossWorkgroups, prefixSum } from './support/races';

const CHECK = { checkRaces: true, repeats: 0 };
const racesOf = (report) => variant(report).races;
const linesOf = ({ first, second }) => [first.line, second.line].sort((a, b) => a - b);

test('a prefix sum that passes by luck fails its race check, and its corrected twin is clean', async ({ run }) => {
  const lucky = await run(prefixSum());
  expect(outcome(lucky)).toEqual(PASS);
  expect(racesOf(lucky)).toBeUndefined();

  const report = await run(prefixSum({ fields: 'checkRaces: true' }));
  expect(report).toMatchObject({ verdict: 'fail', problems: [{ kind: 'race', file: 'k.wgsl', variant: 'gpu' }] });
  expect([report.problems[0].line, report.problems[0].other.line].sort((a, b) => a - b)).toEqual([9, 11]);

  const mended = await run(prefixSum({ mended: true }), CHECK);
  expect(outcome(mended)).toEqual(PASS);
  expect(racesOf(mended)).toMatchObject({ findings: [], gaps: [], complete: true });
});

test('storageBarrier is no barrier across workgroups, even in a dispatch too large to simulate', async ({ run }) => {
  const report = await run(acrossWorkgroups(2 ** 18), { ...CHECK, raceBudget: 20_000 });
  const { findings, kernels, complete, steps } = racesOf(report);
  expect(findings.map(linesOf)).toEqual([[5, 7]]);
  const [first, second] = [findings[0].first.invocation, findings[0].second.invocation];
  expect(Math.abs(first.global[0] - second.global[0])).toBe(64);
  expect(first.workgroup).not.toEqual(second.workgroup);
  expect({ complete, ...kernels[0] }).toMatchObject({ complete: false, dispatches: 1, checked: 1, workgroups: 4096 });
  expect(kernels[0].checkedWorkgroups).toBeLessThan(400);
  expect(steps).toBeLessThan(21_000);

  const far = await run(acrossWorkgroups(2 ** 18, 2 ** 17), { ...CHECK, raceBudget: 20_000 });
  expect(racesOf(far).findings.map(linesOf)).toEqual([[5, 7]]);
});

test('a race that needs the data of the last of many replayed, indirect dispatches is found', async ({ run }) => {
  const files = experiment(
    `gpu(_, gpu) {
      const [out, size] = [gpu.zeros('u32', 3), gpu.array(Uint32Array.of(2, 1, 1))];
      gpu.record(() => { gpu.run(k.tick, { out }, { threads: 1 }); gpu.run(k.main, { out }, { indirect: size }); }).replay(700);
    },`,
    `${OUT}
    @compute @workgroup_size(1) fn tick() { out[0]++; }
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) id: vec3u) {
      if (out[0] == 700) { out[1] = id.x; }
      out[2] = 1;
    }`,
  );
  const report = await run(files, CHECK);
  expect(report.problems).toMatchObject([{ kind: 'race', line: 4 }]);
  expect(racesOf(report).findings).toMatchObject([
    { kind: 'same-value', line: 5, dispatch: 1 },
    { kind: 'race', kernel: 'main', dispatch: 1399 },
  ]);
  expect(racesOf(report).kernels[1]).toMatchObject({ dispatches: 700, checked: 256, checkedWorkgroups: 512 });
});

test('what the check cannot see is named, and does not pass', async ({ run }) => {
  const sampled = experiment(
    `cpu: () => ({ out: Uint32Array.of(1) }),
    gpu(_, gpu) {
      const [out, image] = [gpu.zeros('u32', 1), gpu.texture({ size: [1, 1], format: 'r8unorm', data: Uint8Array.of(255) })];
      gpu.run(k.main, { out, image, linear: gpu.sampler() }, { threads: 1 });
      return { out };
    },`,
    `${OUT} @group(0) @binding(1) var image: texture_2d<f32>; @group(0) @binding(2) var linear: sampler;
    @compute @workgroup_size(1) fn main() { out[0] = u32(textureSampleLevel(image, linear, vec2f(0.5), 0).r); }`,
  );
  const report = await run(sampled, CHECK);
  expect(outcome(report)).toEqual({ verdict: 'unchecked', problems: [] });
  expect(racesOf(report).gaps).toMatchObject([{ file: 'k.wgsl', message: expect.stringMatching(/main .*sampl/i) }]);

  const plain = await run(script('@compute @workgroup_size(4) fn main() { out[0] += 1; }'), CHECK);
  expect(plain.verdict).toBe('unchecked');
  expect(variant(plain, 'script').races.gaps[0].message).toMatch(/gpu\.run.*navigator\.gpu/);

  const endless = onOut('@compute @workgroup_size(4) fn main() { for (var i = 0u; i < 9000; i++) { _ = out[0]; } }');
  const starved = await run(endless, { ...CHECK, raceBudget: 100 });
  expect(starved.verdict).toBe('unchecked');
  expect(racesOf(starved).gaps[0].message).toContain('a larger budget');
});

test('kernelpad check exits with 1 for a race, and with 0 for its twin', async () => {
  const check = (files, ...options) => kernelpad('check', folderOf(files), '--software', '--repeats', '1', ...options);
  const racy = await check(prefixSum(), '--json');
  expect(racy.status).toBe(1);
  expect(JSON.parse(racy.stdout).problems).toMatchObject([{ kind: 'race', file: 'k.wgsl', line: expect.any(Number) }]);
  const mended = await check(prefixSum({ mended: true }), '--simulator');
  expect(mended.status).toBe(0);
  expect(mended.stdout).toMatch(/^Simulator.*No race found\. Everything was simulated: 1 dispatch, 1 workgroup\./s);
});

test('the Races view names both lines, which lead to the editor and are marked there', async ({ page }) => {
  await page.goto(linkTo(prefixSum()));
  await runInPage(page);
  await showTab(page, 'Inspect');
  await page.getByRole('tabpanel').getByText('Races', { exact: true }).click();
  await button(page, 'Check for races').click();
  await finished(page, 'Fail');
  const races = page.getByRole('list', { name: 'Races' });
  await expect(races).toContainText(/Invocation \(\d, 0, 0\) reads.*before = sums\[i - step\]/);
  await expect(button(races, 'k.wgsl:11')).toBeVisible();
  await button(races, 'k.wgsl:9').click();
  await expect(region(page, 'Code')).toContainText('fn scan');
  await expect(page.locator('.squiggly-error')).toHaveCount(2);
  await expectAccessible(page);
});
