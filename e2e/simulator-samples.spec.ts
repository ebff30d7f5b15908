/** Every sample, by its folder: free of races, and the same on the simulator as on WebGPU. */
import { readdirSync } from 'node:fs';
import { edited, expect, sample, test } from './support';
import { experiment } from './support/experiments';

const SAMPLES = readdirSync('src/samples', { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/** A list that is filled through an atomic counter. */
const ANY_ORDER = { unordered: true };
/** The bits of floats, which may differ in their last places. */
const limits = { outputs: { limits: { absolute: 16 } } };

/** Other integers are exact, and other floats get the usual tolerance. */
const ALLOWED = {
  'k-means': { 'screen.doubts': ANY_ORDER },
  'lava-flow': { 'plan.books': limits, 'planTiles.books': limits, 'survey.tiles': ANY_ORDER },
  // WGSL lets the sine and cosine of each of nine links be off by 2⁻¹¹.
  'polymer-walk': { 'walk.ends': { absolute: 9 * 2 ** -11 } },
};

/** For kernels that the `test` preset does not reach. */
const SECOND_RUNS = {
  'lava-flow': async (_, session) => ({
    data: [{ name: 'state.json', bytes: await session.exportFile('state.json') }],
    params: { steps: 2 },
    variants: ['textbook'],
  }),
  'marching-cubes': (files) => ({
    files: edited(files, 'tuned.ts', 'gpu.drawing && !gpu.software', 'true'),
    variants: ['tuned'],
  }),
};

/** Each of the toolkit's blocks, at sizes that take several workgroups. */
const BLOCKS = experiment(`input: ({ random }) => ({ x: random.f32(5003), keys: random.u32(5003, 300) }),
  gpu(input, gpu) {
    const [x, keys] = [gpu.array(input.x), gpu.array(input.keys)];
    const matrix = gpu.array(input.x.slice(0, 4900), { shape: [70, 70] });
    return [
      gpu.sum(gpu.map('x * x', { x })),
      gpu.max(matrix, { rows: true }),
      gpu.stencil('m(-1, 0) + m(0, 1)', { m: matrix }),
      gpu.scan(keys),
      gpu.reduceSegments(keys, gpu.array(Uint32Array.of(0, 3, 3, 4000, 5003))),
      gpu.filter(x, 'x > 0.5').values,
      gpu.histogram(keys, { bins: 300 }),
      gpu.scatterAdd(gpu.zeros('f32', 300), keys, x),
      gpu.sortPairs(keys, x).values,
      gpu.topK(x, 5).indices,
      gpu.matmul(matrix, matrix),
    ];
  },`);

async function expectSound({ run, session }, files, options, allowed = {}) {
  // SwiftShader's subgroups are 4 wide.
  const report = await run(files, { checkRaces: true, subgroupSize: 4, repeats: 0, skipReference: true, ...options });
  expect(report.problems).toEqual([]);
  const variants = report.variants.filter(({ device, verdict }) => device === 'gpu' && verdict !== 'skipped');

  for (const { name, races } of variants) {
    expect(races.gaps, name).toEqual([]);
    for (const kernel of races.kernels) expect(kernel.checkedWorkgroups, kernel.name).toBe(kernel.workgroups);
    const { value, problem } = await session.inspect('compareWithSimulator', name, allowed);
    expect(problem, name).toBeUndefined();
    expect(value.filter(({ compared }) => compared).length, name).toBe(races.kernels.length);
    expect(value.flatMap(({ kernel, differences }) => differences.map((one) => ({ kernel, ...one })))).toEqual([]);
  }
  return variants.flatMap(({ races }) => races.kernels.map(({ name }) => name));
}

for (const id of SAMPLES) {
  test(`${id} has no race, and its kernels do on the simulator what they do on WebGPU`, async ({ run, session }) => {
    const files = sample(id);
    const check = (options) => expectSound({ run, session }, files, { preset: 'test', ...options }, ALLOWED[id]);
    const checked = await check({});
    if (SECOND_RUNS[id]) checked.push(...(await check(await SECOND_RUNS[id](files, session))));
    const written = Object.entries(files).flatMap(([file, text]) =>
      file.endsWith('.wgsl') ? [...text.matchAll(/@compute[^{]*?fn (\w+)/g)].map(([, name]) => name) : [],
    );
    expect(checked).not.toEqual([]);
    expect(checked).toEqual(expect.arrayContaining(written));
  });
}

test("so it is with the toolkit's kernels", async ({ run, session }) => {
  expect((await expectSound({ run, session }, BLOCKS, {})).length).toBeGreaterThan(10);
});
