import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { isClassZip, readClassFile, readFolder, wantedBy } from '../../src/grading';
import { writeProjectFile } from '../../src/project';
import { assignment, csvOf, handedIn, linkOf } from './class';

const wanted = wantedBy(assignment());
const [a, b, task] = ['a', 'b', 'task'].map((code) => linkOf({ 'sum.wgsl': code }));
const brief = (submissions) =>
  submissions.map(({ name, files, fault, hosted }) => [name, files?.['sum.wgsl'] ?? fault ?? hosted]);
const read = (content, columns = undefined, name = 'class.csv') =>
  readClassFile({ name, bytes: Buffer.from(content) }, wanted, columns);
const BOTH = [
  ['Zoë Adams', 'a'],
  ['Bo Li', 'b'],
];

describe('a table', () => {
  const blackboard = csvOf(
    [
      ['Username', 'Last Name', 'First Name', 'Question ID 1', 'Question 1', 'Answer 1'],
      ['za', 'Adams', 'Zoë', 'Q1', `<p>Solve ${task}</p>`, `<p>${a}</p>`],
      ['bl', 'Li', 'Bo', 'Q1', `<p>Solve ${task}</p>`, b],
    ],
    '\t',
  );
  test.each(
    Object.entries({
      Canvas: csvOf([
        [
          'name',
          'id',
          'sis_id',
          'section',
          'submitted',
          'attempt',
          `41: Solve ${task} and paste your link`,
          '1.0',
          'score',
        ],
        ['Zoë Adams', '7', 's7', 'A', '2026-01-02 10:00:00 UTC', '1', a, '0', '0'],
        ['Bo Li', '8', 's8', 'A', '2026-01-02 11:00:00 UTC', '1', b, '0', '0'],
      ]),
      'a gradebook': csvOf([
        ['Student', 'ID', 'Section', 'Notes'],
        ['    Points Possible', '', '', ''],
        ['Zoë Adams', '7', 'A', a],
        ['Bo Li', '8', 'A', b],
      ]),
      Moodle: `\ufeff${csvOf([
        ['Identifier', 'Full name', 'Email address', 'Status', 'Online text', 'Feedback comments'],
        [
          'Participant 7',
          'Zoë Adams',
          'z@example.org',
          'Submitted',
          `<p dir="ltr" style="text-align: left;"><a href="${a}">${a.slice(0, 70)}...</a><br></p>`,
          '',
        ],
        [
          'Participant 8',
          'Bo Li',
          'b@example.org',
          'Submitted',
          `<p>${b.slice(0, 90)}<wbr>${b.slice(90)}&nbsp;thanks</p>`,
          '',
        ],
      ])}`,
      'Blackboard in UTF-16': Buffer.from(`\ufeff${blackboard}`, 'utf16le'),
      'Google Forms': csvOf([
        ['Timestamp', 'Email Address', 'What is your name?', 'Paste it here', 'Comments'],
        ['1/2/2026 9:00:00', 'z@example.org', 'Zoë Adams', `Here:\n${a}.\nThanks!`, 'Hard, but "fun"'],
        ['1/2/2026 9:05:00', 'b@example.org', ' Bo  Li', b.replace(/.{76}/g, '$&\n'), ''],
      ]),
      'Excel with semicolons and a title': `sep=;\r\nLab 3, submissions;;\r\n;;\r\n${csvOf(
        [
          ['Name', 'Vorname', 'Abgabe'],
          ['Adams', 'Zoë', `=HYPERLINK("${a}";"here")`],
          ['', '', ''],
          ['Li', 'Bo', b],
        ],
        ';',
      )}`,
      'no headings': `Zoë Adams,${a}\nBo Li, "${b}"\n`,
      'links first': `url,student\n${a},Zoë Adams\n${b},Bo Li`,
      'a mail filter': `name,link\nZoë Adams,https://filter.example.org/?url=${encodeURIComponent(a)}&data=1\nBo Li,<${b}>`,
    }),
  )('from %s', async (_, content) => expect(brief(await read(content))).toEqual(BOTH));

  test('gives every row its own outcome', async () => {
    const rows = [
      ['Adams, Zoë', `${a}`],
      ['Empty', ''],
      ['Text', 'see my mail'],
      ['Cut', a.slice(0, -9)],
      ['Bar', 'https://example.org/#saved=x1'],
      ['Both', `${a} or rather ${b}`],
      ['Hosted', 'https://example.org/#url=https://example.org/a.json'],
    ];
    const found = await read(`Name,Link\n${rows.map((row) => row.join(',')).join('\n')}`);
    expect(brief(found)).toEqual([
      ['Adams, Zoë', 'a'],
      ['Empty', 'Nothing was handed in.'],
      ['Text', expect.stringContaining('not a Kernelpad link')],
      ['Cut', expect.stringContaining('cut short')],
      ['Bar', expect.stringContaining('address bar')],
      ['Both', 'a'],
      ['Both', 'b'],
      ['Hosted', 'https://example.org/a.json'],
    ]);
    expect(Object.keys(found[0].files)).toEqual(['sum.wgsl']);
  });

  test('without headings loses no first student', async () => {
    for (const answer of ['', 'I will send my link later'])
      expect(await read(`Al Ames,${answer}\nBo Li,${b}`)).toHaveLength(2);
    expect(brief(await read(`Student 1,${a}\nStudent 2,${b}`))).toHaveLength(2);
  });

  test('names the cause where it is ambiguous, and takes a choice', async () => {
    const twoLabs = `Name,Lab 1,Lab 2\nZoë Adams,${b},${a}\nBo Li,,${b}`;
    await expect(read(twoLabs)).rejects.toThrow('links in several columns: 2 ("Lab 1"), 3 ("Lab 2")');
    expect(brief(await read(twoLabs, { link: 'lab 2' }))).toEqual(BOTH);
    await expect(read(twoLabs, { link: 'Lab 3' })).rejects.toThrow('no column "Lab 3"');
    const apart = `Adams,Zoë,${a}\nLi,Bo,${b}`;
    await expect(read(apart)).rejects.toThrow('names could be in several columns: 1 ("Adams"), 2 ("Zoë")');
    expect(brief(await read(apart, { name: ['2', '1'] }))).toEqual(BOTH);
    await expect(read('Name,Link\nBo Li,Click here')).rejects.toThrow('has no Kernelpad links');
    await expect(read(`Name,Link\n"Zoë,${a}\nBo Li,${b}`)).rejects.toThrow('row 2: a quote is not closed');
    await expect(read(zipSync({ a: strToU8('a') }), {}, 'class.xlsx')).rejects.toThrow('Save it as CSV');
    expect((await read(Buffer.from(`Name,Link\nZoë,${a}`, 'latin1')))[0].note).toContain('not in UTF-8');
  });
});

describe('a folder', () => {
  const file = (code, name = undefined) => writeProjectFile(handedIn({ 'sum.wgsl': code }, name));
  const zip = (entries) =>
    zipSync(Object.fromEntries(Object.entries(entries).map(([path, each]) => [path, Buffer.from(each)])));
  const folder = (entries, tops = []) =>
    readFolder(
      { name: 'class', paths: Object.keys(entries), read: async (path) => Buffer.from(entries[path]) },
      wanted,
      tops,
    );

  test.each(
    Object.entries({
      'files from Hand in': {
        'Bo Li - Sum.kernelpad (1).json': file('b', 'Bo Li'),
        'Zoe Adams - Sum.kernelpad.json': file('a', 'Zoë Adams'),
        '.DS_Store': '',
      },
      'files named by the teacher': {
        'Bo Li.json': file('b', 'Zoë Adams'),
        'Zoë Adams.zip': zip({ 'sum/sum.wgsl': 'a', 'sum/main.ts': '' }),
      },
      subfolders: {
        'Bo Li/work/sum.wgsl': 'b',
        'Bo Li/notes.pdf': '',
        'Zoë Adams/link.txt': a,
        'Zoë Adams/x.kernelpad.json': file('a'),
      },
      Moodle: {
        'Bo Li_8_assignsubmission_file/x.zip': zip({ 'x.kernelpad.json': file('b') }),
        'Zoë Adams_7_assignsubmission_onlinetext/onlinetext.html': `<a href="${a}">${a}</a>`,
      },
    }),
  )('of %s, also zipped', async (_, entries) => {
    expect(brief(await folder(entries))).toEqual(BOTH.toReversed());
    const wrapped = zip(Object.fromEntries(Object.entries(entries).map(([path, each]) => [`Lab 3/${path}`, each])));
    expect(brief(await read(wrapped, {}, 'class.zip'))).toEqual(BOTH.toReversed());
  });

  test("with Canvas's and Blackboard's names", async () => {
    const found = await folder({
      'adamszoe_LATE_7_901_sum-1.wgsl': 'a',
      'Lab 3_bli_attempt_2026-01-02-10-00-00.txt': 'Name: Bo Li (bli)',
      'Lab 3_bli_attempt_2026-01-02-10-00-00_x.kernelpad.json': file('b'),
    });
    expect(brief(found)).toEqual([
      ['adamszoe', 'a'],
      ['bli', 'b'],
    ]);
    expect(found).toMatchObject([{ id: '7' }, { submitted: '2026-01-02-10-00-00' }]);
  });

  test('keeps what is damaged to its own row', async () => {
    const bomb = zip({ 'sum.wgsl': 'a' });
    new DataView(bomb.buffer).setUint32(Buffer.from(bomb).lastIndexOf('PK\x01\x02') + 24, 2 ** 31, true);
    const entries = {
      '1.json': file('a').slice(0, 99),
      '2.zip': 'no',
      '3.zip': bomb,
      '4.pdf': '',
      '6.wgsl': ' '.repeat(2e6),
      '7.json': file('b'),
    };
    const reasons = [
      /cut short or damaged/,
      /not a zip/,
      /unpacks to more/,
      /No project file/,
      /No project file/,
      /larger than/,
      /^b$/,
    ];
    expect(brief(await folder(entries, ['5']))).toEqual(
      reasons.map((reason, i) => [`${i + 1}`, expect.stringMatching(reason)]),
    );
  });

  test('a zip of a class is told from that of an experiment', () => {
    const isClass = (entries) => isClassZip({ name: 'a.zip', bytes: zip(entries) });
    expect(isClass({ 'a/sum.wgsl': '', 'b/sum.wgsl': '' })).toBe(true);
    expect(isClass({ 'a/sum.wgsl': '', 'a/main.ts': '' })).toBe(false);
  });
});

test("a student's copy is not graded against", () => expect(() => wantedBy(handedIn({}))).toThrow("student's copy"));
