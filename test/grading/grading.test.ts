import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { Grading, gradesCsv } from '../../src/grading';
import { MachinePool } from '../../src/sandbox/machine-pool';
import { assignment } from './class';

test('names and reasons stay text, and namesakes stay apart', () => {
  const { rows } = new Grading(assignment(), [
    { name: '=1+1', source: 'row 2', fault: '@SUM(A1)\n\x1b[2J\u202e' },
    { name: 'Bo Li', id: '7', source: 'row 3', fault: 'a' },
    { name: 'Bo Li', id: '8', source: 'row 4', fault: 'b' },
    { name: 'Bo Li', id: '7', source: 'row 5', hosted: 'https://example.org/a.json' },
  ]);
  expect(Papa.parse(new TextDecoder().decode(gradesCsv(rows)).trim(), { header: true }).data).toMatchObject([
    { name: "'=1+1", verdict: 'error', points: '0', reason: "'@SUM(A1) \uFFFD[2J\uFFFD", maxPoints: '7' },
    { id: '7', note: 'Submission 1 of 2 by this student.' },
    { id: '8', note: '' },
    { id: '7', note: 'Submission 2 of 2 by this student.', verdict: 'ungraded', points: '' },
  ]);
});

/** Each takes the next of `starts`, and is gone after the last. */
const machine = (name, starts) => ({
  name,
  async restart() {
    if (starts-- <= 0) throw new Error('No answer.');
  },
});

test("a lost machine's item goes to another", async () => {
  const losses = [];
  const pool = new MachinePool([machine('a', 1), machine('b', 1), machine('c', 0)], {
    onLoss: (text) => losses.push(text),
  });
  const work = (item) =>
    pool.use(async ({ name }) => (name === 'a' ? Promise.reject(new Error('Closed.')) : item + name));
  expect(await Promise.all([1, 2, 3].map(work))).toEqual(['1b', '2b', '3b']);
  expect(losses).toEqual(['c is out: No answer.', 'a is out: No answer.']);
});

test('an item that brings down sound machines is given up alone, and the last loss ends all', async () => {
  const pool = new MachinePool([machine('a', 3)]);
  const fatal = () => Promise.reject(new Error('Crashed.'));
  await expect(pool.use(fatal)).rejects.toThrow('Crashed.');
  expect(await pool.use(async ({ name }) => name)).toBe('a');
  const results = await Promise.allSettled([pool.use(fatal), pool.use(fatal)]);
  expect(results.map(({ reason }) => reason.message)).toEqual(['a is out: No answer.', 'a is out: No answer.']);
});
