import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { HARDWARE, SOFTWARE } from '../../cli/chromium';
import { readFolder } from '../../cli/folder';
import { serve } from '../../cli/server';
import { Session } from '../../cli/session';

export { expect };

/** The folder of public files with known answers, if there is one. */
export const DATA = process.env.KERNELPAD_DATA;

export const sample = (id) => readFolder(join('src/samples', id));

export const attach = (path, slot = undefined) => ({ slot, name: basename(path), bytes: readFileSync(path) });

/** `files` with one replacement, which must apply. */
export function edited(files, name, from, to) {
  expect(files[name]).toContain(from);
  return { ...files, [name]: files[name].replace(from, to) };
}

export const kernelpad = (...args) =>
  new Promise((resolve) => {
    execFile(process.execPath, ['dist/cli/main.js', ...args], { maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });

export const test = base.extend({
  session: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const session = await Session.open([process.env.KERNELPAD_GPU ? HARDWARE : SOFTWARE]);
      await use(session);
      await session.close();
    },
    { scope: 'worker' },
  ],
  app: [
    // biome-ignore lint/correctness/noEmptyPattern: as above
    async ({}, use) => {
      const server = await serve(0);
      await use(server.url);
      server.close();
    },
    { scope: 'worker' },
  ],
  baseURL: ({ app }, use) => use(app),
  /** Runs files through the sandbox, with one repeat unless told otherwise. */
  run: ({ session }, use) => use((files, options = {}) => session.run({ files, repeats: 1, ...options })),
});

export function folderOf(files) {
  const folder = test.info().outputPath('experiment');
  mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}
