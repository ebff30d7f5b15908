import type { Browser } from 'puppeteer-core';
import { append, button, doubling, field, linkTo, run } from './page-driver';
import { expect, sample, test } from './support';
import { hasFirefox, launchFirefox } from './support/firefox';

test.skip(!hasFirefox() && !process.env.CI, 'This needs Firefox and, on Linux, lavapipe.');

let firefox: Browser;
test.beforeAll(async () => {
  firefox = await launchFirefox();
});
test.afterAll(() => firefox?.close());

test('a link made in Chromium opens and passes in Firefox', async ({ page }) => {
  await page.goto(linkTo(doubling(), { params: { n: 77 } }));
  await append(page, '// größer');
  await run(page);
  const summary = await page.getByRole('table', { name: 'Summary' }).textContent();
  await button(page, 'Share').click();
  const link = await field(page, 'Link').inputValue();
  await page.close();

  const tab = await firefox.newPage();
  const textOf = (selector) => tab.evaluate((selector) => document.querySelector(selector)?.textContent, selector);
  await tab.goto(link);
  await expect.poll(() => textOf('.view-lines')).toContain('größer');
  await tab.click('.run-buttons .primary');
  await expect.poll(() => textOf('[aria-label=Verdict][aria-busy=false]')).toBe('Pass');
  // The same seed gives the same numbers.
  expect(await textOf('table[aria-label=Summary]')).toBe(summary);
  await tab.close();
});

test('the flagship samples pass in Firefox', async ({ app }) => {
  const tab = await firefox.newPage();
  await tab.evaluateOnNewDocument(() => Object.assign(window, { kernelpadEvent() {} }));
  await tab.goto(`${app}headless.html`);
  for (const id of ['knapsack', 'k-means', 'marching-cubes', 'lava-flow']) {
    await test.step(id, async () => {
      const request = { files: sample(id), preset: 'test', repeats: 1, quick: true };
      const report = JSON.parse(
        await tab.evaluate(async (request) => JSON.stringify(await window.kernelpad.run(request)), request),
      );
      expect(report).toMatchObject({ verdict: 'pass', problems: [], browser: expect.stringContaining('Firefox') });
      const passed = report.variants.filter(({ device, verdict }) => device === 'gpu' && verdict === 'pass');
      expect(passed.map(({ name }) => name)).toEqual(expect.arrayContaining(['textbook', 'tuned']));
    });
  }
});
