import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toNpy } from '../src/data';
import { createRandom } from '../src/experiment/random';
import { attach, DATA, edited, expect, sample, test } from './support';

const files = sample('k-means');
const csv = (lines) => [{ name: 'points.csv', bytes: Buffer.from(lines.join('\n')) }];
const rowsOf = (bytes) =>
  Buffer.from(bytes)
    .toString()
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));

function expectAll(report, summary) {
  expect(report.problems).toEqual([]);
  expect(report.verdict).toBe('pass');
  for (const variant of report.variants) expect(variant.summary, variant.name).toMatchObject(summary);
}

/** Kernels are compiled for each d and k, which is slow in software, so most tests share this shape. */
const PLANE = { k: 4, start: '0, 1, 2, 3' };

/** Four squares of side 0.01, side by side in pairs. The pairs are 40,000 km apart, where f32 steps by 2 m. */
function twoSites() {
  const random = createRandom(3);
  const corners = [0, 0.03, 4e7, 4e7 + 0.03];
  const rows = Array.from({ length: 400 }, (_, i) => [corners[i % 4] + 0.01 * random.next(), 0.01 * random.next()]);
  return csv(['x,y', ...rows]);
}

test('both variants match the reference within the default limits, and repeat themselves', async ({ run, session }) => {
  const options = { preset: 'test', params: { d: 11, k: 67 }, defaultLimits: true, without: ['timestamp-query'] };
  // Threads take several points each, as they do on large inputs.
  const asIfLarge = edited(files, 'tuned.ts', 'BUSY_THREADS = 2 ** 18', 'BUSY_THREADS = 2 ** 8');
  const report = await run(asIfLarge, options);
  expectAll(report, { n: 1003, d: 11, converged: true, sizes: report.variants[0].summary.sizes });
  expect(report.needs).toEqual([]);
  const first = await session.exportFile('clusters.csv');
  await run(asIfLarge, { ...options, variants: ['tuned'] });
  expect(await session.exportFile('clusters.csv')).toEqual(first);
});

test('timestamps cluster to the millisecond, and labels go beside the rows', async ({ run, session }) => {
  const times = [0, 10, 20, 30, 1, 11, 21, 31, 2, 12, 22, 32].map((ms) => 1_700_000_000_000 + ms);
  const lines = ['id,time,depth,place', ...times.map((time, i) => `${i},${time},0.1,"here, there"`), '12,NA,1,lost'];
  const report = await run(files, { data: csv(lines), params: { ...PLANE, columns: 'time, 2' } });
  expectAll(report, { n: 12, d: 2, inertia: expect.closeTo(8, 9), iterations: 2, sizes: [3, 3, 3, 3] });
  const labelled = rowsOf(await session.exportFile('labelled-rows.csv')).map((row) => row.at(-1));
  expect(labelled).toEqual(['cluster', ...'012301230123', '']);
  expect(rowsOf(await session.exportFile('clusters.csv'))[2]).toEqual(['1', '3', '1700000000011', '0.1']);
});

test('fine clusters at two distant sites are told apart, also when the points are cut into parts', async ({ run }) => {
  const inParts = edited(files, 'lloyd.ts', 'DISPATCH_WORK = 2 ** 35', 'DISPATCH_WORK = 2 ** 10');
  for (const version of [files, inParts]) {
    expectAll(await run(version, { data: twoSites(), params: PLANE }), { sizes: [100, 100, 100, 100], iterations: 2 });
  }
});

test('a near-tie that sends the GPU to another end passes, after each pass is audited', async ({ run }) => {
  const report = await run(files, { data: csv(['-1,0', '1,0', '0,9', '0,-9', '1e-9,0']), params: PLANE });
  expectAll(report, { converged: true });
  expect(report.variants.map(({ summary }) => `${summary.sizes}`)).toEqual([
    '1,2,1,1',
    '1,2,1,1',
    '2,1,1,1',
    '2,1,1,1',
  ]);
  expect(report.variants[3].note).toMatch(/near-ties met: 1/);
});

test('an empty cluster keeps its centroid, and ties go to the lowest number', async ({ run, session }) => {
  const data = [
    { name: 'points.npy', bytes: toNpy({ data: Int32Array.of(0, 0, 0, 0, 4, 0, 9, 9, 2, 0), shape: [5, 2] }) },
  ];
  expectAll(await run(files, { data, params: { ...PLANE, iterations: 1 } }), { sizes: [3, 0, 1, 1], converged: false });
  await run(files, { data, params: { ...PLANE, iterations: 2 } });
  const [, ...clusters] = rowsOf(await session.exportFile('clusters.csv')).map((row) => row.map(Number));
  expect(clusters[0]).toEqual([0, 1, expect.closeTo(2 / 3, 12), 0]);
  expect(clusters[1]).toEqual([1, 2, 0, 0]);
});

test('a dropped image is reduced to its colours, and drawn', async ({ run, session }) => {
  const png = await session.page.evaluate(async () => {
    const canvas = new OffscreenCanvas(10, 4);
    const context = canvas.getContext('2d');
    for (const [i, colour] of ['rgb(200 0 0)', 'rgb(210 0 0)', 'rgb(0 50 250)'].entries()) {
      context.fillStyle = colour;
      context.fillRect(2 * i, 0, 10, 4);
    }
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  });
  const data = [{ name: 'flag.png', bytes: Uint8Array.from(png) }];
  const report = await run(files, { data, params: { k: 2, start: '0, 9' }, variants: ['tuned'], draw: true });
  expectAll(report, { n: 40, d: 3, inertia: 16 * 25, sizes: [16, 24] });
  expect(rowsOf(await session.exportFile('clusters.csv'))[1]).toEqual(['0', '16', '205', '0', '0']);
});

for (const [fault, variant, file, from, to] of [
  ['trusts the matrix product', 'tuned', 'screen.wgsl', 'second - best <= 2 * error', 'second < best'],
  ['drops the low parts', 'textbook', 'points.wgsl', '+ parts.y;', ';'],
  ['loses a carry', 'textbook', 'sums.wgsl', 'plus(vec2u(before, 0), value).y', 'value.y'],
  ['skips a point', 'textbook', 'textbook.wgsl', 'point >= arrayLength', 'point + 1 >= arrayLength'],
]) {
  test(`a kernel that ${fault} fails`, async ({ run }) => {
    const report = await run(edited(files, file, from, to), { data: twoSites(), params: PLANE, variants: [variant] });
    expect(report.verdict).toBe('fail');
    expect(report.problems[0]).toMatchObject({ kind: 'mismatch', variant });
  });
}

test('bad settings are refused with their cause', async ({ run }) => {
  for (const [params, message] of [
    [{ k: 401 }, /only 400 points/],
    [{ k: 2, start: '0, 400' }, /from 0 to 399/],
    [{ columns: 'x, z' }, /"z"/],
  ]) {
    const { problems } = await run(files, { data: twoSites(), params });
    expect(problems).toMatchObject([{ kind: 'data', message: expect.stringMatching(message) }]);
  }
});

const cases = DATA ? JSON.parse(readFileSync(join(DATA, 'kmeans/expected.json'), 'utf8')).cases : [];
for (const { file, n, d, k, feature_names, feature_columns, init_rows, lloyd } of cases) {
  test(`${file} gives scikit-learn's answer`, async ({ run, session }) => {
    const params = { k, columns: `${feature_names ?? feature_columns}`, start: `${init_rows}` };
    const data = [attach(join(DATA, 'kmeans', file))];
    const early = await run(files, { data, params: { ...params, iterations: 2 } });
    for (const { summary } of early.variants)
      expect(summary.inertia / lloyd.inertia_after_one_update).toBeCloseTo(1, 9);
    // SwiftShader needs minutes for the large files, so there the GPU variants stop after the update above.
    const variants = n * d * k * lloyd.iterations > 2e7 ? ['threads'] : undefined;
    const report = await run(files, { data, params, variants });
    expectAll(report, { n, d, iterations: lloyd.iterations, sizes: lloyd.cluster_sizes });
    for (const { summary } of report.variants) expect(summary.inertia / lloyd.inertia).toBeCloseTo(1, 9);
    const centroids = rowsOf(await session.exportFile('clusters.csv')).flatMap((row, i) => (i ? row.slice(2) : []));
    for (const [at, value] of lloyd.centroids.flat().entries()) {
      expect(Math.abs(centroids[at] - value)).toBeLessThan(1e-9 * (1 + Math.abs(value)));
    }
  });
}
