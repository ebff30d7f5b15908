import { DataError, type DataFile, type Random, readImage } from 'kernelpad';

/** Two grey images, from cameras side by side. */
export type Pair = { left: Int32Array; right: Int32Array; width: number; height: number };

// biome-ignore format: x, y and radius, as shares of the width
const BALLS = [[0.22, 0.2, 0.12], [0.5, 0.4, 0.16], [0.8, 0.27, 0.14]];

/** Balls on a sloping floor, all painted with random dots. Neither image alone shows them. */
export function dottedScene(width: number, shifts: number, random: Random): Pair {
  const height = Math.ceil(0.625 * width);
  const right = random.i32(width * height, 0, 255);
  const left = right.map((_, pixel) => {
    const [x, y] = [pixel % width, Math.floor(pixel / width)];
    const bulge = Math.max(...BALLS.map(([bx, by, r]) => r * r - (x / width - bx) ** 2 - (y / width - by) ** 2));
    const nearness = bulge > 0 ? 0.45 + 3 * Math.sqrt(bulge) : (0.4 * y) / height;
    return right[pixel - Math.min(x, Math.floor(nearness * shifts))];
  });
  return { left, right, width, height };
}

/** Turns both images grey, and shrinks them by a whole factor until they fit in `side` pixels. */
export async function readPair(
  files: Record<'left' | 'right', DataFile[]>,
  side: number,
  note: (text: string) => void,
) {
  if (files.left.length !== 1 || files.right.length !== 1)
    throw new DataError('Attach one image as left, one as right.');
  const images = await Promise.all([files.left[0], files.right[0]].map(readImage));
  for (const { notes } of images) notes.forEach(note);
  const [rows, columns] = images[0].shape;
  const sizes = images.map(({ shape }) => `${shape[1]} × ${shape[0]}`);
  if (sizes[0] !== sizes[1])
    throw new DataError(`The images must be of one size, but are ${sizes.join(' and ')} pixels.`);
  const factor = Math.ceil(Math.max(rows, columns) / side);
  const [width, height] = [Math.ceil(columns / factor), Math.ceil(rows / factor)];
  if (factor > 1) note(`Shrunk ${factor} times, to ${width} × ${height} pixels. Disparities are in those pixels.`);
  const [left, right] = images.map(({ data }) => {
    const [sums, counts] = [new Float64Array(width * height), new Uint32Array(width * height)];
    for (let i = 0; i < rows * columns; i++) {
      const cell = Math.floor(i / columns / factor) * width + Math.floor((i % columns) / factor);
      sums[cell] += 0.299 * data[4 * i] + 0.587 * data[4 * i + 1] + 0.114 * data[4 * i + 2];
      counts[cell]++;
    }
    return Int32Array.from(sums, (sum, cell) => Math.round(sum / counts[cell]));
  });
  return { left, right, width, height };
}
