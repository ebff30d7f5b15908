import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toNpy } from '../src/data';
import { gridOf } from '../test/marching-cubes/grids';
import { attach, DATA, edited, expect, sample, test } from './support';

const files = sample('marching-cubes');

/** Runs the sample, which must pass in every variant, and gives the tuned variant's summary. */
async function summaryOf(run, options, source = files) {
  const report = await run(source, options);
  expect(report.problems).toEqual([]);
  expect(report.variants.map(({ verdict }) => verdict)).toEqual(report.variants.map(() => 'pass'));
  return report.variants.at(-1).summary;
}

const npy = ({ voxels, size }) => [{ name: 'volume.npy', bytes: toNpy({ data: voxels, shape: size.toReversed() }) }];

/** One of `values` for each voxel, in no order. */
const scrambled = (values) => (x, y, z) =>
  values[Math.floor(Math.abs(1e4 * Math.sin(x + 71 * y + 997 * z))) % values.length];

test('the built-in surface is closed, within the default limits and without subgroups', async ({ run }) => {
  const options = { preset: 'test', defaultLimits: true, without: ['timestamp-query'] };
  expect(await summaryOf(run, options)).toMatchObject({ closed: true });
});

test('noise, which outgrows the first guess at the mesh, is whole and watertight', async ({ run }) => {
  const summary = await summaryOf(run, { params: { field: 'noise', size: 17 }, draw: true });
  expect(summary.closed).toBe(true);
  expect(summary.vertices).toBeGreaterThan(12 * 17 ** 2);
});

test('every voxel type is right at sizes on either side of a block, with voxels equal to the isovalue', async ({
  run,
}) => {
  const cases = [
    [Uint8Array, [31, 7, 8], [0, 200, 255], 200],
    [Int8Array, [33, 9, 3], [-128, -1, 127], -1],
    [Uint16Array, [63, 2, 15], [0, 40000, 65535], 40000],
    [Int16Array, [32, 14, 2], [-32768, -5, 32767], -5],
    [Float32Array, [2, 8, 7], [-1e-20, 0, 1e-20], 0],
    [Float32Array, [35, 5, 9], [0, 0.1, 2, 3e38, 1e-40, NaN, Infinity, -Infinity], 0.1],
  ];
  for (const [Type, size, values, iso] of cases) {
    const data = npy(gridOf(size, scrambled(values), undefined, Type));
    expect((await summaryOf(run, { data, params: { iso } })).triangles).toBeGreaterThan(50);
  }
});

test('an isovalue beyond the data gives an empty surface', async ({ run, session }) => {
  const summary = await summaryOf(run, { preset: 'test', params: { iso: 1000 }, draw: true });
  expect(summary).toEqual({ vertices: 0, triangles: 0, area: 0, closed: true });
  expect(await session.exportFile('surface.stl')).toHaveLength(84);
});

test('a file keeps its spacing, gets an isovalue that suits it, and saves as PLY and STL', async ({ run, session }) => {
  const header = 'NRRD0004\ntype: uint8\ndimension: 3\nsizes: 4 5 6\nspacings: 0.5 2 3\nencoding: raw\n\n';
  const { voxels } = gridOf([4, 5, 6], (x) => (x < 2 ? 10 : 31), undefined, Uint8Array);
  const data = [{ name: 'wall.nrrd', bytes: Buffer.concat([Buffer.from(header), voxels]) }];
  expect(await summaryOf(run, { data })).toEqual({ vertices: 30, triangles: 40, area: 8 * 15, closed: false });
  const ply = Buffer.from(await session.exportFile('surface.ply')).toString('latin1');
  expect(ply).toMatch(/element vertex 30\n.*property float nx.*element face 40\n/s);
  const stl = Buffer.from(await session.exportFile('surface.stl'));
  expect(stl).toHaveLength(84 + 50 * 40);
  // The first triangle's normal and first x.
  expect([0, 3].map((i) => stl.readFloatLE(84 + 4 * i))).toEqual([-1, 0.75]);
});

test('a raw file takes its size and type from parameters, and a flat one is refused', async ({ run }) => {
  const { voxels } = gridOf([6, 3, 2], (x) => x - 3, undefined, Int16Array);
  const data = [{ name: 'ramp.raw', bytes: new Uint8Array(voxels.buffer) }];
  expect(await summaryOf(run, { data, params: { rawSize: '6x3x2', rawType: 'int16' } })).toMatchObject({ area: 2 });
  const flat = await run(files, { data, params: { rawSize: '6x6x1', rawType: 'int16' } });
  expect(flat.problems).toMatchObject([{ kind: 'data', message: expect.stringContaining('6 × 6 × 1') }]);
});

test('an earlier isovalue leaves nothing behind, as when the slider is dragged', async ({ run }) => {
  const dragging = `{ setup, async run(state, gpu, context) {
    await run(state, gpu, { params: { iso: 0.001 } });
    return run(state, gpu, context);
  } };`;
  const options = { params: { field: 'orbital', size: 33, iso: 0.8 }, variants: ['tuned'] };
  expect(await summaryOf(run, options, edited(files, 'tuned.ts', '{ setup, run };', dragging))).toMatchObject({
    closed: true,
  });
});

test('the early drawing is of the whole mesh, or of nothing when that does not fit', async ({ run }) => {
  const early = edited(files, 'tuned.ts', ' && !gpu.software', '');
  const logging = edited(
    early,
    'tuned.ts',
    'await gpu.frame',
    'console.log(String(await drawArguments.read())); await gpu.frame',
  );
  for (const [field, indicesPerTriangle] of [
    ['gyroid', 3],
    ['noise', 0],
  ]) {
    const lines = [];
    const onEvent = (event) => event.type === 'log' && lines.push(event.line.text);
    const options = { params: { field, size: 17 }, variants: ['tuned'], draw: true, onEvent };
    const { triangles } = await summaryOf(run, options, logging);
    expect(lines).toEqual([`${indicesPerTriangle * triangles},1,0,0,0`]);
  }
});

test('a surface too large for the device is refused, not cut short', async ({ run }) => {
  const cramped = edited(files, 'buffers.ts', 'limits.maxBufferSize', '12_000');
  const report = await run(cramped, { preset: 'test' });
  expect(report.problems).toMatchObject([
    { kind: 'limit', variant: 'tuned', message: expect.stringContaining('holds 1,000') },
  ]);
  expect(report.variants[2]).toMatchObject({ name: 'textbook', verdict: 'skipped' });
});

for (const [bug, file, from, to, message] of [
  ['a wrong winding', 'emit.wgsl', '3u * triangle + k', '3u * triangle + 2u - k', /wound the wrong way/],
  [
    'a missing triangle',
    'emit.wgsl',
    '[TRIANGLES] - first;',
    '[TRIANGLES] - first - u32(index == 4u);',
    /not in the surface/,
  ],
  ['a moved vertex', 'grid.wgsl', '= position[k];', '= position[k] + f32(id == 99u) * 0.01;', /Vertex 99 is at/],
  ['a bad normal', 'grid.wgsl', '= normal[k];', '= select(normal, -normal, id == 99u)[k];', /normal of vertex 99/],
]) {
  test(`the check catches ${bug}`, async ({ run }) => {
    const report = await run(edited(files, file, from, to), { preset: 'test', variants: ['tuned'] });
    expect(report.verdict).toBe('fail');
    expect(report.problems[0].message).toMatch(message);
  });
}

if (DATA) {
  const path = (name) => join(DATA, 'volumes', name);
  const known = JSON.parse(readFileSync(path('expected.json'), 'utf8'));
  const isReadable = ({ encoding }) => encoding !== 'bzip2';

  for (const { file, needs = [], spacing, surfaces, dims_xyz } of known.cases.filter(isReadable)) {
    for (const surface of surfaces) {
      test(`${file} at ${surface.isovalue} gives its known surface`, async ({ run, session }) => {
        const isLarge = dims_xyz.reduce((a, b) => a * b) > 1e6;
        test.slow(isLarge);
        const data = [file, ...needs].map((name) => attach(path(name)));
        const summary = await summaryOf(run, {
          data,
          params: { iso: surface.isovalue },
          variants: isLarge ? ['tuned'] : undefined,
        });
        const { area, area_physical = area, closed } = surface.skimage_lorensen;
        const vertices = surface.sign_changing_edges;
        expect(summary).toMatchObject({ vertices, triangles: surface.triangles_if_above_corners_separated, closed });
        expect(summary.area / area_physical).toBeCloseTo(1, 2);

        const saved = (await session.exportFile('positions.npy')).slice(-12 * vertices);
        const positions = new Float32Array(Uint8Array.from(saved).buffer);
        for (const axis of [0, 1, 2]) {
          const along = positions.filter((_, i) => i % 3 === axis).sort();
          const found = [along[0], along.reduce((a, b) => a + b) / vertices, along.at(-1)];
          const wanted = [surface.vertex_min, surface.vertex_mean, surface.vertex_max];
          expect(found.map((at) => at / spacing[axis])).toEqual(wanted.map((at) => expect.closeTo(at[axis], 3)));
        }
      });
    }
  }

  for (const { file } of [...known.not_a_scalar_volume, ...known.cases.filter((entry) => !isReadable(entry))]) {
    test(`${file} is refused`, async ({ run }) => {
      const { problems } = await run(files, { data: [attach(path(file))] });
      expect(problems).toMatchObject([{ kind: 'data', message: expect.stringMatching(/dimension|bzip2/) }]);
    });
  }
}
