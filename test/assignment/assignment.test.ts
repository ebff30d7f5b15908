import { describe, expect, test } from 'vitest';
import { histogram, SOLUTION, STARTER } from '../../e2e/support/assignment';
import { filesToCheck, handIn, isLocked, readAssignment, readWholeAssignment, studentCopy } from '../../src/assignment';
import { isCopyOf, isCopyOfOtherVersion, isUntouched, workToCarry } from '../../src/assignment/resume';
import { scoreCase } from '../../src/assignment/scoring';
import { emptyReport } from '../../src/report/report';

const teachers = (fields = {}) => ({
  name: 'Histogram',
  files: histogram(fields),
  params: { n: 777 },
  seed: 4242,
  data: [],
});
const withCase = (fields) => ({ cases: [{ name: 'A', ...fields }] });

describe('assignment.json', () => {
  test('reads alike with a byte order mark and Windows line ends', () => {
    const text = JSON.stringify(withCase({ points: 0.5 }), null, 2);
    const saved = `\uFEFF${text.replaceAll('\n', '\r\n')}\r\n`;
    expect(readAssignment({ 'assignment.json': saved })).toEqual(readAssignment({ 'assignment.json': text }));
  });

  test.each([
    [withCase({ privat: true }), 'cases[0] has the unknown field "privat"'],
    [withCase({ private: 'yes' }), 'cases[0].private must be true or false'],
    [withCase({ points: -1 }), 'cases[0].points must be at least 0'],
    [withCase({ name: ' ' }), 'cases[0].name must not be empty'],
    [withCase({ goals: [{ count: 'time', atMost: 1 }] }), 'cases[0].goals[0].count must be one of uploadBytes'],
    [withCase({ goals: [{ count: 'dispatches' }] }), 'needs either "atMost" or "atLeast"'],
    [{ cases: Array(101).fill({ name: 'A' }) }, 'cases must hold at most 100'],
    [{ cases: [] }, 'has no case'],
    [{ editable: ['cuont.wgsl'] }, 'lists cuont.wgsl as editable'],
    [{ editable: ['count.solution.wgsl'] }, 'lists count.solution.wgsl as editable'],
  ])('names mistake %#', (fields, message) => {
    expect(() => readWholeAssignment(histogram(fields))).toThrow(message);
  });
});

describe("the students' copy", () => {
  test('holds no solution, private case or setting of the teacher', () => {
    const copy = studentCopy(teachers());
    expect(JSON.stringify(copy)).not.toMatch(/Secret|777|4242|workgroupBarrier/);
    expect(readAssignment(copy.files).student).toEqual({ starter: { 'count.wgsl': STARTER }, privatePoints: 4 });
    expect(Object.keys(copy.files).filter((name) => !isLocked(copy.files, name))).toEqual(['count.wgsl']);
  });

  test('is refused while the starter is the solution, though a student may hand that in', () => {
    const solved = (project) => ({ ...project, files: { ...project.files, 'count.wgsl': SOLUTION } });
    expect(() => studentCopy(solved(teachers()))).toThrow('still the solution');
    const { files } = handIn(solved(studentCopy(teachers(), { keepSolution: true })), 'A "B"');
    expect(readAssignment(files).student?.name).toBe('A "B"');
    expect(Object.keys(files)).not.toContain('count.solution.wgsl');
  });

  test('is resumed only for the same assignment, and lends its work to a changed one', () => {
    const given = studentCopy(teachers());
    const worked = { ...given.files, 'count.wgsl': 'mine' };
    const handed = handIn({ ...given, files: worked }, 'A').files;
    const changed = studentCopy(teachers({ hints: ['New.'] })).files;
    const other = studentCopy(teachers({ id: 'other' })).files;
    expect([given.files, worked, handed, teachers().files].map(isUntouched)).toEqual([true, false, false, false]);
    expect([given.files, changed].map((files) => isCopyOf(files, worked))).toEqual([true, false]);
    expect([worked, handed, other].map((files) => isCopyOfOtherVersion(changed, files))).toEqual([true, false, false]);
    expect(workToCarry(changed, worked)).toEqual({ 'count.wgsl': 'mine' });
    const restarted = studentCopy({ ...teachers(), files: { ...histogram(), 'count.wgsl': '' } }).files;
    expect(workToCarry(restarted, worked)).toEqual({});
  });
});

test('only the editable files of a submission are taken, and none reaches the judge', () => {
  const files = histogram();
  const submission = { 'count.wgsl': 'theirs', 'main.ts': 'theirs', 'extra.wgsl': 'theirs' };
  const given = { 'README.md': files['README.md'], 'main.ts': files['main.ts'], 'count.wgsl': STARTER };
  expect(filesToCheck(files, readAssignment(files), submission)).toEqual({
    judgeFiles: given,
    files: { ...given, 'count.wgsl': 'theirs' },
  });
  expect(() => filesToCheck(files, readAssignment(files), { 'main.ts': '' })).toThrow('none of the files');
});

test('work that was not counted meets no upper limit, and a skipped variant earns nothing', () => {
  const goals = [
    { count: 'dispatches', atMost: 5 },
    { count: 'segments', atMost: 5 },
  ];
  const [each] = readAssignment(histogram(withCase({ goals }))).cases;
  const score = (...variants) => scoreCase(each, { ...emptyReport(), verdict: 'pass', variants });
  const variant = (complete) => ({
    device: 'gpu',
    verdict: 'pass',
    traffic: { dispatches: 1, partial: !complete },
    access: { kernels: [], gaps: [], complete },
  });
  expect(score(variant(true))).toMatchObject({ verdict: 'pass', points: 3 });
  expect(score(variant(false))).toMatchObject({ verdict: 'fail', points: 1, correct: true });
  expect(score({ device: 'gpu', verdict: 'skipped' }, variant(true))).toMatchObject({ verdict: 'error', points: 0 });
});
