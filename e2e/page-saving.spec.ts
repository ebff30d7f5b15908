import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { readProjectFile, writeProjectFile } from '../src/project';
import {
  alerts,
  append,
  button,
  code,
  doubling,
  download,
  drop,
  expectAccessible,
  field,
  linkTo,
  openFile,
  region,
  run,
  saved,
} from './page-driver';
import { expect, test } from './support';

const savedWork = (page) => region(page, 'Saved work').getByRole('listitem');

test('settings on a sample survive a reload, and an edit makes a copy that does too', async ({ page }) => {
  await page.goto('./#sample=saxpy');
  await field(page, 'n').fill('777');
  await page.keyboard.press('Enter');
  await page.waitForFunction(() => history.state);
  await page.reload();
  await expect(field(page, 'n')).toHaveValue('777');
  await expect(savedWork(page)).toHaveCount(0);

  await append(page, '// my edit');
  await run(page);
  await saved(page);
  await page.reload();
  await expect(code(page)).toContainText('// my edit');
  await page.goto('./');
  await expect(code(page)).toContainText('// my edit');
  await expect(field(page, 'Project name')).toHaveValue('SAXPY (copy)');
  await expect(field(page, 'n')).toHaveValue('777');
  await expect(page.getByText('Nothing has run yet')).toBeVisible();

  await button(region(page, 'Samples'), 'SAXPY').click();
  await expect(code(page)).toContainText('fn saxpy');
  await expect(code(page)).not.toContainText('// my edit');
  await savedWork(page).hover();
  await button(page, 'Delete SAXPY (copy)').click();
  await expect(savedWork(page)).toHaveCount(0);
});

test('an edit whose write never finishes is there after a reload, in the file that was open', async ({ page }) => {
  await page.goto('./#sample=saxpy');
  for (const edit of ['// first', '// second']) {
    await expect(code(page)).toContainText('fn saxpy');
    // A transaction that never ends holds up all later ones.
    await page.evaluate(async () => {
      const opening = indexedDB.open('kernelpad');
      await new Promise((resolve) => opening.addEventListener('success', resolve));
      const store = opening.result.transaction('projects', 'readwrite').objectStore('projects');
      const spin = () => store.count().addEventListener('success', spin);
      spin();
    });
    await append(page, edit);
    await page.reload();
    await expect(code(page)).toContainText(edit);
    await expect(savedWork(page)).toHaveText([/SAXPY \(copy\)/]);
  }
});

test('a new project runs as it is, and each gets a name of its own', async ({ page }) => {
  await page.goto('./#sample=saxpy');
  await button(page, 'New project').click();
  await expect(field(page, 'Project name')).toHaveValue('New project');
  await run(page);
  await button(page, 'New project').click();
  await expect(field(page, 'Project name')).toHaveValue('New project 2');
  await drop(page, doubling());
  await expect(field(page, 'Project name')).toHaveValue('twice');
});

test('a renamed file keeps its imports, and deletions and edits can be taken back', async ({ page }) => {
  const data = [{ name: 'kept.txt', bytes: Buffer.from('1 2') }];
  const files = region(page, 'Files').getByRole('listitem');
  const act = async (row, name) => {
    await row.hover();
    await button(row, name).click();
  };
  await page.goto(linkTo(doubling(), { data }));
  await append(page, '// first thought');
  await saved(page);

  await test.step('rename', async () => {
    await act(files.last(), 'Rename twice.wgsl');
    await field(page, 'File name').fill('kernels/double.wgsl');
    await page.keyboard.press('Enter');
    await expect(code(page)).toContainText('fn twice');
    await openFile(page, 'main.ts');
    await expect(code(page)).toContainText("'./kernels/double.wgsl'");
  });

  await test.step('delete a file', async () => {
    await act(files.last(), 'Delete kernels/double.wgsl');
    await expect(files).toHaveText(['main.ts']);
    await button(page, 'Undo').click();
    await expect(code(page)).toContainText('fn twice');
  });

  await test.step('remove data', async () => {
    await button(page, 'Remove kept.txt').click();
    await button(page, 'Undo').click();
  });

  await test.step('go back, after a reload, and forward again', async () => {
    await saved(page);
    await page.reload();
    await button(page, 'Earlier versions').click();
    await page.getByRole('list', { name: 'Versions' }).getByRole('button').last().click();
    await expect(region(page, 'Changes to main.ts').getByRole('deletion').last()).toHaveText('// first thought');
    await expectAccessible(page);
    await button(page, 'Go back to this version').click();
    await expect(files).toHaveText(['main.ts', 'twice.wgsl']);
    await openFile(page, 'main.ts');
    await expect(code(page)).not.toContainText('first thought');
    await button(page, 'Earlier versions').click();
    await button(page, 'Go back to this version').click();
    await expect(code(page)).toContainText('first thought');
  });

  await test.step('duplicate and delete a project', async () => {
    await act(savedWork(page).first(), 'Duplicate Doubling (copy)');
    await expect(savedWork(page)).toHaveText([/Doubling \(copy\) 2/, /Doubling \(copy\)/]);
    await append(page, '// only in the duplicate');
    await act(savedWork(page).first(), 'Delete Doubling (copy) 2');
    await expect(savedWork(page)).toHaveCount(1);
    await button(page, 'Undo').click();
    await expect(code(page)).toContainText('only in the duplicate');
    await expect(region(page, 'Data')).toContainText(/kept.txt.*3 B/);

    await act(savedWork(page).last(), 'Delete Doubling (copy)');
    await page.getByText('Recently deleted (1)').click();
    await button(page, 'Restore Doubling (copy)').click();
    await savedWork(page)
      .last()
      .getByRole('button', { name: /^Doubling/ })
      .click();
    await expect(code(page)).not.toContainText('only in the duplicate');
    await expect(code(page)).toContainText('first thought');
  });
});

test('a tab that is killed has lost nothing typed a second before', async ({ page, context }) => {
  await page.goto(linkTo({ 'main.ts': '' }));
  await code(page).click();
  await page.keyboard.type('// typed key by key');
  await page.waitForTimeout(1000);
  const devtools = await context.newCDPSession(page);
  await Promise.all([page.waitForEvent('crash'), void devtools.send('Page.crash').catch(() => {})]);
  const next = await context.newPage();
  await next.goto('./');
  await expect(code(next)).toContainText('// typed key by key');
});

test('full storage is said at once, still lets work be deleted, and saves once there is room', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  await page.goto('./icon.svg');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin, quotaSize: 3_000_000 });
  await page.goto(linkTo({ 'main.ts': '' }));
  await expect(button(page, 'Run')).toBeEnabled();
  for (const name of ['First', 'Second']) {
    const data = [{ name: 'noise.bin', bytes: randomBytes(2_000_000) }];
    await drop(page, { 'a.kernelpad.json': writeProjectFile({ name, files: { 'main.ts': '' }, params: {}, data }) });
    await expect(savedWork(page).first()).toContainText(name);
    if (name === 'First') await saved(page);
  }
  await expect(alerts(page)).toContainText('Your work is not being saved');
  const { bytes } = await download(page, button(page, 'Download the project'));
  expect(readProjectFile(bytes).data[0].bytes.length).toBe(2_000_000);

  await savedWork(page).last().hover();
  await button(page, 'Delete First').click();
  // Whether there is room left for the mark of a recently deleted project is up to the browser.
  const [listed, asked] = [page.getByText('Recently deleted (1)'), page.getByRole('dialog')];
  await listed.or(asked).waitFor();
  if (await listed.isVisible()) {
    await listed.click();
    await button(page, 'Delete First for good').click();
  }
  await button(asked, 'Delete for good').click();
  await expect(page.getByText('First')).toHaveCount(0);
  // A private profile, such as this one, does not give the room back at once.
  await devtools.send('Storage.overrideQuotaForOrigin', { origin: new URL(baseURL).origin });
  // The save that follows the deletion may already have worked.
  await button(page, 'Try again').evaluateAll((buttons) => buttons[0]?.click());
  await saved(page);
});

test('a half-typed endless loop is saved before it runs, and is not run again by a reload', async ({ page }) => {
  await page.goto(linkTo(doubling()));
  await append(page, "console.log('looping'); while (true);");
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(page.getByRole('tab', { name: 'Console 1' })).toBeVisible();
  await page.reload();
  await expect(code(page)).toContainText('while (true)');
  await expect(page.locator('iframe')).toHaveCount(0);
});

test('two tabs on one project lose no edit', async ({ page, context }) => {
  await page.goto(linkTo({ 'main.ts': '// start\n' }));
  await append(page, '// shared\n');
  await saved(page);
  const other = await context.newPage();
  await other.goto(page.url());
  await append(other, '// seen by both\n');
  await expect(async () => {
    await page.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(code(page)).toContainText('seen by both', { timeout: 500 });
  }).toPass();
  await append(page, '// in turn\n');
  await expect(async () => {
    await other.evaluate(() => dispatchEvent(new Event('focus')));
    await expect(code(other)).toContainText('in turn', { timeout: 500 });
  }).toPass();
  await expect(savedWork(page)).toHaveCount(1);

  await append(other, '// second tab');
  await append(page, '// first tab');
  await expect(alerts(page)).toContainText('Another tab changed this project');
  await expect(savedWork(page)).toHaveCount(2);

  await Promise.all([page.reload(), other.reload()]);
  await expect(code(page)).toContainText(/shared.*first.tab/);
  await expect(code(other)).toContainText(/shared.*second.tab/);
});

test('blocked storage is said, the work can be downloaded, and leaving it asks first', async ({ page }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException('Access is denied', 'SecurityError');
    };
    IDBFactory.prototype.open = refuse;
    Object.defineProperty(window, 'localStorage', { get: refuse });
  });
  await page.goto(linkTo(doubling()));
  await append(page, '// precious');
  await expect(alerts(page)).toContainText('Your work is not being saved');
  await run(page);
  const { bytes } = await download(page, button(page, 'Download the project'));
  expect(readProjectFile(bytes).files['main.ts']).toContain('// precious');

  await button(region(page, 'Samples'), 'SAXPY').click();
  await button(page.getByRole('dialog', { name: 'Leave without saving?' }), 'Cancel').click();
  await expect(code(page)).toContainText('// precious');
});

test('work saved in version 1 opens, and a newer version is refused', async ({ page }) => {
  const record = JSON.parse(readFileSync('test/project/fixtures/saved-v1.json', 'utf8'));
  await page.goto('./icon.svg');
  await page.evaluate(async (record) => {
    const opening = indexedDB.open('kernelpad', 1);
    opening.onupgradeneeded = () => {
      const projects = opening.result.createObjectStore('projects', { keyPath: 'id' });
      projects.put(record);
      projects.put({ ...record, id: 'newer', version: 2 });
      opening.result.createObjectStore('data').put(new Blob(['1,2\n']), [record.id, 'key1']);
    };
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    opening.result.close();
  }, record);

  const companions = JSON.parse(readFileSync('test/project/fixtures/saved-v1-companions.json', 'utf8'));
  await page.evaluate(async (companions) => {
    for (const [name, { key, value }] of Object.entries(companions)) {
      const opening = indexedDB.open(`kernelpad-${name}`, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(name).put(value, key);
      await new Promise((resolve) => opening.addEventListener('success', resolve));
    }
  }, companions);

  await page.goto('./#saved=fixture1');
  await expect(code(page)).toContainText('kept since version 1');
  await expect(region(page, 'Parameters')).toContainText('n = 1001');
  await expect(region(page, 'Data')).toContainText(/points.csv.*4 B/);
  await expect(region(page, "The author's results")).toContainText('Kept with the copy.');
  await button(page, 'Earlier versions').click();
  await button(page, 'Go back to this version').click();
  await expect(code(page)).toContainText('an earlier state');
  await page.goto('./#saved=newer');
  await expect(alerts(page)).toContainText('newer Kernelpad');
});
