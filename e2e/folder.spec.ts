import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import {
  alerts,
  append,
  button,
  cells,
  code,
  doubling,
  drop,
  finished,
  KERNEL,
  openFile,
  region,
  saved,
} from './page-driver';
import { expect, folderOf, test } from './support';

async function serveFolder(folder) {
  const command = spawn(process.execPath, ['dist/cli/main.js', folder, '--port', '0']);
  const [url, key] = /http:\S+#folder=(\S+)/.exec(String(await once(command.stdout, 'data')));
  return { command, url, api: new URL(`folder/${key}/`, url) };
}

test('kernelpad FOLDER reruns at each save, and loses no edit from either side', async ({ page }) => {
  const folder = folderOf(doubling("data: { table: { help: 'Any file' } },"));
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const write = (name, text) => writeFileSync(join(folder, name), text);
  function saveByRename(name, text) {
    write('.swap', text);
    renameSync(join(folder, '.swap'), join(folder, name));
  }
  write('kernelpad.json', '{ "params": { "n": 7 }, "repeats": 1 }');
  const { command, url } = await serveFolder(folder);
  try {
    await page.goto(url);
    await finished(page, 'Pass');
    await expect(cells(page, 'Summary', 'length').first()).toHaveText('7');

    await test.step('saves by rename, twice, and a change of settings', async () => {
      saveByRename('twice.wgsl', KERNEL.replace('2u', '3u'));
      await finished(page, 'Fail');
      await openFile(page, 'twice.wgsl');
      await expect(code(page)).toContainText('3u');
      saveByRename('twice.wgsl', KERNEL.replaceAll('\n', '\r\n'));
      await finished(page, 'Pass');
      write('kernelpad.json', '{ "params": { "n": 9 }, "repeats": 1 }');
      await expect(cells(page, 'Summary', 'length').first()).toHaveText('9');
    });

    await test.step("the page's edit reaches the disk, with the file's line ends", async () => {
      await append(page, '// typed');
      await expect.poll(() => read('twice.wgsl')).toBe(`${KERNEL.replaceAll('\n', '\r\n')}// typed`);
    });

    await test.step('dropped data is kept in the folder, and removing it deletes no file', async () => {
      const settings = () => JSON.parse(read('kernelpad.json'));
      await drop(page, { 'März.csv': '1,2' });
      const data = [{ slot: 'table', name: 'März.csv', path: 'data/Marz.csv' }];
      await expect.poll(settings).toEqual({ params: { n: 9 }, repeats: 1, data });
      await drop(page, { 'März.csv': '3,4' });
      await expect.poll(() => settings().data[0].path).toBe('data/2-Marz.csv');
      await button(page, 'Remove März.csv').click();
      await expect.poll(() => settings().data).toEqual([]);
      await drop(page, { 'again.csv': '1,2' });
      await expect.poll(() => settings().data).toEqual([{ ...data[0], name: 'again.csv' }]);
      expect([read('data/Marz.csv'), read('data/2-Marz.csv')]).toEqual(['1,2', '3,4']);
    });

    await test.step('when both change a file, both texts are kept', async () => {
      const slowWrite = async (route) => {
        write('twice.wgsl', `${KERNEL}// from the disk`);
        await route.continue();
      };
      await page.route('**/change', slowWrite, { times: 1 });
      await append(page, ' again');
      await expect(alerts(page)).toContainText('twice_page1.wgsl');
      await expect(region(page, 'Files')).toContainText('twice_page1.wgsl');
      await expect.poll(() => existsSync(join(folder, 'twice_page1.wgsl'))).toBe(true);
      expect(read('twice_page1.wgsl')).toBe(`${KERNEL}// typed again`);
      expect(read('twice.wgsl')).toBe(`${KERNEL}// from the disk`);
    });

    await test.step('once the command has ended, an edit is saved in the browser', async () => {
      command.kill();
      await expect(alerts(page).last()).toContainText('has ended');
      await openFile(page, 'main.ts');
      await append(page, '// late');
      await expect(alerts(page).last()).toContainText('saved in this browser');
      await saved(page);
      expect(page.url()).toContain('#saved=');
    });
  } finally {
    command.kill();
  }
});

test('it answers only its own page, and only about the folder', async () => {
  const folder = folderOf(doubling());
  const outside = test.info().outputPath('outside');
  mkdirSync(outside);
  writeFileSync(join(outside, 'secret.ts'), 'secret');
  symlinkSync(join(outside, 'secret.ts'), join(folder, 'linked.ts'));
  symlinkSync(join(outside, 'absent.ts'), join(folder, 'dangling.ts'));
  symlinkSync(outside, join(folder, 'door'));
  writeFileSync(join(folder, '.env'), 'secret');
  const { command, api } = await serveFolder(folder);
  async function ask(what, body, headers = {}) {
    const [response] = await once(
      request(new URL(what, api), { method: 'POST', headers }).end(JSON.stringify(body)),
      'response',
    );
    return { status: response.statusCode, text: String(Buffer.concat(await response.toArray())) };
  }
  try {
    expect(api.hostname).toBe('127.0.0.1');
    expect(Object.keys(JSON.parse((await ask('snapshot')).text).outline.files)).toEqual(['main.ts', 'twice.wgsl']);
    const change = { name: 'new.ts', to: 'text' };
    expect((await ask('change', change, { Origin: 'https://example.org' })).status).toBe(403);
    expect((await ask('snapshot', undefined, { Host: `example.org:${api.port}` })).status).toBe(403);
    expect((await ask('../another-key/change', change)).status).toBe(404);
    expect(existsSync(join(folder, 'new.ts'))).toBe(false);

    for (const name of ['../outside/new.ts', 'door/new.ts', 'linked.ts', 'dangling.ts', '.git/new.ts', 'run.sh']) {
      expect((await ask('change', { name, to: 'text' })).status, name).toBe(422);
    }
    for (const path of ['../outside/secret.ts', 'linked.ts', '.env']) {
      expect((await ask('list-data', [{ name: 'a', path }])).status).toBe(422);
      expect((await ask('data', path)).status).toBe(422);
    }
    symlinkSync(outside, join(folder, 'data'));
    expect((await ask('keep-data', 'text', { 'File-Name': 'a.csv' })).status).toBe(422);
    expect(await ask('change', { name: 'lib/new.ts', to: 'text' })).toEqual({ status: 200, text: 'true' });
    expect(await ask('change', { name: 'lib/new.ts', from: 'other' })).toEqual({ status: 200, text: 'false' });
    expect(readFileSync(join(folder, 'lib/new.ts'), 'utf8')).toBe('text');
  } finally {
    command.kill();
  }
});
