import { SOFTWARE } from '../cli/chromium';
import { Session } from '../cli/session';
import { PHASES } from '../src/report/report';
import { expect, sample, test } from './support';
import { experiment, OUT, onOut, variant } from './support/experiments';
import { roundedTimestamps } from './support/rounded-timestamps';

const CHURN = `${OUT} @group(0) @binding(1) var<uniform> rounds: u32;
  @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) {
    var x = id.x; for (var i = 0u; i < rounds; i++) { x = x * x + i; } out[id.x] = x;
  }`;

/** Each has a little of everything, and far more of one phase. */
const planted = {
  compute: 'gpu.run(k.main, { out, rounds: 100_000 }, { threads: 4096 });',
  upload: 'for (let i = 0; i < 4; i++) big.write(host);',
  readback: 'for (let i = 0; i < 4; i++) await big.read(host);',
  host: 'gpu.run(k.main, { out, rounds: 1 }, { threads: 64 }); const early = out.read(); for (const end = Date.now() + 200; Date.now() < end; ); await early;',
  wait: 'for (let i = 0; i < 100; i++) await gpu.finish();',
};

const plantedIn = (phase) =>
  experiment(
    `gpu: {
      setup: (_, gpu) => ({ out: gpu.zeros('u32', 4096), big: gpu.zeros('u32', 2 ** 22), host: new Uint32Array(2 ** 22).fill(1) }),
      async run({ out, big, host }, gpu) {
        out.write([1, 2, 3]);
        ${planted[phase]}
        gpu.run(k.main, { out, rounds: 1 }, { threads: 64 });
        await out.read();
      },
    },`,
    CHURN,
  );

const timers = {
  'fine timestamps': { launch: SOFTWARE },
  "Chrome's rounded timestamps": { launch: roundedTimestamps(), isRounded: true },
  'no timestamps': { launch: SOFTWARE, without: ['timestamp-query'] },
};

for (const [name, { launch, isRounded, without }] of Object.entries(timers)) {
  test.describe(`with ${name}`, () => {
    let session: Session;
    test.beforeAll(async () => {
      session = await Session.open([launch]);
    });
    test.afterAll(() => session.close());

    for (const phase of PHASES) {
      test(`a cost planted in ${phase} is found there`, async () => {
        const { timing } = variant(await session.run({ files: plantedIn(phase), without, repeats: 3 }));
        const times = PHASES.map((each) => timing[`${each}Ms`]);
        expect(PHASES[times.indexOf(Math.max(...times))], JSON.stringify(timing)).toBe(phase);
        expect(times.reduce((a, b) => a + b)).toBeCloseTo(timing.wallMs, 3);
        if (without) expect(timing.estimated.phases).toContain('compute');
      });
    }

    for (const id of isRounded ? ['knapsack', 'k-means', 'marching-cubes', 'lava-flow'] : []) {
      test(`${id} passes and is timed, at the default limits and with no other optional feature`, async () => {
        const report = await session.run({
          files: sample(id),
          preset: 'test',
          defaultLimits: true,
          repeats: 1,
          quick: true,
        });
        expect(report.problems).toEqual([]);
        for (const name of ['textbook', 'tuned']) {
          expect(variant(report, name).verdict).toBe('pass');
          expect(variant(report, name).timing.computeMs).toBeGreaterThan(0);
        }
      });
    }

    test('a kernel shorter than the timer does not take 0', async () => {
      const { timing } = variant(
        await session.run({
          files: onOut('@compute @workgroup_size(4) fn main() { out[0] = 0; }'),
          without,
          repeats: 9,
        }),
      );
      expect(timing.computeMs).toBeGreaterThan(0);
      if (!isRounded) return;
      // On a busy machine even this kernel can take enough steps to be measured.
      if (timing.estimated) expect(timing.estimated.reason).toContain('65.5 µs');
      else expect(timing.computeMs).toBeGreaterThanOrEqual(4 * 0.065535);
    });
  });
}

test('work that nothing waits for is still timed', async ({ run }) => {
  const queued = (rounds) =>
    `(_, gpu) => { gpu.run(k.main, { out: gpu.zeros('u32', 4096), rounds: ${rounds} }, { threads: 4096 }); }`;
  const report = await run(experiment(`gpu: { light: ${queued(1)}, heavy: ${queued(100_000)} },`, CHURN), {
    repeats: 3,
  });
  expect(variant(report, 'heavy').timing.computeMs).toBeGreaterThan(10 * variant(report, 'light').timing.computeMs);
});

test('the report counts bytes, dispatches and kernels, and keeps compile time apart', async ({ run }) => {
  const body = `async gpu(_, gpu) {
    const out = gpu.array(new Uint32Array(1000));
    for (let i = 0; i < 5000; i++) gpu.run(i % 5 ? k.often : k.seldom, { out }, { threads: 1 });
    await out.slice(0, 500).read();
  },`;
  const wgsl = `${OUT} @compute @workgroup_size(1) fn often() { out[0]++; } @compute @workgroup_size(1) fn seldom() { out[1]++; }`;
  const { timing, kernels } = variant(await run(experiment(body, wgsl)));
  expect(timing).toMatchObject({ uploadBytes: 4000, readbackBytes: 2000, dispatches: 5000 });
  expect(timing.coldMs).toBeGreaterThan(timing.compileMs);
  expect(timing.compileMs).toBeGreaterThan(0);
  expect(Object.fromEntries(kernels.map(({ name, calls }) => [name, calls]))).toEqual({ often: 4000, seldom: 1000 });
});
