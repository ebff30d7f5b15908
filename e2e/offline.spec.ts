import { readdirSync, readFileSync } from 'node:fs';
import { alerts, append, button, code, doubling, download, linkTo, openFile, run, saved, showTab } from './page-driver';
import { expect, test } from './support';
import { staticHost, under } from './support/static-host';

test.use({ serviceWorkers: 'allow' });

const PATH = 'course/kernelpad/';
const first = under(PATH, 'dist/app');

/** Another release, after which no script of the first is on the host. */
function second(request, response) {
  const name = request.url.endsWith('/') ? 'index.html' : request.url.slice(PATH.length + 1);
  if (name.startsWith('assets/')) return response.writeHead(404).end();
  if (!['index.html', 'service-worker.js'].includes(name)) {
    request.url = request.url.replace('/next/', '/assets/');
    return first(request, response);
  }
  response.setHeader('Content-Type', name === 'index.html' ? 'text/html' : 'text/javascript');
  response.end(readFileSync(`dist/app/${name}`, 'utf8').replaceAll('assets/', 'next/'));
}

const releaseOf = (page) => page.evaluate(() => document.scripts[0].src.split('/').at(-2));

test('on a plain host under a sub-path, it works offline, and updates only when asked', async ({ page, context }) => {
  const host = await staticHost(first);
  const app = host.url + PATH;
  const down = (_, response) => response.destroy();
  try {
    await test.step('the first visit runs without isolation', async () => {
      await page.goto(new URL(linkTo(doubling()), app).href);
      await run(page);
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
      await page.waitForFunction(() => navigator.serviceWorker.controller);
      const stored = await page.evaluate(async () =>
        (await (await caches.open((await caches.keys())[0])).keys()).map(({ url }) => url),
      );
      for (const script of readdirSync('dist/app/sandbox').filter((name) => name !== 'headless.js')) {
        expect(stored).toContainEqual(expect.stringContaining(`/sandbox/${script.replace(/\.js$/, '-')}`));
      }
    });

    await test.step('without a network, a sample that was never opened is edited, run and exported', async () => {
      host.handle = down;
      await page.goto('about:blank');
      await page.goto(`${app}?from=bookmark#sample=saxpy`);
      expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
      await openFile(page, 'main.ts');
      await append(page, "\nconst wrong: number = 'text';");
      await expect(page.locator('.squiggly-error')).not.toHaveCount(0);
      await page.getByLabel('Preset').selectOption('test');
      await run(page);
      await button(page, 'Share').click();
      await button(page, 'Export').click();
      const { bytes } = await download(page, page.getByRole('button', { name: 'Vite project' }));
      expect(bytes.includes('vendor/kernelpad/dist/lib/run.js')).toBe(true);
      await page.keyboard.press('Escape');
      await saved(page);
    });

    await test.step('a new release is offered, and open pages go on loading their own', async () => {
      host.handle = second;
      const other = await context.newPage();
      await other.goto(new URL(linkTo(doubling()), `${app}?embed=results`).href);
      await page.evaluate(async () => void (await navigator.serviceWorker.ready).update());
      await expect(alerts(page)).toContainText('A new version');
      await button(page, 'Reload to update').click();
      await expect(alerts(page)).toContainText('other tabs');
      await run(other);
      await showTab(other, 'Timeline');
      await expect(other.getByRole('figure', { name: 'Timeline' })).toBeVisible();
      expect([await releaseOf(page), await releaseOf(other)]).toEqual(['assets', 'assets']);
      await other.close();
    });

    await test.step('accepted, it keeps the work, drops the old release and works offline too', async () => {
      host.handle = down;
      await Promise.all([page.waitForEvent('load'), button(page, 'Reload to update').click()]);
      expect(await releaseOf(page)).toBe('next');
      await expect(code(page)).toContainText('const wrong');
      expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
    });
  } finally {
    host.close();
  }
});
