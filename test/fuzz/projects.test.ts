import { readFileSync } from 'node:fs';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readNumber } from '../../app/controls/numbers';
import { readAssignment } from '../../src/assignment/assignment';
import { DataError } from '../../src/data';
import { readClassFile } from '../../src/grading/submissions';
import { AmbiguousColumns } from '../../src/grading/submissions/columns';
import { encodeLink, ProjectError } from '../../src/project';
import { exportProject } from '../../src/project/export';
import { readZip } from '../../src/project/export/zip';
import { hostedAddress } from '../../src/project/hosted';
import { pack, unpack } from '../../src/project/payload';
import { encodeSampleLink } from '../../src/project/sample-link';
import { openLink, openProjectFile } from '../../src/project/sharing';
import { axisFrom } from '../../src/report/sweep/values';
import { example } from '../project/example';
import { fuzz } from './fuzz';

const fixture = (name) => readFileSync(`test/project/fixtures/${name}`, 'utf8');
const samples = [{ id: 'tiny', title: example.name, loadFiles: async () => example.files }];
const refuse = () => {
  throw new ProjectError('No hosted file is fetched.');
};
const open = (link) => openLink(link, samples, refuse);

function jsonOr(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

test('the text of a link', async () => {
  const short = await encodeSampleLink({ ...example, data: [], missingData: undefined }, {}, samples);
  await fuzz([encodeLink(example), short], open, [ProjectError]);
  await fuzz(['#url=https://example.org:8080/a%20b.kernelpad.json?v=1'], hostedAddress, [ProjectError]);
});

test('what a link with the right checksum holds', async () => {
  for (const name of ['link-v1.txt', 'link-v1-results.txt']) {
    const { json, bytes } = unpack(fixture(name).trim().split('#v1=')[1]);
    const repacked = (text) => open(`#v1=${pack(jsonOr(text), [bytes])}`);
    await fuzz([JSON.stringify(json)], repacked, [ProjectError], 100);
  }
});

test('project files', () =>
  fuzz(['v1.kernelpad.json', 'v1-results.kernelpad.json'].map(fixture), openProjectFile, [ProjectError]));

test('zips, and the settings in them', async () => {
  const entries = unzipSync((await exportProject(example, 'files')).bytes);
  const zips = [0, 6].map((level) => strFromU8(zipSync(entries, { level, mtime: '2020-01-01T12:00' }), true));
  await fuzz(zips, (text) => readZip('a.zip', strToU8(text, true)), [ProjectError, DataError], 100);

  const path = Object.keys(entries).find((name) => name.endsWith('kernelpad.json'));
  const withSettings = (text) => readZip('a.zip', zipSync({ ...entries, [path]: strToU8(text) }, { level: 0 }));
  await fuzz([strFromU8(entries[path])], withSettings, [ProjectError, DataError], 100);
});

test('assignment.json', () => {
  const [, documented] = /```json\n(.*?)```/s.exec(readFileSync('docs/assignments.md', 'utf8'));
  const read = (text) => readAssignment({ 'assignment.json': text, 'main.ts': '', 'sum.wgsl': '' });
  return fuzz([documented], read, [ProjectError]);
});

test("a class's table of links", () => {
  const link = `https://example.org/${encodeLink({ ...example, data: [] })}`;
  const table = `Name,ID,Link\n"A, B",7,${link}\nC,8,"<a href=""${link}"">mine</a>"\nD,9,\n`;
  const read = (text) => readClassFile({ name: 'class.csv', bytes: strToU8(text) }, { editable: ['k.wgsl'] });
  return fuzz([table], read, [ProjectError, DataError, AmbiguousColumns], 100);
});

test.for(['int', 'float'])('typed numbers and sweep values of kind %s', async (kind) => {
  await fuzz(['1,000,000', '-2.5e3', '1 024', '0,5'], (text) => {
    const { value = 0 } = readNumber(text, { kind });
    expect(kind === 'int' ? Number.isSafeInteger(value) : Number.isFinite(value)).toBe(true);
  });
  const readAxis = (text) => {
    const { values } = axisFrom('n', text, { kind });
    if (!values.every(Number.isFinite)) throw new RangeError(`${values.slice(0, 9)}`);
  };
  await fuzz(['1,2,5', '1..1e6', '-1..1:+0.25', '2^10..2^20:x4', '1..1e6:log7, 0..9:lin3'], readAxis, [Error]);
});
