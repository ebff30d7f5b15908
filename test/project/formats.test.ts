import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { deflateSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { createRandom } from '../../src/experiment/random';
import { decodeLink, encodeLink, isLink, ProjectError, readProjectFile, writeProjectFile } from '../../src/project';
import { crc32 } from '../../src/project/bytes';
import { example } from './example';

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));
const text = fc.string({ unit: 'binary' });
const key = fc.stringMatching(/^[a-zé]\w{0,8}$/);
const param = fc.oneof(
  text,
  fc.boolean(),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0),
);
const projects = fc.record(
  {
    name: text,
    files: fc.dictionary(key, text),
    params: fc.dictionary(key, param),
    data: fc.array(fc.record({ slot: key, name: text, bytes: fc.uint8Array() }, { requiredKeys: ['name', 'bytes'] })),
    preset: text,
    seed: fc.nat(),
    variants: fc.array(text),
    loopBudget: fc.integer({ min: 1 }),
  },
  { requiredKeys: ['name', 'files', 'params', 'data'] },
);

function linkAround(plain) {
  const packed = deflateSync(Buffer.from(plain));
  const payload = Buffer.from(packed).toString('base64url');
  return `#v1=${payload.length}.${crc32(packed)}.${payload}`;
}

describe('links', () => {
  const link = encodeLink(example);

  test('version 1 opens', () => {
    expect(decodeLink(fixture('link-v1.txt').toString())).toEqual(example);
  });

  test('any project comes back as it went in', () => {
    fc.assert(
      fc.property(projects, (project) => void expect(decodeLink(encodeLink(project))).toEqual(project)),
      { seed: 1 },
    );
  });

  test('a link opens inside a URL, wrapped by a mail program, and with a full stop after it', () => {
    const mailed = `https://example.org/pad/${link.replace(/.{60}/g, '$&\r\n')}).`;
    expect(isLink(mailed)).toBe(true);
    expect(decodeLink(mailed)).toEqual(example);
    expect(decodeLink(link.slice(1))).toEqual(example);
  });

  test('large data is named with its size and CRC-32, and small data stays', () => {
    const bytes = randomBytes(300_000);
    const hash = `crc32:${gzipSync(bytes).subarray(-8, -4).reverse().toString('hex')}`;
    const opened = decodeLink(encodeLink({ ...example, data: [{ name: 'big.raw', bytes }, ...example.data] }));
    expect(opened.data).toEqual(example.data);
    expect(opened.missingData).toEqual([...example.missingData, { name: 'big.raw', size: 300_000, hash }]);
  });

  test('a link that barely compresses comes back whole', () => {
    const project = { ...example, data: [{ name: 'noise', bytes: new Uint8Array(randomBytes(200_000)) }] };
    expect(Buffer.compare(decodeLink(encodeLink(project)).data[0].bytes, project.data[0].bytes)).toBe(0);
  });

  test('every cut is called a cut', () => {
    for (let end = 4; end < link.length; end++) expect(() => decodeLink(link.slice(0, end))).toThrow(/cut short/);
  });

  test('every changed character is noticed', () => {
    for (let at = link.indexOf('.') + 1; at < link.length - 1; at++) {
      const changed = link.slice(0, at) + (link[at] === 'a' ? 'b' : 'a') + link.slice(at + 1);
      expect(() => decodeLink(changed)).toThrow(/damaged/);
    }
  });

  test('newer, foreign and oversized links say so', () => {
    expect(() => decodeLink('#v2=anything')).toThrow(/newer Kernelpad/);
    expect(() => decodeLink('https://example.org/#top')).toThrow(/not a Kernelpad link/);
    expect(() => decodeLink(linkAround(new Uint8Array(20_000_000)))).toThrow(/expands to more than 8.00 MB/);
    expect(() => decodeLink('#v1=2000000.00000000.AAAA')).toThrow(/too large/);
  });

  test('a project too large for a link is refused when it is made', () => {
    for (const source of [' '.repeat(9_000_000), randomBytes(800_000).toString('hex')]) {
      expect(() => encodeLink({ ...example, files: { 'main.ts': source } })).toThrow(/too large for a link/);
    }
  });

  test('file names cannot leave the folder, and later fields are ignored', () => {
    const around = (fields) => linkAround(`${JSON.stringify({ ...example, data: [], ...fields })}\0`);
    for (const name of ['../a.ts', '/a.ts', 'a\\b.ts']) {
      expect(() => decodeLink(around({ files: { [name]: '' } }))).toThrow(/damaged: files/);
    }
    expect(decodeLink(around({ panel: 'timing' }))).toEqual({ ...example, data: [] });
  });

  test('whatever a link holds, it ends in a message for the user', () => {
    const contents = fc.oneof(
      fc.uint8Array(),
      fc.json().map((json) => `${json}\0`),
    );
    fc.assert(
      fc.property(contents, (plain) => void expect(() => decodeLink(linkAround(plain))).toThrow(ProjectError)),
      { seed: 1 },
    );
  });
});

describe('project files', () => {
  const file = writeProjectFile(example);

  test('version 1 opens', () => {
    expect(readProjectFile(fixture('v1.kernelpad.json'))).toEqual(example);
  });

  test('any project comes back as it went in', () => {
    fc.assert(
      fc.property(projects, (project) => void expect(readProjectFile(writeProjectFile(project))).toEqual(project)),
      { seed: 1 },
    );
  });

  test('a byte order mark and CRLF make no difference', () => {
    const saved = `\ufeff${file.replaceAll('\n', '\r\n')}`;
    expect(readProjectFile(saved)).toEqual(example);
    expect(readProjectFile(Buffer.from(saved))).toEqual(example);
  });

  test.each([
    [file.slice(0, 100), /cut short or damaged/],
    ['{"name": "other"}', /not a Kernelpad project file/],
    [file.replace('"version": 1', '"version": 2'), /newer Kernelpad/],
    [file.replace('"seed": 7', '"seed": "7"'), /seed is missing or not valid/],
    [file.replace('"base64": "', '"base64": "!'), /points.bin is not base64/],
  ])('a bad file names its fault (%#)', (content, message) => {
    expect(() => readProjectFile(content)).toThrow(message);
  });
});

test("a link's seed gives the numbers that it gave in version 1", () => {
  const random = createRandom(example.seed);
  const draws = [random.u32(2), random.i32(2, -50, 50), random.f32(2, -1, 1), random.normal(2)];
  expect([...draws.flatMap((values) => [...values]), random.int(1, 6), random.next()]).toEqual([
    1837975287, 2099764152, -19, -2, -0.6545515060424805, -0.18806588649749756, -0.9047077894210815,
    -0.3510928750038147, 5, 0.7465877942740917,
  ]);
});
