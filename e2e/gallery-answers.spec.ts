/** Five samples' GPU variants, against answers that owe nothing to their CPU references. */
import { file, png } from '../test/data/files';
import { edited, expect, sample, test } from './support';
import { outcome, PASS, variant } from './support/experiments';

/** The sample without its CPU side, and with `fields` in place of its own. */
function against(id, fields, imports = '') {
  const files = sample(id);
  const main = `import { experiment } from 'kernelpad';
    import sample from './sample';
    ${imports}
    export default experiment({ ...sample, cpu: undefined, validate: undefined, ${fields} });`;
  return { ...files, 'sample.ts': files['main.ts'], 'main.ts': main };
}

function expectAllPass(report, names) {
  expect(outcome(report)).toEqual(PASS);
  expect(report.variants.map(({ name, verdict }) => [name, verdict])).toEqual(names.map((name) => [name, 'pass']));
}

const once = { repeats: 0 };

test('nearest-neighbours finds the shells of a lattice, with ties to the earlier point', async ({ run }) => {
  // 70 rows of 70 points, 10 apart: more than one workgroup takes.
  const at = (x, y) => 70 * y + x;
  const queries = [300, 580, 0, 0, 695, 695, 104, 201, -50, 350];
  const neighbours = [
    [at(30, 58), at(30, 57), at(29, 58), at(31, 58), at(30, 59), at(29, 57)],
    [at(0, 0), at(1, 0), at(0, 1), at(1, 1), at(2, 0), at(0, 2)],
    [at(69, 69), at(69, 68), at(68, 69), at(68, 68), at(69, 67), at(67, 69)],
    [at(10, 20), at(11, 20), at(10, 21), at(11, 21), at(10, 19), at(11, 19)],
    [at(0, 35), at(0, 34), at(0, 36), at(0, 33), at(0, 37), at(0, 32)],
  ];
  const files = against(
    'nearest-neighbours',
    `input: () => ({
      points: Int32Array.from({ length: 9800 }, (_, i) => 10 * (i % 2 ? Math.floor(i / 140) : (i / 2) % 70)),
      queries: Int32Array.of(${queries}),
      k: 6,
    }),
    expected: () => ({ neighbours: Uint32Array.of(${neighbours}) })`,
  );
  const report = await run(files, { ...once, params: { batch: 2 } });
  expectAllPass(report, ['oneByOne', 'batched', 'merged']);
  expect(report.variants.map(({ summary }) => summary['round trips'])).toEqual([5, 3, 1]);
});

test('sparse-product gives the ranks of a star and of a chain that ends nowhere', async ({ run }) => {
  const ranksOf = async (pages, links, ranks) => {
    const fields = `input: () => graphOf(${pages}, ...${JSON.stringify(links)}.map((ends) => Uint32Array.from(ends))),
      expected: () => ({ rank: Float64Array.of(${ranks}) }),
      check: { relative: 2e-4, absolute: 0 }`;
    const files = against('sparse-product', fields, "import { graphOf } from './graph';");
    expectAllPass(await run(files, { ...once, params: { steps: 70 } }), ['threadPerRow', 'balanced']);
  };
  // The hub links to every leaf and each leaf to it, so hub = 0.15 / n + 0.85 (1 - hub).
  const leaves = Array.from({ length: 1100 }, (_, leaf) => leaf + 1);
  const [zeros, hub] = [leaves.map(() => 0), (0.85 + 0.15 / 1101) / 1.85];
  const star = [leaves.concat(zeros), zeros.concat(leaves)];
  await ranksOf(1101, star, [hub, ...leaves.map(() => (1 - hub) / 1100)]);

  // Each page has the common share, and 0.85 of the rank of the one before.
  const sums = [1, 2, 3, 4].map((terms) => (1 - 0.85 ** terms) / 0.15);
  const total = sums.reduce((a, b) => a + b);
  const chain = [0, 1].map((step) => [step, step + 1, step + 2]);
  await ranksOf(
    4,
    chain,
    sums.map((sum) => sum / total),
  );
});

test('polymer-walk has the moments of a freely jointed chain, unless its streams overlap', async ({ run }) => {
  const [links, chains] = [10, 50_000];
  const moments = against(
    'polymer-walk',
    `summary({ ends }) {
      const mean = (of) => Array.from({ length: ${chains} }, (_, i) => of(...ends.subarray(3 * i, 3 * i + 3))).reduce((a, b) => a + b) / ${chains};
      return { r2: mean((x, y, z) => x * x + y * y + z * z), r4: mean((...r) => Math.hypot(...r) ** 4), x2: mean((x) => x * x), y: mean((_, y) => y) };
    }`,
  );
  const { r2, r4, x2, y } = variant(await run(moments, { ...once, params: { links, chains } })).summary;
  // Each bound is about four standard errors.
  expect(Math.abs(r2 / links - 1)).toBeLessThan(0.014);
  expect(Math.abs(r4 / ((5 * links ** 2 - 2 * links) / 3) - 1)).toBeLessThan(0.03);
  expect(Math.abs(x2 / (links / 3) - 1)).toBeLessThan(0.025);
  expect(Math.abs(y)).toBeLessThan(0.033);

  const overlapping = { ...once, params: { links, chains: 2000, seeding: 'overlapping' } };
  const report = await run(sample('polymer-walk'), overlapping);
  expect(report.verdict).toBe('fail');
  expect(report.problems[0].message).toContain('neighbouring chains have a correlation');
  // Neighbours share nine links of ten.
  expect(variant(report).summary.correlation).toBeCloseTo(0.9, 1);
  const comparedOnly = edited(sample('polymer-walk'), 'main.ts', 'return { pass: ', 'return { pass: true || ');
  expect(outcome(await run(comparedOnly, overlapping))).toEqual(PASS);
});

test("value-iteration reaches Brock and Mirman's closed form", async ({ run }) => {
  // V = a(z) + b log k, and k' = s z k^alpha. With two values of z, the a's solve two linear equations.
  const files = against(
    'value-iteration',
    `input({ params }) {
      const model = growthModel(params.levels, 2);
      return { ...model, odds: Float32Array.of(0.7, 0.3, 0.4, 0.6).map((odds) => 0.9 * odds) };
    },
    expected({ capital, productivity }) {
      const [alpha, beta] = [0.36, 0.9];
      const [s, b] = [alpha * beta, alpha / (1 - alpha * beta)];
      const [u, v] = Array.from(productivity, (z) => Math.log(1 - s) + beta * b * Math.log(s) + Math.log(z) / (1 - s));
      const [p, q, r, t] = [1 - 0.7 * beta, -0.3 * beta, -0.4 * beta, 1 - 0.6 * beta];
      const a = [t * u - q * v, p * v - r * u].map((x) => x / (p * t - q * r));
      const over = (of) => Float64Array.from([0, 1].flatMap((z) => Array.from(capital, (k) => of(k, z))));
      return { value: over((k, z) => a[z] + b * Math.log(k)), policy: over((k, z) => s * productivity[z] * k ** alpha) };
    },
    check: { relative: 0, absolute: 0.003 }`,
    "import { growthModel } from './model';",
  );
  for (const share of ['half', 'guided']) {
    const params = { levels: 100, shocks: 2, sweeps: 100, share };
    const variants = share === 'half' ? ['split', 'resident'] : ['split'];
    expectAllPass(await run(files, { ...once, params, variants }), variants);
  }
});

test.describe('stereo', () => {
  const [width, height] = [90, 37];
  const paint = (x, y, layer) =>
    Math.floor((Math.abs(Math.sin(x * 12.9898 + y * 78.233 + layer) * 43_758.5) % 1) * 256);
  // A card 9 pixels away in the other image, in front of a wall at 2.
  const onCard = (x, y) => x >= 40 && x < 75 && y >= 10 && y < 28;
  const eyes = {
    left: (x, y) => paint(x, y, Number(onCard(x, y))),
    right: (x, y) => (onCard(x + 9, y) ? paint(x + 9, y, 1) : paint(x + 2, y, 0)),
  };
  const photo = (slot, zoom = 1) => {
    const pixel = (x, y) => eyes[slot](Math.floor(x / zoom), Math.floor(y / zoom));
    const rows = Array.from({ length: height * zoom }, (_, y) =>
      Array.from({ length: width * zoom }, (_, x) => pixel(x, y)),
    );
    return { ...file(`${slot}.png`, png({ width: width * zoom, height: height * zoom, colourType: 0, rows })), slot };
  };
  const params = { side: width, shifts: 12, radius: 2 };

  test('finds the known disparities of attached images, shrunk or not', async ({ run }) => {
    const files = against('stereo', 'summary: ({ disparity }) => ({ all: disparity.join() })');
    for (const zoom of [1, 3]) {
      const report = await run(files, { ...once, params, data: [photo('left', zoom), photo('right', zoom)] });
      for (const name of ['perPixel', 'tiled']) {
        const found = variant(report, name).summary.all.split(',').map(Number);
        expect(found).toHaveLength(width * height);
        const where = (wanted) => new Set(found.filter((_, i) => wanted(i % width, Math.floor(i / width))));
        expect(where((x, y) => onCard(x - 2, y - 2) && onCard(x + 2, y + 2))).toEqual(new Set([9]));
        // Away from the card, and from what it hides in the right image.
        expect(where((x, y) => x >= 4 && (x < 31 || x >= 77 || y < 8 || y >= 30))).toEqual(new Set([2]));
      }
    }
  });

  test('says what is wrong with a pair', async ({ run }) => {
    const problemOf = async (...data) => (await run(sample('stereo'), { ...once, params, data })).problems;
    expect(await problemOf(photo('left'))).toMatchObject([
      { kind: 'data', message: expect.stringContaining('one image as left, one as right') },
    ]);
    expect(await problemOf(photo('left'), photo('right', 2))).toMatchObject([
      { kind: 'data', message: expect.stringContaining('90 × 37 and 180 × 74') },
    ]);
  });
});

for (const id of ['nearest-neighbours', 'sparse-product', 'polymer-walk', 'value-iteration', 'stereo']) {
  test(`${id} agrees with its own reference`, async ({ run }) => {
    expect(outcome(await run(sample(id), { ...once, preset: 'test' }))).toEqual(PASS);
  });
}
