/** Turns series and histograms into the few points that the page's charts draw. */
import type { Chart, Range } from '../report/picture';
import { labelColor, toCss, widened } from './colors';
import { histogramParts, seriesParts } from './parts';
import type { ChartPicture, HistogramPicture, SeriesPicture } from './pictures';
import type { Sources } from './studio';

type Points = Chart['series'][number]['points'];

const BUCKETS = 200;

/** The ends, and the lowest and highest point of each bucket. What cannot be drawn is left out. */
export function thinned(y: ArrayLike<number>, x: ArrayLike<number> | undefined, log: boolean): Points {
  const size = y.length <= 2 * BUCKETS ? 1 : Math.ceil(y.length / BUCKETS);
  const drawable = (at: number) => Number.isFinite(y[at]) && Number.isFinite(x?.[at] ?? 0) && (!log || y[at] > 0);
  const kept = new Set([0, y.length - 1].filter(drawable));
  for (let start = 0; start < y.length; start += size) {
    let [lowest, highest] = [-1, -1];
    for (let at = start; at < Math.min(y.length, start + size); at++) {
      if (!drawable(at)) continue;
      if (lowest < 0 || y[at] < y[lowest]) lowest = at;
      if (highest < 0 || y[at] > y[highest]) highest = at;
    }
    if (lowest >= 0) kept.add(lowest).add(highest);
  }
  return [...kept].sort((a, b) => a - b).map((at) => ({ x: x?.[at] ?? at, y: y[at] }));
}

/** Counts at the centres of bins. Unless told otherwise, each bin of whole numbers holds equally many of them. */
export function binned(values: Float64Array, { bins, range }: Pick<HistogramPicture, 'bins' | 'range'>): Points {
  let [least, greatest, whole] = [Infinity, -Infinity, !bins && !range];
  for (const value of values) {
    if (!Number.isFinite(value)) continue;
    if (value < least) least = value;
    if (value > greatest) greatest = value;
    whole &&= Number.isInteger(value);
  }
  if (least > greatest) return [];
  let count = bins ?? 48;
  let ends: Range = range ?? widened([least, greatest]);
  if (whole) {
    const width = Math.ceil((greatest - least + 1) / 64);
    count = Math.ceil((greatest - least + 1) / width);
    ends = [least - 0.5, least - 0.5 + count * width];
  }
  const [low, high] = ends;
  const counts = new Float64Array(count);
  for (const value of values) {
    if (value >= low && value <= high)
      counts[Math.min(count - 1, Math.floor(((value - low) * count) / (high - low)))]++;
  }
  return Array.from(counts, (y, bin) => ({ x: low + ((bin + 0.5) * (high - low)) / count, y }));
}

async function linesOf(sources: Sources, picture: SeriesPicture) {
  const { x, lines } = seriesParts(picture);
  const across = x && (await sources.read(x));
  return Promise.all(
    lines.map(async (y) => ({ name: y.name, points: thinned(await sources.read(y), across, Boolean(picture.log)) })),
  );
}

export async function chartOf(sources: Sources, picture: ChartPicture): Promise<Chart> {
  const lines = picture.kind === 'series';
  const series = lines
    ? await linesOf(sources, picture)
    : [{ name: 'Count', points: binned(await sources.read(histogramParts(picture)), picture) }];
  return {
    kind: lines ? 'lines' : 'bars',
    caption: String(picture.caption ?? ''),
    xLabel: String(picture.xLabel ?? (lines ? 'Index' : 'Value')),
    yLabel: String(picture.yLabel ?? (series.length === 1 ? series[0].name : 'Value')),
    log: Boolean(picture.log),
    series: series.map((line, index) => ({ ...line, color: toCss(labelColor(index)) })),
  };
}
