import { createServer } from 'node:http';
import { encodeLink } from '../src/project';
import { fetchHosted } from '../src/project/hosted';
import { codeMark } from '../src/project/shared';
import { makeProjectFile } from '../src/project/sharing';
import { exampleResults } from '../test/project/results-example';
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
  region,
  run,
  saved,
  showTab,
  verdict,
} from './page-driver';
import { expect, kernelpad, test } from './support';

const project = { name: 'Doubling', files: doubling(), params: { n: 100 }, data: [], repeats: 1 };
const resultsBy = (author, ms = 16) => ({ ...exampleResults(codeMark(project.files), ms), author });
const linkWith = (extras) => `./${encodeLink(project, extras)}`;
const authors = (page) => region(page, "The author's results");
const figure = (scope, name) => scope.getByRole('figure', { name, exact: true });

async function sweep(page, values) {
  await showTab(page, 'Sweep');
  await field(page, 'First axis values').fill(values);
  await button(page, 'Start sweep').click();
  await expect(button(page, 'Stop')).toBeDisabled();
}

test("a reader sees the author's results at once, and their own beside them", async ({ page, browser }) => {
  await page.goto(linkTo(doubling()));
  await run(page);
  const time = await cells(page, 'Variants', 'gpu').nth(1).innerText();
  await sweep(page, '1,64');
  await showTab(page, 'Timing');
  await button(page, 'Share').click();
  const bare = await field(page, 'Link').inputValue();
  await page.getByLabel('Include my results').check();
  await field(page, 'Your name').fill('Lab 1');
  await expect(page.getByRole('dialog')).toContainText(/Opens atTiming.*sweep over n; your device/);
  await expect(field(page, 'Link')).not.toHaveValue(bare);
  await expectAccessible(page);

  const reader = await browser.newPage();
  await reader.goto(await field(page, 'Link').inputValue());
  await test.step('before a run', async () => {
    await expect(figure(authors(reader), 'Timing')).toContainText(time);
    await expect(authors(reader)).toContainText(/Lab 1, on .*\(software\), Chrome/);
    await showTab(reader, 'Timeline');
    await expect(figure(authors(reader), 'Timeline')).toBeVisible();
    await showTab(reader, 'Sweep');
    await expect(authors(reader).locator('.recharts-line-dot')).toHaveCount(4);
    await expect(verdict(reader)).toBeEmpty();
    await expect(reader.locator('iframe')).toHaveCount(0);
  });

  await test.step('after it', async () => {
    await run(reader);
    await sweep(reader, '8,64');
    await expect(region(reader, "Everyone's sweeps").locator('.recharts-line-dot')).toHaveCount(8);
    await showTab(reader, 'Timing');
    await expect(figure(reader, 'Comparison')).toContainText(/gpu · You.*gpu · Lab 1 \(author\)/);
  });

  await test.step("with other people's", async () => {
    await button(reader, "Compare with other people's results").click();
    const other = { ...resultsBy('Lab 2', 1 / 1024), code: '00000000' };
    await field(reader, 'Links').fill([bare, linkWith({ results: other }), linkWith({ results: other })].join('\n'));
    await button(reader, 'Add links').click();
    await expect(reader.getByRole('dialog').getByRole('alert')).toContainText('Link 1: It holds no results');
    await reader.keyboard.press('Escape');
    await expect(figure(reader, 'Comparison')).toContainText(/The fastest gpu takes \S+ \S+ \(Lab 2\)/);
    await expect(cells(reader, 'People', 'Lab 2')).toContainText(['Example 9000', 'Pass', 'Stale']);
    await expectAccessible(reader);
  });

  await test.step('after an edit and a reload', async () => {
    await expect(authors(reader)).not.toContainText('Stale');
    await append(reader, '// changed');
    await expect(authors(reader)).toContainText('Stale: the code differs');
    await saved(reader);
    await reader.reload();
    await showTab(reader, 'Timing');
    await expect(authors(reader)).toContainText('Stale');
    await button(reader, 'Remove Lab 2').click();
    await expect(figure(reader, 'Comparison')).toHaveCount(0);
  });
  await reader.close();
});

test('a sample gives a short link, which says when it is for other code or a faster GPU', async ({ page, browser }) => {
  await page.goto('./#sample=saxpy');
  await field(page, 'n').fill('777');
  await page.keyboard.press('Enter');
  await button(page, 'Share').click();
  await expect(field(page, 'Link')).toHaveValue(/#sample=saxpy&preset=small&n=777&v=\w{8}$/);
  const link = await field(page, 'Link').inputValue();

  const reader = await browser.newPage();
  await reader.goto(link);
  await expect(field(reader, 'n')).toHaveValue('777');
  await expect(alerts(reader)).toHaveCount(0);
  await expect(verdict(reader)).toBeEmpty();
  await reader.goto(link.replace('n=777', 'n=30000000&sized=fast-200'));
  await expect(alerts(reader)).toContainText('sized for a much faster GPU');
  await button(reader, "Drop the link's settings").click();
  await expect(field(reader, 'n')).toHaveValue(/^1.?000.?000$/);
  await reader.goto(link.replace(/&v=.*/, '&gone=1&v=00000000'));
  await expect(alerts(reader)).toContainText('SAXPY has changed since this link was made');
  await run(reader);
  await reader.close();
});

test("a stranger's results stay text, and a bad link leaves saved work alone", async ({ page }) => {
  const markup = '<img src="picture.png"><b>bold</b>';
  const json = JSON.stringify(resultsBy(markup)).replace(
    /Example 9000|Read 100 numbers.|twice|finish|sizes|(?<="name":")gpu/g,
    JSON.stringify(markup).slice(1, -1),
  );
  const results = JSON.parse(json);
  results.report.problems = [{ kind: 'mismatch', message: markup, file: 'picture.png', line: 1 }];
  const fetched = [];
  page.on('request', (request) => request.url().endsWith('picture.png') && fetched.push(request.url()));
  await page.goto(linkWith({ results, panel: 'constructor' }));
  await expect(page.getByRole('tab', { name: 'Result' })).toHaveAttribute('aria-selected', 'true');
  for (const tab of await page.getByRole('tab').allInnerTexts()) {
    await page.getByRole('tab', { name: tab.trim(), exact: true }).click();
    await expect(page.getByRole('tabpanel')).not.toContainText('Loading');
    if (/Result|Tim|Sweep/.test(tab)) await expect(authors(page).locator('header + *')).toContainText(markup);
    await expect(page.locator('main').locator('img, b, a[href*=picture]')).toHaveCount(0);
  }
  await expect(page.locator('iframe')).toHaveCount(0);
  expect(fetched).toEqual([]);

  await append(page, '// mine');
  await saved(page);
  const address = page.url();
  const link = linkWith({});
  for (const [bad, message] of [
    [link.slice(0, -9), 'cut short'],
    [link.replace(/\.\w{8}\./, '.00000000.'), 'damaged'],
    ['./#v1=2000000.00000000.AAAA', 'too large'],
    ['./#v2=AAAA', 'newer Kernelpad'],
    [linkWith({ results: { ...results, report: { ...results.report, variants: [{}] } } }), 'results are left out'],
  ]) {
    await page.goto(bad);
    await expect(alerts(page)).toContainText(message);
  }
  await page.goto(address);
  await expect(code(page)).toContainText('// mine');
  await expect(region(page, 'Saved work').getByRole('listitem')).toHaveCount(1);
});

test('a hosted project file is fetched only when the reader agrees, and without credentials', async ({
  page,
  context,
}) => {
  const file = makeProjectFile(project, { panel: 'Timing', results: resultsBy('Lab 1') });
  const requests = [];
  const outside = createServer(({ url, headers }, response) => {
    requests.push({ url, cookie: headers.cookie, referer: headers.referer });
    if (url !== '/closed.json') response.setHeader('Access-Control-Allow-Origin', '*');
    if (url === '/gone.json') response.statusCode = 404;
    response.write(url === '/page.json' ? '\n<!doctype html><title>Sign in</title>' : file);
    response.end();
  });
  await new Promise((resolve) => outside.listen(0, '127.0.0.1', resolve));
  const site = `http://127.0.0.1:${outside.address().port}`;
  try {
    await context.addCookies([{ name: 'session', value: 'secret', url: site }]);
    await page.goto(linkTo({ 'main.ts': '' }));
    await button(page, 'Share').click();
    await button(page.getByRole('dialog'), 'File').click();
    await field(page, 'Address of the file').fill(`${site}/a.kernelpad.json`);
    const link = await field(page, 'Short link').inputValue();
    await page.keyboard.press('Escape');

    await page.goto(link);
    await button(page.getByRole('dialog', { name: /^Fetch this project from 127.0.0.1/ }), 'Cancel').click();
    await expect(alerts(page)).toContainText('Nothing was fetched');
    expect(requests).toEqual([]);
    await page.reload();
    await button(page, 'Fetch').click();
    await expect(figure(authors(page), 'Timing')).toContainText('16.0 ms');
    await expect(page.locator('iframe')).toHaveCount(0);
    expect(requests).toEqual([{ url: '/a.kernelpad.json' }]);

    for (const [name, message] of Object.entries({ closed: 'CORS', gone: 'There is no file', page: 'is a web page' })) {
      await page.goto(`./#url=${site}/${name}.json`);
      await button(page, 'Fetch').click();
      await expect(alerts(page)).toContainText(message);
    }
    await expect(fetchHosted(new URL(site), 1000)).rejects.toThrow('too large: the limit is 1.00 kB');
    const { stdout } = await kernelpad('link', link);
    expect(stdout.trim().split('#')[1]).toBe(encodeLink(project).slice(1));

    await test.step("the experiment's own code still cannot reach that site", async () => {
      requests.length = 0;
      await page.goto(
        linkTo({ 'main.ts': `fetch('${site}/a.json').then(() => 'sent', () => 'refused').then(console.log);` }),
      );
      await run(page, 'Unchecked');
      await showTab(page, 'Console');
      await expect(page.getByRole('tabpanel')).toContainText('refused');
      expect(requests).toEqual([]);
    });
  } finally {
    outside.close();
    outside.closeAllConnections();
  }
});
