import fc from 'fast-check';
import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { exportProject } from '../../src/project/export';
import { readZip } from '../../src/project/export/zip';

const project = {
  name: 'Größe: a/b?',
  files: { 'main.ts': 'main', 'lib/größe.wgsl': 'fn f() {}', 'notes.md': '# Notes', 'table.json': '[]' },
  params: { n: 5, mode: 'fast' },
  preset: 'small',
  seed: 7,
  variants: ['tuned'],
  data: [
    { slot: 'a', name: '../点.csv', bytes: Uint8Array.of(0, 255, 13, 10) },
    { slot: 'b', name: 'CSV', bytes: Uint8Array.of(1) },
    { name: 'main.ts', bytes: Uint8Array.of(2) },
  ],
};
const zipOf = async (project) => (await exportProject(project, 'files')).bytes;
const entries = unzipSync(await zipOf(project));
const rezip = (rename, more = {}, options = {}) =>
  zipSync(
    { ...Object.fromEntries(Object.entries(entries).map(([path, bytes]) => [rename(path), bytes])), ...more },
    options,
  );
const textZip = (files, options = {}) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])), options);
const junk = Uint8Array.of(0, 5, 22, 7);

test('a zip holds plain files under names that any system takes', () => {
  expect(Object.keys(entries).map((path) => path.replace('Gro-e-a-b/', ''))).toEqual([
    ...Object.keys(project.files),
    ...['data/csv', 'data/2-CSV', 'data/main.ts', 'kernelpad.json'],
  ]);
});

test.each(
  Object.entries({
    'as it was made': rezip((path) => path),
    'by Finder': rezip((path) => path.normalize('NFD'), {
      '__MACOSX/Gro-e-a-b/._main.ts': junk,
      'Gro-e-a-b/.DS_Store': junk,
      'Gro-e-a-b/lib/': new Uint8Array(),
    }),
    'by Explorer, after Extract All': rezip((path) => `Download (1)/${path}`, {
      'Download (1)/Gro-e-a-b/Thumbs.db': junk,
    }),
    'by PowerShell': rezip((path) => path.replaceAll('/', '\\')),
    'from inside the folder, uncompressed': rezip((path) => path.replace(/^.*?\//, ''), {}, { level: 0 }),
  }),
)('it opens whole when zipped %s', async (_, zip) => {
  expect(await readZip('a.zip', zip)).toEqual({ project, leftOut: [] });
});

test('any data and settings come back', async () => {
  const file = fc.record({
    slot: fc.constantFrom('a', 'b'),
    name: fc.string({ unit: 'binary' }),
    bytes: fc.uint8Array(),
  });
  await fc.assert(
    fc.asyncProperty(fc.string(), fc.array(file, { maxLength: 4 }), fc.integer(), async (name, data, seed) => {
      const original = { ...project, name, data, seed };
      expect((await readZip('a.zip', await zipOf(original))).project).toEqual(original);
    }),
    { numRuns: 30 },
  );
});

test("a zip of someone's own folder opens, and names what it left out", async () => {
  const zip = textZip({ 'a/main.ts': '\uFEFFone\r\ntwo', 'a/x.csv': '1', 'a/node_modules/b/main.ts': '' });
  expect(await readZip('Mine.ZIP', zip)).toEqual({
    project: { name: 'Mine', files: { 'main.ts': 'one\ntwo' }, params: {}, data: [] },
    leftOut: ['x.csv'],
  });
  expect(await readZip('data.zip', textZip({ 'x.csv': '1' }))).toBeUndefined();
});

const withSettings = (json) => textZip({ 'main.ts': '', 'kernelpad.json': json });
const flipped = Buffer.from(textZip({ 'main.ts': 'const one = 1;' }, { level: 0 }));
flipped[flipped.indexOf('1;')] ^= 2;

test.each([
  [/cut short/, textZip({ 'main.ts': 'a' }).subarray(0, 40)],
  [/main.ts is damaged/, flipped],
  [/several experiments/, textZip({ 'a/main.ts': '', 'b/main.ts': '' })],
  [/cannot have a file named a\/\/b.ts/, textZip({ 'main.ts': '', 'a//b.ts': '' })],
  [/kernelpad.json, line 2/, withSettings('{\n"seed": 1,}')],
  [/seed is missing or not valid/, withSettings('{ "seed": "one" }')],
  [/no field named parms. It takes: name, params/, withSettings('{ "parms": {} }')],
  [/newer Kernelpad/, withSettings('{ "version": 2 }')],
  [/\.\.\/x, which is not in the folder/, withSettings('{ "data": [{ "name": "x", "path": "../x" }] }')],
  [/the limit is 20/, zipSync({ 'main.ts': new Uint8Array(21_000_000) }, { level: 0 })],
])('a bad zip is refused with %s', async (message, zip) => {
  await expect(readZip('a.zip', zip)).rejects.toThrow(message);
});

test('a damaged zip gives a message or a project, and never another error', async () => {
  const whole = rezip((path) => path);
  await fc.assert(
    fc.asyncProperty(fc.nat(whole.length - 1), fc.nat(255), async (at, byte) => {
      const outcome = await readZip('a.zip', whole.with(at, byte)).catch((error) => error);
      if (outcome instanceof Error) expect(outcome.name).toMatch(/^(Project|Data)Error$/);
      else expect(outcome.project.files['main.ts'] ?? 'main').toBe('main');
    }),
    { numRuns: 150 },
  );
});
