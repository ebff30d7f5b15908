import { experiment, type Gpu, param, view } from 'kernelpad';
import { matchPixels, matchTiles, TALL, WIDE } from './match.wgsl';
import { dottedScene, type Pair, readPair } from './pair';

type Matching = Pair & { shifts: number; radius: number };

/** For each shift, slides the columns' sums down the image and the window's sum along each row. */
function matchOnCpu({ left, right, width, height, shifts, radius }: Matching) {
  const [disparity, least] = [new Int32Array(left.length), new Int32Array(left.length).fill(2 ** 30)];
  const within = (at: number, length: number) => Math.max(0, Math.min(length - 1, at));
  for (let shift = 0; shift < shifts; shift++) {
    const sums = new Int32Array(width);
    const addRow = (y: number, sign: number) => {
      const row = within(y, height) * width;
      for (let x = 0; x < width; x++) sums[x] += sign * Math.abs(left[row + x] - right[row + Math.max(0, x - shift)]);
    };
    for (let y = -radius; y < radius; y++) addRow(y, 1);
    for (let y = 0; y < height; y++) {
      addRow(y + radius, 1);
      let cost = 0;
      for (let x = -radius; x < radius; x++) cost += sums[within(x, width)];
      for (let x = 0, pixel = y * width; x < width; x++, pixel++) {
        cost += sums[within(x + radius, width)];
        if (cost < least[pixel]) [least[pixel], disparity[pixel]] = [cost, shift];
        cost -= sums[within(x - radius, width)];
      }
      addRow(y - radius, -1);
    }
  }
  return { disparity };
}

function matchOnGpu({ left, right, width, height, shifts, radius }: Matching, gpu: Gpu, tiled: boolean) {
  const disparity = gpu.zeros('i32', [height, width]);
  const [args, constants] = [{ size: [width, height], shifts, left, right, disparity }, { RADIUS: radius }];
  const tiles = [Math.ceil(width / (WIDE - 2 * radius)), Math.ceil(height / TALL)];
  if (tiled) gpu.run(matchTiles, args, { workgroups: tiles, constants });
  else gpu.run(matchPixels, args, { threads: [width, height], constants });
  return { disparity };
}

export default experiment({
  params: {
    side: param.int(800, { min: 16, max: 2048, label: 'Size', unit: 'pixels', help: 'Larger images are shrunk.' }),
    shifts: param.int(64, { min: 1, max: 256, label: 'Disparities', help: 'How many shifts are tried, from 0 up.' }),
    radius: param.int(4, { min: 0, max: 12, label: 'Radius', unit: 'pixels', help: 'Of the window that is compared.' }),
  },
  presets: {
    test: { side: 67, shifts: 5, radius: 1 },
    small: { side: 256, shifts: 20, radius: 2 },
    full: { side: 2048 },
  },
  data: { left: { help: 'The left image of a rectified pair' }, right: { help: 'The right one, as PNG or JPEG' } },
  async input({ params: { side, shifts, radius }, data, random, note }): Promise<Matching> {
    const isAttached = data.left.length || data.right.length;
    return { ...(isAttached ? await readPair(data, side, note) : dottedScene(side, shifts, random)), shifts, radius };
  },
  cpu: matchOnCpu,
  gpu: { perPixel: (pair, gpu) => matchOnGpu(pair, gpu, false), tiled: (pair, gpu) => matchOnGpu(pair, gpu, true) },
  summary: ({ disparity }) => ({ 'mean disparity': disparity.reduce((a, b) => a + b) / disparity.length }),
  view: ({ disparity }, { input: { width, height } }) =>
    view.heatmap(disparity, {
      shape: [height, width],
      colormap: 'magma',
      label: 'Disparity',
      unit: 'pixels',
      caption: 'How far each pixel of the left image moves in the right one. Nearer things move further.',
    }),
  // The least that a pixel and a shift need, with sliding sums: two differences, four sums and a comparison.
  work: ({ left, shifts }) => ({ bytes: 12 * left.length, operations: 9 * left.length * shifts }),
});
