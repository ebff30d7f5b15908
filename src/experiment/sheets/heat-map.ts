/** Every element counts towards its block, so that one NaN or one mismatch among millions still shows. */
import { elementCount, type HeatMap } from '../../report/sheet';
import type { Table } from './table';

const MOST_BLOCKS = [256, 128];

type Region = Pick<HeatMap, 'origin' | 'pitch' | 'size'>;

/** The start of the stretch of `length` that holds `at`, with the last one moved back to fit. */
const stretchStart = (at: number, length: number, total: number) => Math.min(at - (at % length), total - length);

/** The last two axes make the picture. A flat array is wrapped at a power of two, as workgroups usually are one. */
export function regionAround(element: number, shape: readonly number[], zoom: number): Region {
  if (shape.length < 2) {
    const total = elementCount(shape);
    const count = Math.ceil(total / 16 ** zoom);
    // No more rows than blocks, so that a block is a run of neighbours.
    const least = Math.max(Math.sqrt(2 * count), count / MOST_BLOCKS[1]);
    const width = Math.min(count, 2 ** Math.ceil(Math.log2(least)));
    const height = Math.ceil(count / width);
    return { origin: element - (element % (width * height)), pitch: width, size: [width, height] };
  }
  const [rows, pitch] = shape.slice(-2);
  const [width, height] = [pitch, rows].map((side) => Math.ceil(side / 4 ** zoom));
  const slice = element - (element % (rows * pitch));
  const top = stretchStart(Math.floor((element - slice) / pitch), height, rows);
  return { origin: slice + top * pitch + stretchStart(element % pitch, width, pitch), pitch, size: [width, height] };
}

export function heatMapOf({ shape, fields, value, other, show }: Table, region: Region, field: number): HeatMap {
  const { origin, pitch, size } = region;
  const [width, height] = size;
  const block = size.map((side, axis) => Math.ceil(side / MOST_BLOCKS[axis])) as HeatMap['block'];
  const columns = Math.ceil(width / block[0]);
  const sums = new Float64Array(columns * Math.ceil(height / block[1]));
  const counts = new Uint32Array(sums.length);
  const marks = new Float64Array(sums.length).fill(-1);
  const total = elementCount(shape);
  const differs = other?.differs;
  let [least, most, notFinite] = [Infinity, -Infinity, 0];
  for (let y = 0; y < height; y++) {
    const start = origin + y * pitch;
    const rowEnd = Math.min(start + width, total);
    for (let element = start, at = Math.floor(y / block[1]) * columns; element < rowEnd; at++) {
      const end = Math.min(element + block[0], rowEnd);
      counts[at] += end - element;
      for (; element < end; element++) {
        const number = value(element * fields + field);
        sums[at] += number;
        if (marks[at] < 0 && differs?.(element * fields + field)) marks[at] = element;
        if (!Number.isFinite(number)) notFinite++;
        else {
          if (number < least) least = number;
          if (number > most) most = number;
        }
      }
    }
  }
  const means = sums
    .slice(0, counts.findLastIndex(Boolean) + 1)
    .map((sum, at) => (Number.isFinite(sum) ? sum / counts[at] : Number.NaN));
  const range = least <= most ? ([show(least, field), show(most, field)] as [string, string]) : undefined;
  return { ...region, block, columns, means, marks, range, notFinite };
}
