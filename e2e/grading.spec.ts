import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { SOFTWARE } from '../cli/chromium';
import { BrowserMachine } from '../cli/machines';
import { serve } from '../cli/server';
import { Grading } from '../src/grading';
import { writeProjectFile } from '../src/project';
import { assignment, classOf, handedIn, host, KINDS, SOLUTION, STARTER, tableOf } from '../test/grading/class';
import { doubling } from './page-driver';
import { expect, folderOf, test } from './support';

// A whole class, or a browser started several times, takes long on a busy machine.
test.describe.configure({ timeout: 300_000 });

function saved(name, content) {
  const path = test.info().outputPath(name);
  writeFileSync(path, content);
  return path;
}

/** `onProgress` sees standard error so far, and may end the command. */
async function command(args, onProgress = (_stderr, _child) => {}) {
  const env = { ...process.env, XDG_STATE_HOME: test.info().outputPath('state') };
  const child = spawn(process.execPath, ['dist/cli/main.js', ...args, '--software'], { env });
  let [stdout, stderr] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => {
    stderr += text;
    onProgress(stderr, child);
  });
  const [status] = await once(child, 'close');
  return { status, stdout, stderr };
}

function expectGrades(rows, students) {
  const expected = students.map(({ name, verdict, points, reason }) => ({
    name,
    verdict,
    points,
    reason: expect.stringMatching(reason),
  }));
  expect(rows.map(({ name, verdict, points, reason }) => ({ name, verdict, points, reason }))).toEqual(expected);
}

test('a class of 100 is graded rightly, through an interruption and a changed submission', async () => {
  const students = classOf(100);
  const args = ['grade', folderOf(assignment().files), saved('class.csv', tableOf(students)), '--json'];
  const first = await command(
    args,
    (stderr, child) => /Student 22 /.test(stderr) && !child.killed && child.kill('SIGINT'),
  );
  expect(first.status).toBe(130);
  const before = JSON.parse(first.stdout);
  expect(before[99]).toMatchObject({ verdict: 'ungraded', points: null });

  const [answer, verdict, points, reason] = KINDS.wrong;
  Object.assign(students[0], { answer: answer('second thoughts'), verdict, points, reason });
  saved('class.csv', tableOf(students));
  const out = test.info().outputPath('out');
  const { status, stdout, stderr } = await command([...args, '--out', out]);
  expect(stderr).toMatch(/grades kept from earlier. Changed since, and so graded again: 1 submission/);
  expect(stderr).not.toContain('Student 4 ');
  const rows = JSON.parse(stdout);
  expectGrades(rows, students);
  expect(status).toBe(0);
  expect(rows.slice(1, 22)).toEqual(before.slice(1, 22));

  const ran = rows.filter(({ cases }) => cases);
  expect(new Set(ran.map(({ seed }) => seed)).size).toBe(ran.length);
  expect(ran.every(({ device, unverified }) => /swiftshader/i.test(device) && !unverified)).toBe(true);
  expectGrades(
    Papa.parse(readFileSync(`${out}/grades.csv`, 'utf8').trim(), { header: true }).data.map((row) => ({
      ...row,
      points: Number(row.points),
    })),
    students,
  );
  expect(readdirSync(test.info().outputPath('state/kernelpad'))).toEqual([]);
});

test('TypeScript that hangs, crashes or cheats affects its own row alone', async () => {
  const project = assignment({ editable: ['host.ts', 'sum.wgsl', 'main.ts'], timeLimit: 3, cases: [{ name: 'Only' }] });
  const main = project.files['main.ts'];
  const answers = {
    hangs: [{ 'host.ts': host('for (;;);') }, 'fail', /did not end within 3 s/],
    hoards: [
      { 'host.ts': host('const all = []; for (;;) all.push(new Array(1e6).fill(0.5));') },
      /fail|error/,
      /did not end|memory/,
    ],
    destroys: [{ 'host.ts': host('gpu.device.destroy();') }, 'error', /lost/],
    poisons: [{ 'host.ts': host('Math.ceil = () => 0; GPUQueue.prototype.submit = () => {};') }, /fail|error/, /./],
    follows: [{}, 'pass', /^$/],
    checker: [
      {
        'sum.wgsl': STARTER,
        'main.ts': main.replace('a + b', '0').replace('gpu: run,', 'gpu: run, check: () => true,'),
      },
      'fail',
      /total/,
    ],
    skips: [{ 'host.ts': "export const run = (input, gpu, { skip }) => skip('Not today.');" }, 'error', /Not today/],
  };
  const submissions = Object.entries(answers).map(([name, [files]]) => ({
    name,
    source: name,
    files: { 'sum.wgsl': SOLUTION, ...files },
  }));
  const machine = new BrowserMachine([{ args: [...SOFTWARE.args, '--js-flags=--max-old-space-size=128'] }]);
  const grading = new Grading(project, submissions);
  expect(await grading.run([machine], { record() {} }).finally(() => machine.close())).toBeUndefined();
  expect(grading.rows).toMatchObject(
    Object.entries(answers).map(([name, [, verdict, reason]]) => ({
      name,
      verdict: expect.stringMatching(verdict),
      points: Number(name === 'follows'),
      reason: expect.stringMatching(reason),
      unverified: true,
    })),
  );
});

test('a failing machine is never charged to a student', async ({ session }) => {
  const project = assignment({ cases: [{ name: 'Only' }] });
  const submissions = ['Ada', 'Ben'].map((name) => ({
    name,
    source: name,
    files: { 'sum.wgsl': `${SOLUTION}// ${name}` },
  }));
  /** Really loses its device in the runs that `loses` picks. */
  async function gradeOn(loses, teachers = project) {
    let runs = 0;
    const run = (request) =>
      session.run(
        request.judgeFiles && loses(runs++)
          ? { ...request, files: { ...request.files, 'host.ts': host('gpu.device.destroy();') } }
          : request,
      );
    const grading = new Grading(teachers, submissions);
    const ending = await grading.run([{ run, reset: () => session.reset(), restart: () => session.reset() }], {
      record() {},
    });
    return { ending, grades: grading.rows.map(({ verdict, points }) => [verdict, points]) };
  }
  expect(await gradeOn((run) => run === 1)).toEqual({
    grades: [
      ['pass', 1],
      ['pass', 1],
    ],
  });
  expect(await gradeOn((run) => run >= 2)).toEqual({
    grades: [
      ['pass', 1],
      ['ungraded', null],
    ],
    ending: expect.stringMatching(/own solution does not pass.*lost/),
  });
  const mistaken = { ...project, files: { ...project.files, 'sum.solution.wgsl': STARTER } };
  expect((await gradeOn(() => false, mistaken)).ending).toMatch(
    /own solution does not pass here, with seed \d+\. Only: /,
  );
});

test('a hosted file is fetched only when asked for', async () => {
  let requests = 0;
  const file = writeProjectFile(handedIn({ 'sum.wgsl': SOLUTION }));
  const server = await serve(0, new Map([['/a.json', (_, response) => response.end(file, () => requests++)]]));
  const table = saved('class.csv', tableOf([{ name: 'Ada', answer: `https://example.org/#url=${server.url}a.json` }]));
  const args = ['grade', folderOf(assignment().files), table];
  const unasked = await command(args);
  expect([unasked.status, requests]).toEqual([1, 0]);
  expect(unasked.stdout).toMatch(/^Ada,ungraded,,.*not fetched/m);
  expect(unasked.stderr).toContain('--fetch');
  expect((await command([...args, '--fetch']).finally(server.close)).stdout).toMatch(/^Ada,pass,7,/m);
});

test.describe('with two Playwright servers', () => {
  const started = [];
  async function startServer() {
    const args = [
      'node_modules/playwright-core/cli.js',
      'run-server',
      '--host',
      '127.0.0.1',
      '--port',
      '0',
      '--unsafe',
    ];
    const child = spawn(process.execPath, args);
    started.push(child);
    const address = /ws:\S+/.exec(String((await once(child.stdout, 'data'))[0]))[0];
    return { child, address, host: new URL(address).host };
  }
  test.afterEach(() => {
    for (const child of started.splice(0)) child.stdin.end();
  });

  /** Ends the first server that gives a result once both have, so that the other is known to be there. */
  async function withOneEnded(args, signal) {
    const servers = await Promise.all([startServer(), startServer()]);
    const [doomed, survivor] = servers;
    const result = await command(
      [...args, '--json', ...servers.flatMap(({ address }) => ['--connect', address])],
      (stderr) => {
        if (!doomed.child.killed && servers.every(({ host }) => stderr.includes(`on ${host}`)))
          doomed.child.kill(signal);
      },
    );
    expect(result.stderr).toContain(`${doomed.host} is out`);
    expect(result.status).toBe(0);
    return { output: JSON.parse(result.stdout), hosts: new Set([doomed.host, survivor.host]) };
  }

  test('grading loses no submission when one is killed', async () => {
    const students = classOf(24, ['wrong', 'slow']);
    const folder = test.info().outputPath('class');
    for (const { name, answer } of students) {
      mkdirSync(`${folder}/${name}`, { recursive: true });
      writeFileSync(`${folder}/${name}/link.txt`, answer);
    }
    const { output, hosts } = await withOneEnded(['grade', folderOf(assignment().files), folder], 'SIGKILL');
    expectGrades(output, students);
    expect(new Set(output.map(({ machine }) => machine))).toEqual(hosts);
    expect(output.every(({ device }) => /swiftshader/i.test(device))).toBe(true);
  });

  test('a sweep with data loses no point when one is shut down', async () => {
    const data =
      "data: { note: { help: 'Any text' } }, input: ({ params, data }) => ({ x: new Uint32Array(params.n).fill(Number(readText(data.note[0]))) }),";
    const args = [
      'sweep',
      folderOf(doubling(data)),
      '--over',
      'n=1..40:+1',
      '--repeats',
      '1',
      '--data',
      saved('seven.txt', '7'),
    ];
    const { output, hosts } = await withOneEnded(args, 'SIGINT');
    expect(output.points.map(({ at, verdict }) => [at.n, verdict])).toEqual(
      Array.from({ length: 40 }, (_, i) => [i + 1, 'pass']),
    );
    expect(new Set(output.points.map(({ machine }) => machine))).toEqual(hosts);
    expect(output.points.every(({ adapter }) => /swiftshader/i.test(adapter))).toBe(true);
  });
});
