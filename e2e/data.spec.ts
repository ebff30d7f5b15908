import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { crc32, gzipSync } from 'node:zlib';
import { zipSync } from 'fflate';
import { readNpy } from '../src/data';
import { file, join, niftiHeader, npy, nrrd, pack, png } from '../test/data/files';
import { expect, kernelpad, sample, test } from './support';

/** An experiment whose summary is what `reader` makes of the attached file. */
const showing = (reader) => ({
  'main.ts': `
    import { experiment, ${reader} } from 'kernelpad';
    export default experiment({
      data: { file: { help: 'Any file' } },
      input: ({ data }) => ${reader}(data.file[0]),
      cpu: ({ data }) => ({ data }),
      summary: ({ data }, { input }) => ({ values: data.join(), shape: input.shape.join(), notes: input.notes.join(' ') }),
    });`,
});

async function readWith(run, reader, name, content) {
  const { problems, variants } = await run(showing(reader), { data: [file(name, content)] });
  expect(problems).toEqual([]);
  const { values, shape, notes } = variants[0].summary;
  return { values: values.split(',').map(Number), shape, notes };
}

test('a PNG gives its stored values, whatever its gamma', async ({ run }) => {
  const rows = [[10, 20, 30, 200, 100, 50]];
  const colour = png({ width: 2, height: 1, colourType: 2, rows, extra: { gAMA: pack('>u4', [100_000]) } });
  expect(await readWith(run, 'readImage', 'a.png', colour)).toMatchObject({
    values: [10, 20, 30, 255, 200, 100, 50, 255],
    shape: '1,2,4',
  });
});

test('what a PNG loses is said', async ({ run }) => {
  const grey = png({
    width: 1,
    height: 2,
    depth: 16,
    colourType: 4,
    rows: [
      [77, 77, 255, 255],
      [9, 9, 0, 0],
    ],
  });
  const { values, notes } = await readWith(run, 'readImage', 'a.png', grey);
  expect(values).toEqual([77, 77, 77, 255, 0, 0, 0, 0]);
  expect(notes).toMatch(/16-bit.*1 transparent pixel/);
});

test('a JPEG is turned upright', async ({ run, session }) => {
  const whiteOnTheLeft = await session.page.evaluate(async () => {
    const context = new OffscreenCanvas(16, 8).getContext('2d');
    context.fillStyle = 'white';
    context.fillRect(0, 0, 8, 8);
    return [...new Uint8Array(await (await context.canvas.convertToBlob({ type: 'image/jpeg' })).arrayBuffer())];
  });
  const quarterTurn = join('Exif\0\0MM', pack('>u2', [42, 0, 8, 1, 0x112, 3, 0, 1, 6, 0, 0, 0]));
  const jpeg = join(pack('>u2', [0xffd8, 0xffe1, quarterTurn.length + 2]), quarterTurn, whiteOnTheLeft.slice(2));
  const { values, shape } = await readWith(run, 'readImage', 'a.jpg', jpeg);
  expect(shape).toBe('16,8,4');
  expect([values[4 * 7], values.at(-4 * 8)].map((red) => Math.round(red / 255))).toEqual([1, 0]);
});

const voxels = [1, -2, 300, 4, 5, 6, 7, 8];
const packedNrrd = (data) =>
  nrrd({ type: 'short', dimension: 3, sizes: '2 2 2', endian: 'big', encoding: 'gzip' }, data);

test("the browser's own decompression reads volumes", async ({ run }) => {
  const files = {
    'a.nrrd': packedNrrd(gzipSync(pack('>i2', voxels))),
    'a.nii.gz': gzipSync(join(niftiHeader({ dims: [2, 2, 2], code: 4 }), pack('<i2', voxels))),
    'a.npz': zipSync({ 'a.npy': npy('<i8', [2, 2, 2], voxels) }),
  };
  for (const [name, content] of Object.entries(files)) {
    expect((await readWith(run, 'readVolume', name, content)).values).toEqual(voxels);
  }
});

test('a file that cannot be used is a problem with its cause', async ({ run }) => {
  const noise = Array.from({ length: 64 }, (_, y) => Array.from({ length: 64 }, (_, x) => crc32(`${x} ${y}`) & 255));
  for (const [reader, name, content, problem] of [
    ['readImage', 'huge.png', png({ width: 30_000, height: 30_000, colourType: 0, rows: [] }), { kind: 'limit' }],
    [
      'readImage',
      'cut.png',
      png({ width: 64, height: 64, colourType: 0, rows: noise }).subarray(0, 2000),
      { kind: 'data' },
    ],
    ['readImage', 'text.png', 'not an image', { kind: 'data' }],
    ['readVolume', 'cut.nrrd', packedNrrd(gzipSync(pack('>i2', voxels)).subarray(0, 20)), { kind: 'data' }],
    ['readTable', 'typo.csv', 'x,y\n1,2\n3,4O\n5,6', { kind: 'data', line: 3 }],
  ]) {
    const report = await run(showing(reader), { data: [file(name, content)] });
    expect(report, name).toMatchObject({ verdict: 'error', problems: [{ file: name, ...problem }] });
  }
});

const x = npy('<f8', [3], [0.1, -2, 3]);
const y = npy('<i8', [3], [10, 20, 30]);
const slots = (files) => Object.entries(files).map(([slot, content]) => ({ slot, ...file(`${slot}.npy`, content) }));

test('.npy files are the input and the expected output', async ({ run }) => {
  const right = await run(sample('saxpy'), {
    preset: 'test',
    data: slots({ x, y, expected: npy('<f8', [3], [10.2, 16, 36]) }),
  });
  expect(right.verdict).toBe('pass');
  expect(right.notes.join('\n')).toContain('Narrowed x.npy from float64 to float32, which rounded 1 value.');

  const wrong = await run(sample('saxpy'), {
    preset: 'test',
    data: slots({ x, y, expected: npy('<f8', [3], [10.2, 17, 36]) }),
  });
  expect(wrong.verdict).toBe('fail');
  expect(wrong.problems[0].kind).toBe('mismatch');

  const tooLong = await run(sample('saxpy'), { preset: 'test', data: slots({ x: npy('<i8', [1], [2 ** 40 + 1]) }) });
  expect(tooLong.problems).toMatchObject([{ kind: 'data', message: expect.stringContaining('does not fit') }]);
});

test('the command line takes .npy files and saves the output', async () => {
  const folder = test.info().outputPath();
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/a.npy`, x);
  writeFileSync(`${folder}/b.npy`, y);
  const data = ['--data', `x=${folder}/a.npy`, '--data', `y=${folder}/b.npy`];
  const { status, stderr } = await kernelpad(
    'run',
    'saxpy',
    '--software',
    '--repeats',
    '1',
    ...data,
    '--out',
    `${folder}/out`,
  );
  expect(status, stderr).toBe(0);
  expect(readFileSync(`${folder}/out/y.csv`, 'utf8')).toBe('10.2\n16\n36\n');
  expect(readNpy(file('y.npy', readFileSync(`${folder}/out/y.npy`))).data).toEqual(Float32Array.of(10.2, 16, 36));
});
