import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toNpy } from '../src/data';
import {
  alerts,
  append,
  button,
  cells,
  code,
  doubling,
  download,
  drop,
  field,
  finished,
  KERNEL,
  linkTo,
  openFile,
  region,
  run,
  saved,
  showTab,
  verdict,
} from './page-driver';
import { DATA, expect, test } from './support';

const READS_NUMBERS = `data: { numbers: { help: 'Whole numbers' } },
  input({ data: { numbers: [file] }, note }) {
    note(file ? 'Read ' + file.name : 'No file');
    return { x: Uint32Array.from(file ? readText(file).trim().split(/\\s+/) : [1], Number) };
  },`;

async function share(page) {
  await button(page, 'Share').click();
  return field(page, 'Link').inputValue();
}

test('a link restores files, parameters and small data in a fresh browser, and runs only on Run', async ({
  page,
  browser,
}) => {
  await page.goto(linkTo(doubling(READS_NUMBERS)));
  await append(page, "console.log('top level');");
  await run(page);
  await field(page, 'n').fill('42');
  await page.keyboard.press('Enter');
  await drop(page, { 'first.txt': '7' });
  await expect(region(page, 'Input')).toContainText('Read first.txt');
  await drop(page, { 'second.txt': '8' });
  await page.getByRole('dialog').getByRole('button', { name: /^Add/ }).click();
  await expect(region(page, 'Data').getByRole('listitem')).toHaveText([/first.txt/, /second.txt/]);
  await drop(page, { 'mine.txt': '1 2 3' });
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Replace/ })
    .click();
  await expect(cells(page, 'Summary', 'sum')).toHaveText(['12', '12']);
  await finished(page, 'Pass');
  const link = await share(page);
  await expect(page.getByRole('dialog')).toContainText(`${link.length} characters`);
  await expect(page.getByRole('dialog')).toContainText(/main.ts, twice.wgsl.*n = 42.*mine.txt \(5 B\).*default limits/);

  const reader = await browser.newPage();
  await reader.goto(link);
  await expect(code(reader)).toContainText('top level');
  await expect(region(reader, 'Parameters')).toContainText('n = 42');
  await expect(reader.locator('iframe')).toHaveCount(0);
  await run(reader);
  await expect(field(reader, 'n')).toHaveValue('42');
  await expect(cells(reader, 'Summary', 'sum')).toHaveText(['12', '12']);
  await reader.close();
});

test('large data is kept with saved work and in a project file, and a link asks for it', async ({ page, browser }) => {
  const large = `5 6${' '.repeat(300_000)}`;
  await page.goto(linkTo(doubling(READS_NUMBERS)));
  await run(page);
  await drop(page, { 'large.txt': large });
  await expect(region(page, 'Input')).toContainText('Read large.txt');
  await finished(page, 'Pass');
  await saved(page);
  await page.reload();
  const link = await share(page);
  await expect(page.getByRole('dialog')).toContainText(/large.txt \(300 kB\). Too large for a link/);
  await button(page.getByRole('dialog'), 'File').click();
  const file = await download(page, button(page, 'Download project file'));

  const reader = await browser.newPage();
  await reader.goto(link);
  await button(reader, 'Run').click();
  await expect(alerts(reader)).toContainText('This project needs large.txt');
  await drop(reader, { 'large.txt': large.replace('5', '7') });
  await expect(alerts(reader)).toContainText('differs');
  await drop(reader, { 'large.txt': large });
  await expect(region(reader, 'Data')).not.toContainText('Missing');
  await expect(reader.locator('iframe')).toHaveCount(0);
  await run(reader);
  await expect(cells(reader, 'Summary', 'sum')).toHaveText(['22', '22']);

  await button(reader, 'Remove large.txt').click();
  await expect(region(reader, 'Input')).toContainText('No file');
  await drop(reader, { [file.name]: file.bytes });
  await expect(verdict(reader)).toBeEmpty();
  await run(reader);
  await expect(cells(reader, 'Summary', 'sum')).toHaveText(['22', '22']);
  await reader.close();
});

test('Share says when a run needs more than the default limits', async ({ page }) => {
  const kernel = `var<workgroup> tile: array<u32, 5000>;\n${KERNEL.replace('*= 2u', '*= 2u + tile[id.x]')}`;
  await page.goto(linkTo(doubling('', kernel)));
  await run(page);
  await share(page);
  await expect(page.getByRole('dialog')).toContainText(/More than WebGPU's defaults.*maxComputeWorkgroupStorageSize/);
});

test("a link's name, README and logs stay text, and its code cannot reach the page", async ({ page }) => {
  const markup = '<img src="picture.png"><b>bold</b>';
  const files = {
    'main.ts': `console.log('${markup}', typeof document, origin);`,
    'README.md': `# Title\n\n${markup}\n\n![a plot](picture.png) [click](javascript:void(0))\n\n| a |\n| - |\n| 1 |`,
  };
  const fetched = [];
  page.on('request', (request) => request.url().endsWith('picture.png') && fetched.push(request.url()));
  await page.goto(linkTo(files, { name: markup }));
  await openFile(page, 'README.md');
  const readme = page.getByRole('article');
  await expect(readme.getByRole('heading')).toHaveText('Title');
  await expect(readme.getByRole('cell')).toHaveText('1');
  await expect(readme).toContainText(`${markup} [image: a plot] click`);
  await run(page, 'Unchecked');
  await showTab(page, 'Console');
  await expect(page.getByRole('tabpanel')).toContainText(`${markup} undefined null`);
  await expect(field(page, 'Project name')).toHaveValue(markup);
  await expect(page.locator('main').locator('img, b, a')).toHaveCount(0);
  expect(fetched).toEqual([]);
});

test('a cut link says so, and starts nothing', async ({ page }) => {
  await page.goto(linkTo(doubling()).slice(0, 200));
  await expect(alerts(page)).toContainText('This link was cut short');
  await expect(page.locator('iframe')).toHaveCount(0);
});

test('a .npy file becomes an input or the expected output, and outputs can be saved', async ({ page }) => {
  await page.goto(linkTo(doubling()));
  await run(page);
  await drop(page, { 'table.csv': '1,2' });
  await expect(alerts(page)).toContainText('declares no data');

  await drop(page, { 'mine.npy': toNpy(Uint32Array.of(4, 5, 6)) });
  await page.getByRole('dialog').getByRole('button', { name: /^x / }).click();
  await expect(cells(page, 'Summary', 'sum')).toHaveText(['30', '30']);
  await finished(page, 'Pass');
  const { bytes } = await download(page, button(page, 'y.npy'));
  expect(bytes).toEqual(Buffer.from(toNpy(Uint32Array.of(8, 10, 12))));

  await drop(page, { 'expected.npy': toNpy(Uint32Array.of(8, 10, 13)) });
  await finished(page, 'Fail');
  await button(page, 'Remove expected.npy').click();
  await finished(page, 'Pass');
});

test('a lone kernel dropped on the page gets a main.ts that runs', async ({ page }) => {
  await page.goto(linkTo({ 'main.ts': '' }));
  await expect(button(page, 'Run')).toBeEnabled();
  await drop(page, { "Ann's.WGSL.txt": Buffer.from(`\ufeff${KERNEL}`, 'utf16le') });
  await page.getByRole('button', { name: /New experiment/ }).click();
  await expect(code(page)).toContainText("'./Anns.wgsl'");
  await run(page, 'Unchecked');
});

const instances = [{ name: 'four-items.txt', read: () => '4 10\r\n10 5\r\n40 4\r\n30 6\r\n50 3\r\n', optimum: '90' }];
if (DATA) {
  const name = 'knapPI_1_1000_1000_1';
  instances.push({
    name,
    read: () => readFileSync(join(DATA, 'knapsack', name)),
    optimum: '54,503',
  });
}

for (const { name, read, optimum } of instances) {
  test(`the knapsack instance ${name}, dropped on the page, gives ${optimum} on every variant`, async ({ page }) => {
    await page.goto('./#sample=knapsack');
    await expect(page.getByLabel('Preset')).toBeVisible();
    await drop(page, { [name]: read() });
    await finished(page, 'Pass');
    await expect(region(page, 'Input')).toContainText(name);
    await expect(field(page, 'Items')).toBeDisabled();
    await expect(field(page, 'Capacity')).toBeEnabled();
    const optima = await cells(page, 'Summary', 'optimum').allInnerTexts();
    expect(optima.length).toBeGreaterThanOrEqual(3);
    expect(new Set(optima)).toEqual(new Set([optimum]));
  });
}
