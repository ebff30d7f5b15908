import { readdirSync, readFileSync } from 'node:fs';
import { checkAssignment, solutionOf } from '../src/assignment';
import { ANSWERS } from './lesson-answers';
import { expect, kernelpad, test } from './support';

const folders = readdirSync('src/lessons', { withFileTypes: true }).filter((entry) => entry.isDirectory());

function filesOf(id) {
  const names = readdirSync(`src/lessons/${id}`);
  return Object.fromEntries(names.map((name) => [name, readFileSync(`src/lessons/${id}/${name}`, 'utf8')]));
}

function withEdits(files, edits) {
  const edited = { ...files };
  for (const [name, from, to] of edits) {
    expect(edited[name]).toMatch(from);
    edited[name] = edited[name].replace(from, to);
  }
  return edited;
}

for (const { name: id } of folders) {
  test(`lesson ${id}: the solution passes, and the starter and a wrong answer fail`, async ({ session, run }) => {
    const files = filesOf(id);
    const solution = solutionOf(files);
    const { starter, wrong, right } = ANSWERS[id];
    const [mistake, reason, ...edits] = wrong;
    async function outcome(submission, options = {}) {
      const { verdict, cases } = await checkAssignment(session, { files, data: [] }, { submission, ...options });
      const failed = cases.find((each) => each.verdict !== 'pass');
      return failed?.verdict === 'fail' ? `${failed.kind}: ${failed.reason}` : (failed?.reason ?? verdict);
    }

    expect.soft(await outcome(solution), 'the solution').toBe('pass');
    expect.soft(await outcome(solution, { simulator: true, seed: 2 }), 'the solution, simulated').toBe('pass');
    const plainRun = await run({ ...files, ...solution }, { simulator: true, repeats: 0 });
    expect.soft([plainRun.verdict, plainRun.problems], 'Run, at the size that opens').toEqual(['pass', []]);
    expect.soft(await outcome(files), 'the starter').toMatch(starter);
    expect.soft(await outcome(withEdits(solution, edits)), `an answer that ${mistake}`).toMatch(reason);
    if (right)
      expect.soft(await outcome(withEdits(solution, right.slice(1))), `an answer that ${right[0]}`).toBe('pass');
  });
}

test('the command line takes a lesson by its name', async () => {
  const { status, stdout } = await kernelpad('run', 'bounds', '--software');
  expect(status).toBe(1);
  expect(stdout).toContain('changes.wgsl:8');
});
