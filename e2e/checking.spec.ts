import { edited, expect, sample, test } from './support';
import { experiment, outcome, PASS, variant } from './support/experiments';

test('a mismatch gives its count, first, worst and tolerance, located by shape', async ({ run }) => {
  const report = await run(
    experiment(`cpu: () => ({ grid: new Float32Array([1, 2, 3, 4, 5, 6]) }),
      gpu: (_, gpu) => ({ grid: gpu.array(new Float32Array([1, 2, 3.5, 4, 50, 6]), { shape: [2, 3] }) }),`),
  );
  expect(report.verdict).toBe('fail');
  expect(report.problems.map((problem) => problem.mismatch)).toEqual([
    {
      output: 'grid',
      differing: 2,
      total: 6,
      first: { at: 'grid[0, 2]', expected: '3', actual: '3.5' },
      worst: { at: 'grid[1, 1]', expected: '5', actual: '50' },
      tolerance: 'within 1e-4 × |expected| + 3e-5',
    },
  ]);
});

test('a planted bug in a kernel fails', async ({ run }) => {
  const report = await run(edited(sample('saxpy'), 'saxpy.wgsl', '+=', '='), { preset: 'test' });
  expect(outcome(report)).toMatchObject({ verdict: 'fail', problems: [{ kind: 'mismatch', variant: 'gpu' }] });
});

const verdicts = {
  'empty arrays alone': ['cpu: () => ({ y: [] }), gpu: () => ({ y: new Float32Array() }),', 'unchecked'],
  'a random array without a length': ['input: ({ params, random }) => random.f32(params.N), gpu: () => 1,', 'error'],
  'a misspelt field': ['CPU: () => 1, gpu: () => 1,', 'error'],
  'a parameter that is a bare number': ['params: { n: 100 }, gpu: () => 1,', 'error'],
  'no reference': ['gpu: () => 1, check: () => true,', 'unchecked'],
  'a reference alone': ['cpu: () => 1,', 'unchecked'],
  'nothing returned': ['cpu() {}, gpu() {},', 'unchecked'],
  'nothing returned by the GPU': ['cpu: () => ({ a: 1 }), gpu() {},', 'fail'],
  'a check that forgets to return': ['cpu: () => 1, gpu: () => 1, check() {},', 'error'],
  'an expected value': ['gpu: () => ({ a: 2 }), expected: () => ({ a: 2 }),', 'pass'],
  'a CPU variant that differs from the expected value': ['cpu: () => 3, gpu: () => 2, expected: () => 2,', 'fail'],
  'an output that the check cannot judge': [
    'cpu: () => 1, gpu: () => 1, check: () => ({ pass: false, unchecked: true }),',
    'unchecked',
  ],
  'a failed validation without a reference': ['gpu: () => 1, validate: (output) => output === 2,', 'fail'],
  'a passed validation without a reference': ['gpu: () => 1, validate: () => true,', 'unchecked'],
  'GPU code that tampers with its globals': ['cpu: () => 1, gpu() { Math.abs = () => 0; return 1.5; },', 'fail'],
  'variants that spoil their input': [
    'input: () => [1], cpu: (a) => ++a[0], gpu: { one: (a) => ++a[0], two: (a) => ++a[0] },',
    'pass',
  ],
  'a staged variant that leaves state behind': ['cpu: () => 1, gpu: { setup: () => [0], run: (a) => ++a[0] },', 'fail'],
  'a CPU variant that reads a tuning parameter': [
    "params: { t: param.int(1, { role: 'tuning' }) }, cpu: (_, { params }) => params.t, gpu: () => 1,",
    'error',
  ],
};

for (const [name, [body, verdict]] of Object.entries(verdicts)) {
  test(`${name} is ${verdict}`, async ({ run, session }) => {
    expect((await run(experiment(body))).verdict).toBe(verdict);
    if (name.includes('tampers')) await session.page.evaluate(() => window.kernelpad.reset());
  });
}

test('an input that changes the attached bytes spoils neither the next run nor a download', async ({
  run,
  session,
}) => {
  const files = experiment(`params: { n: param.int(1) }, data: { file: { help: '' } },
    input: ({ data }) => data.file[0].bytes[0]++, cpu: (first) => first,
    files: { copy: (_, { data }) => data.file[0].bytes },`);
  const data = [{ name: 'a.bin', bytes: Uint8Array.of(7) }];
  for (const n of [1, 2]) expect(variant(await run(files, { data, params: { n } }), 'cpu').summary.result).toBe(7);
  expect([...(await session.exportFile('copy'))]).toEqual([7]);
});

test('a check can run either side on another input', async ({ run }) => {
  const squaring = (gpu) =>
    experiment(`input: () => 2, cpu: (x) => x * x, gpu: ${gpu},
      check: async (_, { rerun }) => compare(await rerun.variant(3), await rerun.reference(3)),`);
  expect(outcome(await run(squaring('(x) => x ** 2')))).toEqual(PASS);
  expect((await run(squaring('(x) => x + x'))).problems[0].message).toContain('is 6, expected 9');
});

test('a staged variant is set up once, and keeps the arrays that it puts in its state', async ({ run }) => {
  const report = await run(
    experiment(`cpu: () => [7], gpu: {
      setup(_, gpu) { return { big: gpu.array(new Uint32Array(1000)) }; },
      run(state, gpu) { state.later ??= gpu.array(new Uint32Array([7])); return state.later; },
    },`),
    { repeats: 3 },
  );
  expect(outcome(report)).toEqual(PASS);
  const { setup, wallMs, endToEndMs, uploadBytes } = variant(report).timing;
  expect(uploadBytes).toBe(0);
  expect(endToEndMs).toBeCloseTo(wallMs + setup.wallMs);
});

test('a slow reference shows progress, and is computed again only when its answer can change', async ({ run }) => {
  const files = experiment(
    `params: { n: param.int(1), tile: param.int(1, { role: 'tuning' }) },
    cpu(_, { progress }) { for (const end = Date.now() + 400; Date.now() < end; ) progress(0.5); return k.USED; },
    gpu: () => k.USED,`,
    'const USED = 1; const UNUSED = 1;',
  );
  const computes = async (changed, options) => {
    let progressed = false;
    const onEvent = (event) => (progressed ||= event.progress?.fraction === 0.5);
    expect(outcome(await run(changed, { ...options, onEvent }))).toEqual(PASS);
    return progressed;
  };
  expect(await computes(files)).toBe(true);
  expect(await computes(edited(files, 'k.wgsl', 'UNUSED = 1', 'UNUSED = 2'))).toBe(false);
  expect(await computes(files, { params: { tile: 2 } })).toBe(false);
  expect(await computes(edited(files, 'k.wgsl', ' USED = 1', ' USED = 2'))).toBe(true);
  expect(await computes(files)).toBe(true);
  expect(await computes(files, { params: { n: 2 } })).toBe(true);
  expect(await computes(files, { params: { n: 2 }, seed: 5 })).toBe(true);
  expect(await computes(edited(files, 'main.ts', '400', '401'), { params: { n: 2 }, seed: 5 })).toBe(true);
});

test('without the reference, the GPU is timed and unchecked', async ({ run }) => {
  const report = await run(sample('saxpy'), { preset: 'test', skipReference: true });
  expect(report.variants.map(({ verdict }) => verdict)).toEqual(['skipped', 'unchecked']);
  expect(variant(report).timing.wallMs).toBeGreaterThan(0);
});

test('a mistake in a picture leaves the verdict alone', async ({ run }) => {
  const files = experiment(
    'cpu: () => 1, gpu: async (_, gpu) => (await gpu.frame(() => null.x), 1), view: () => null.x,',
  );
  expect(outcome(await run(files, { draw: true }))).toEqual(PASS);
});

test('a list of structs can be saved member by member', async ({ run, session }) => {
  const report = await run(experiment('gpu: () => ({ bodies: [{ at: [1, 2], id: 7 }, { at: [3, 4], id: 8 }] }),'));
  expect(report.files).toEqual(['bodies.at.npy', 'bodies.at.csv', 'bodies.id.npy', 'bodies.id.csv']);
  expect(String(await session.exportFile('bodies.at.csv'))).toMatch(/1,2\s+3,4/);
});

test('forgetting the export is an error', async ({ run }) => {
  const { problems } = await run(edited(sample('saxpy'), 'main.ts', 'export default ', ''));
  expect(problems).toMatchObject([{ kind: 'usage', message: expect.stringContaining('export default') }]);
});
