import { checkAssignment, solutionOf } from '../src/assignment';
import { decodeLink } from '../src/project';
import { expect, folderOf, kernelpad, test } from './support';
import { histogram, SOLUTION, STARTER } from './support/assignment';

const projectOf = (files) => ({ files, data: [] });
const scores = ({ cases }) => cases.map(({ verdict, points, kind }) => [verdict, points, kind]);

test('the solution earns every point, with the same counts on WebGPU and on the simulator', async ({ session }) => {
  const goals = [
    'uploadBytes',
    'uploads',
    'readbackBytes',
    'readbacks',
    'dispatches',
    'storageAtomics',
    'storageReads',
  ];
  const files = histogram({
    cases: [{ name: 'All', params: { n: 200 }, goals: goals.map((count) => ({ count, atMost: 800 })) }],
  });
  for (const simulator of [false, true]) {
    const result = await checkAssignment(session, projectOf(files), {
      submission: solutionOf(files),
      seed: 9,
      simulator,
    });
    expect(result).toMatchObject({ verdict: 'pass', points: 8, maxPoints: 8, seed: 9, unverified: false, reason: '' });
    expect(result.cases[0].goals.map(({ value }) => value)).toEqual([800, 1, 16, 1, 1, 16, 200]);
  }
});

test('a submission earns only what it has done', async ({ session }) => {
  const check = (submission, fields = {}, options = {}) =>
    checkAssignment(session, projectOf(histogram(fields)), { submission, ...options });
  const one = { cases: [{ name: 'Few', params: { n: 50 } }] };

  await test.step('right, but over a goal', async () => {
    const result = await check({
      'count.wgsl': STARTER.replace('// Count x[id.x].', 'atomicAdd(&bins[x[id.x] % BINS], 1u);'),
    });
    expect(scores(result)).toEqual([
      ['pass', 1, undefined],
      ['fail', 2, 'goal'],
      ['pass', 4, undefined],
    ]);
    expect(result).toMatchObject({ verdict: 'fail', points: 7, maxPoints: 10, file: 'count.wgsl', line: 8 });
    expect(result.reason).toBe('Many: Atomics on storage: at most 16. This run: 256. Count in the workgroup first.');
  });
  await test.step('no answer is left in the buffers of the submission before', async () => {
    expect((await check({ 'count.wgsl': SOLUTION }, one)).verdict).toBe('pass');
    expect(scores(await check({ 'count.wgsl': STARTER }, one))).toEqual([['fail', 0, 'mismatch']]);
  });
  await test.step('a race fails, though the output is right', async () => {
    const racy = SOLUTION.replace('workgroupBarrier();', 'last = lane; $&');
    const result = await check({ 'count.wgsl': `${racy}var<workgroup> last: u32;` }, one);
    expect(scores(result)).toEqual([['fail', 0, 'race']]);
  });
  await test.step('a constant that the reference reads stays as given, and so do locked files', async () => {
    const main = histogram()['main.ts'].replace('params:', 'check: () => true, params:');
    const result = await check({ 'count.wgsl': SOLUTION.replace('BINS = 4u', 'BINS = 1u'), 'main.ts': main }, one);
    expect(scores(result)).toEqual([['fail', 0, 'mismatch']]);
  });
  await test.step('the solution cannot be imported', async () => {
    const files = histogram({ ...one, editable: ['count.wgsl', 'main.ts'] });
    const result = await check(
      { 'main.ts': files['main.ts'].replace('count.wgsl', 'count.solution.wgsl') },
      JSON.parse(files['assignment.json']),
    );
    expect(scores(result)).toEqual([['error', 0, 'compile']]);
  });
  await test.step('a starter that does not parse leaves the judge working', async () => {
    const files = histogram(one);
    const broken = {
      ...files,
      'count.wgsl': 'fn ??? {',
      'main.ts': files['main.ts'].replace('BINS, ', '').replaceAll('BINS', '4'),
    };
    expect((await checkAssignment(session, projectOf(broken), { submission: solutionOf(files) })).verdict).toBe('pass');
  });
  await test.step('editable TypeScript is unverified, and reaches neither the checker nor the reference', async () => {
    const editable = { ...one, editable: ['main.ts'] };
    const main = histogram()['main.ts'];
    const lenient = await check({ 'main.ts': main.replace('params:', 'check: () => true, params:') }, editable);
    expect(lenient).toMatchObject({ verdict: 'fail', points: 0, unverified: true });
    const skipping = main.replace('gpu({ x }, gpu) {', "gpu({ x }, gpu, { skip }) { skip('No.');");
    expect(await check({ 'main.ts': skipping }, editable)).toMatchObject({ verdict: 'error', points: 0 });
    const hanging = await check({ 'main.ts': main.replace('gpu) {', 'gpu) { for (;;);') }, editable, { timeLimit: 1 });
    expect(scores(hanging)).toEqual([['fail', 0, 'time-limit']]);
  });
});

test('the command line checks every case, and links without the secrets', async () => {
  const folder = folderOf(histogram());
  const [starter, solution, link] = await Promise.all([
    kernelpad('check', folder, '--simulator', '--json'),
    kernelpad('run', folder, '--simulator', '--solution'),
    kernelpad('link', folder),
  ]);
  expect(starter.status).toBe(1);
  expect(JSON.parse(starter.stdout)).toMatchObject({
    verdict: 'fail',
    points: 0,
    problems: { length: 3, 0: { kind: 'mismatch' } },
  });
  expect(solution.stdout).toContain('Met: Atomics on storage: at most 16. This run: 16.');
  expect(solution.stdout).toContain('10 of 10 points');
  expect(solution.status).toBe(0);
  expect(JSON.stringify(decodeLink(link.stdout))).not.toMatch(/Secret|777|workgroupBarrier/);
});
