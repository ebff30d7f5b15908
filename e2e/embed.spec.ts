import {
  alerts,
  append,
  button,
  cells,
  code,
  doubling,
  expectAccessible,
  field,
  linkTo,
  openFile,
  region,
  run,
  verdict,
} from './page-driver';
import { expect, test } from './support';
import { staticHost, under } from './support/static-host';

test('snippets from Share work in a course page, and presenting enlarges the type', async ({ page, browser }) => {
  const host = await staticHost(under('tools/pad/', 'dist/app'));
  const snippets = {};
  const course = await staticHost((request, response) => {
    response.setHeader('Content-Type', 'text/html; charset=utf-8');
    response.end(`<!doctype html><div style="height: 900px">Week 1</div>${snippets[request.url.slice(1)]}`);
  });
  const reader = await (await browser.newContext()).newPage();
  // An iframe gets no storage from this browser when it is on another site, and does when only the port differs.
  const otherSite = course.url.replace('127.0.0.1', 'localhost');
  const embed = reader.frameLocator('iframe');
  try {
    await page.goto(new URL(linkTo(doubling(), { name: 'Twice "<b>"' }), `${host.url}tools/pad/`).href);
    await run(page);
    await openFile(page, 'twice.wgsl');

    await test.step('presentation mode', async () => {
      const heights = async () => {
        const parts = [page.locator('.monaco-editor .cursor').first(), cells(page, 'Variants', 'gpu').first()];
        return Promise.all(parts.map((part) => part.evaluate((element) => element.getBoundingClientRect().height)));
      };
      await expect(code(page)).toContainText('fn twice');
      const before = await heights();
      await button(page, 'Presentation mode').click();
      await expect.poll(async () => (await heights()).map((now, i) => now > 1.3 * before[i])).toEqual([true, true]);
      await expect(region(page, 'Files')).not.toBeInViewport();
      expect(page.url()).toContain('?present#');
    });

    await test.step('the author copies snippets', async () => {
      await button(page, 'Share').click();
      await button(page, 'Embed').click();
      snippets.compact = await field(page, 'Snippet').inputValue();
      expect(snippets.compact).toContain('/tools/pad/?embed&amp;file=twice.wgsl#');
      await button(page, 'Results only').click();
      const length = async () => (await field(page, 'Snippet').inputValue()).length;
      await expect.poll(length).toBeGreaterThan(snippets.compact.length + 200);
      snippets.results = await field(page, 'Snippet').inputValue();
      await page.close();
    });

    await test.step("results only shows the author's, and never loads the editor", async () => {
      const requests = [];
      reader.on('request', (request) => requests.push(request.url()));
      await reader.goto(`${otherSite}results`);
      await expect(reader.locator('iframe')).toHaveAttribute('title', 'Twice "<b>" in Kernelpad');
      await reader.locator('iframe').scrollIntoViewIfNeeded();
      await expect(embed.getByRole('tabpanel')).toContainText(/author/i);
      await expect(cells(embed, 'Variants', 'gpu').first()).toHaveText('Pass');
      await expect(verdict(embed)).toBeEmpty();
      await run(embed);
      await expect(alerts(embed)).toHaveCount(0);
      expect(requests.filter((url) => /index-.*\.js/.test(url))).not.toEqual([]);
      expect(requests.filter((url) => /editor|ts\.worker|service-worker/.test(url))).toEqual([]);
    });

    await test.step('the compact one leaves the page where it is, and keeps edits until Start again', async () => {
      await reader.goto(`${course.url}compact`);
      await expect(code(embed)).toBeAttached();
      expect(await reader.evaluate(() => scrollY)).toBe(0);
      await reader.locator('iframe').scrollIntoViewIfNeeded();
      await append({ locator: (selector) => embed.locator(selector), keyboard: reader.keyboard }, '// mine');
      await run(embed);
      await reader.goto(`${course.url}compact`);
      await reader.locator('iframe').scrollIntoViewIfNeeded();
      await expect(code(embed)).toContainText('// mine');

      const [full] = await Promise.all([
        reader.context().waitForEvent('page'),
        button(embed, 'Open in Kernelpad').click(),
      ]);
      await expect(region(full, 'Files')).toContainText('twice.wgsl');
      await full.goto(full.url().replace('#', '?embed&file=twice.wgsl#'));
      await expect(code(full)).toContainText('// mine');
      await expectAccessible(full);
      await full.close();

      await button(embed, 'Start again from the original').click();
      await button(embed.getByRole('dialog'), 'Start again').click();
      await expect(code(embed)).toHaveText(/fn\stwice[^/]*$/);
    });
  } finally {
    await reader.context().close();
    host.close();
    course.close();
  }
});
