import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeLink, ProjectError } from '../../src/project';
import { encodeHostedLink, fileAddress, hostedAddress } from '../../src/project/hosted';
import { linksIn, resultsInFile } from '../../src/project/results/gather';
import { codeMark, isStale } from '../../src/project/shared';
import { makeLink, makeProjectFile, openLink, openProjectFile } from '../../src/project/sharing';
import { sizeWarning, sizingOf } from '../../src/project/sizing';
import { example } from './example';
import { exampleResults } from './results-example';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), 'utf8');
const catalogue = (files) => [{ id: 'demo', title: 'Demo', loadFiles: async () => files }];
const files = { ...example.files, 'README.md': '# Demo\n' };
const samples = catalogue(files);
const demo = { name: 'Demo', files, params: {}, data: [] };
const results = exampleResults(codeMark(files));
const extras = { panel: 'Timing', sizing: { gpu: 'fast', ms: 8 }, results };
const refuse = () => {
  throw new Error('Not asked for.');
};
const open = (link, known = samples) => openLink(link, known, refuse);
const seeded = { seed: 1, numRuns: 200 };

describe('results', () => {
  const whole = { project: example, ...extras, cautions: [] };

  test('come back from a link and from a project file', async () => {
    expect(await open(await makeLink(example, extras, samples))).toEqual(whole);
    expect(openProjectFile(makeProjectFile(example, extras))).toEqual(whole);
  });

  test('open as they were stored in version 1', async () => {
    expect(await open(fixture('link-v1-results.txt'))).toEqual(whole);
    expect(openProjectFile(fixture('v1-results.kernelpad.json'))).toEqual(whole);
    expect(await open(fixture('link-sample.txt'))).toEqual({
      ...whole,
      project: { ...demo, params: { n: 1001, kind: 'a b' }, seed: 7, variants: ['tuned'] },
      sample: 'demo',
    });
  });

  test('are stale once the code differs, and not for prose or line ends', () => {
    const edited = (change) => isStale(results, { files: { ...files, ...change } });
    expect(edited({ 'README.md': 'More', 'k.wgsl': files['k.wgsl'].replaceAll('\n', '\r\n') })).toBe(false);
    expect(edited({ 'k.wgsl': `${files['k.wgsl']} ` })).toBe(true);
    expect(edited({ 'new.ts': '' })).toBe(true);
  });

  test('that cannot be read are left out with a caution, and the project opens', async () => {
    const newer = { results: { ...results, report: { ...results.report, version: 2 } } };
    expect(await open(encodeLink(example, newer))).toEqual({
      project: example,
      cautions: [expect.stringMatching(/left out.*report.version/)],
    });
  });

  test('are found among pasted words and wrapped lines, and in files', async () => {
    const [short, long] = [await makeLink(demo, extras, samples), await makeLink(example, extras, samples)];
    const pasted = `One: https://a.example/${short},\r\nTwo <https://a.example/${long.replace(/.{70}/g, '$&\n')}> #url=https://a.example/b.json Four`;
    const links = linksIn(pasted);
    expect(links[2]).toBe('#url=https://a.example/b.json');
    for (const link of links.slice(0, 2)) expect((await open(link)).results).toEqual(results);
    const file = (json) => Buffer.from(`\ufeff${JSON.stringify(json)}`);
    expect(resultsInFile('lab.json', file(results.report))).toEqual({
      author: 'lab',
      code: '',
      report: results.report,
    });
    expect(resultsInFile('lab.json', file(results.sweep)).sweep).toEqual(results.sweep);
    expect(resultsInFile('renamed.json', Buffer.from(makeProjectFile(example, extras)))).toEqual(results);
    expect(() => resultsInFile('a.kernelpad.json', Buffer.from(makeProjectFile(example, {})))).toThrow(/no results/);
  });
});

test('a small link with more files than the page could list is refused', async () => {
  const many = Object.fromEntries(Array.from({ length: 2001 }, (_, index) => [`${index}.ts`, '']));
  await expect(open(encodeLink({ ...demo, files: many }))).rejects.toThrow(/too large: it has 2,001 files/);
});

describe('links to a sample', () => {
  const chosen = { ...demo, preset: 'full', params: { n: 777, kind: 'a b' }, seed: 3 };

  test('can be read, and hold no files', async () => {
    const link = await makeLink(chosen, { panel: 'Sweep' }, samples);
    expect(link).toBe(`#sample=demo&preset=full&n=777&kind=a+b&seed=3&panel=Sweep&v=${codeMark(files)}`);
    expect(await open(`https://a.example/${link}).`)).toEqual({
      project: chosen,
      panel: 'Sweep',
      sample: 'demo',
      cautions: [],
    });
  });

  test.each([
    { files: { ...files, 'README.md': 'Mine' } },
    { files: example.files },
    { name: 'Mine' },
    { data: example.data },
    { params: { seed: 1 } },
    { params: { rows: '1\n2' } },
    { fieldOfALaterRelease: 1 },
  ])('give way to a whole link where they would lose something (%#)', async (change) => {
    expect(await makeLink({ ...demo, ...change }, {}, samples)).toMatch(/^#v1=/);
  });

  test('bring back any settings', async () => {
    const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('007', '1e3', 'true', '&v=', '%20', ' '));
    const value = fc.oneof(text, fc.boolean(), fc.double({ noNaN: true, noDefaultInfinity: true }));
    const key = fc.oneof(fc.stringMatching(/^[a-zé][a-z &=]{0,8}$/), fc.constantFrom('v', 'results', 'r'));
    const settings = fc.record(
      { params: fc.dictionary(key, value), preset: text, seed: fc.nat(), variants: fc.array(text) },
      { requiredKeys: ['params'] },
    );
    const asText = ({ params, ...rest }) => ({ ...rest, params: Object.entries(params).map(String) });
    const comesBack = async (settings) => {
      const { project, cautions } = await open(await makeLink({ ...demo, ...settings }, {}, samples));
      expect([asText(project), cautions]).toEqual([asText({ ...demo, ...settings }), []]);
    };
    await fc.assert(fc.asyncProperty(settings, comesBack), seeded);
  });

  test('say so when the sample has changed or gone', async () => {
    const link = await makeLink(chosen, extras, samples);
    const opened = await open(link, catalogue({ ...files, 'main.ts': '// later' }));
    expect(opened.cautions).toEqual([expect.stringMatching(/Demo has changed since/)]);
    expect([opened.sample, isStale(opened.results, opened.project)]).toEqual([undefined, true]);
    await expect(open(link, [])).rejects.toThrow(/no sample named "demo"/);
  });

  test('never pass for other settings when cut', async () => {
    const link = await makeLink(chosen, extras, samples);
    for (let end = '#sample=demo&p'.length; end < link.length; end++) {
      const opened = await open(link.slice(0, end)).catch((error) => error);
      if (opened instanceof Error) expect(opened.message).toMatch(/cut short/);
      else if (opened.cautions.length) expect(opened.cautions[0]).toMatch(/cut short/);
      else expect(opened.project).toEqual(chosen);
    }
  });

  test('end in a project or in a message, whatever follows', async () => {
    const word = fc.constantFrom(
      '&',
      '=',
      'seed',
      'v',
      'results',
      'sized',
      'repeats',
      '__proto__',
      '-1',
      '%',
      'e9',
      '.',
    );
    const isHandled = (words) =>
      open(`#sample=demo&${words.join('')}`).then(
        ({ project }) => project.files['main.ts'] === files['main.ts'],
        (error) => error instanceof ProjectError,
      );
    await fc.assert(fc.asyncProperty(fc.array(word, { maxLength: 12 }), isHandled), { seed: 1, numRuns: 1000 });
  });
});

describe("a hosted file's address", () => {
  test.each([
    ['https://gist.github.com/owner/0a1b#file-a-json', 'https://gist.githubusercontent.com/owner/0a1b/raw'],
    ['https://gist.github.com/owner/0a1b/', 'https://gist.githubusercontent.com/owner/0a1b/raw'],
    ['https://gist.github.com/owner/0a1b/ff01', 'https://gist.githubusercontent.com/owner/0a1b/raw/ff01'],
    ['https://gist.github.com/owner/0a1b/raw/ff/a.json', 'https://gist.githubusercontent.com/owner/0a1b/raw/ff/a.json'],
    [
      'https://github.com/owner/r/blob/main/x/a.json?plain=1',
      'https://raw.githubusercontent.com/owner/r/main/x/a.json',
    ],
    ['https://a.example/week 1/a.json?v=2&b=%26', 'https://a.example/week%201/a.json?v=2&b=%26'],
  ])('%s is that of the file itself', (typed, address) => {
    expect(hostedAddress(`https://b.example/${encodeHostedLink(typed)}`).href).toBe(address);
    expect(hostedAddress(`#url=${encodeURIComponent(typed)}`).href).toBe(address);
  });

  test.each([
    ['http://a.example/a.json', /https/],
    ['file:///a.json', /https/],
    ['a.json', /https/],
    ['https://me:secret@a.example/a.json', /password/],
    ['https://github.com/owner/r', /page of GitHub/],
  ])('%s is refused', (typed, message) => expect(() => fileAddress(typed)).toThrow(message));
});

test('a link warns only readers whose GPU is much slower, and only of long runs', () => {
  const on = (vendor, software = false) => ({ name: vendor, vendor, software, features: [] });
  const warning = (ms, reader) => sizeWarning(reader, sizingOf(exampleResults('', 2 * ms).report));
  expect(warning(500, on('google', true))).toMatch(/much faster GPU than this software adapter.*minutes/);
  expect(warning(500, on('intel'))).toMatch(/seconds/);
  expect([warning(5000, on('amd')), warning(50, on('intel')), warning(1, on('google', true))]).toEqual(Array(3));
  expect(sizeWarning(on('intel'), undefined, 'full')).toMatch(/preset "full"/);
});
