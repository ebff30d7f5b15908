/** A sweep as rows for a spreadsheet: one for each variant at each point. */
import type { ParamValue } from '../params';
import { PHASES, type Timing } from '../report';
import { type Point, type Sweep, speedupAt, troubleOf } from './sweep';

type Cell = ParamValue | undefined;

const TIMES: Record<string, (timing: Timing) => number | undefined> = {
  endToEndMs: ({ endToEndMs }) => endToEndMs,
  wallMs: ({ wallMs }) => wallMs,
  ...Object.fromEntries(PHASES.map((phase) => [`${phase}Ms`, (timing: Timing) => timing[`${phase}Ms`]])),
  setupMs: ({ setup }) => setup?.wallMs,
  minMs: ({ minMs }) => minMs,
  lowerQuartileMs: ({ quartilesMs }) => quartilesMs[0],
  upperQuartileMs: ({ quartilesMs }) => quartilesMs[1],
  maxMs: ({ maxMs }) => maxMs,
  repeats: ({ repeats }) => repeats,
};

const short = (value: number | undefined) => value && Number(value.toPrecision(6));

function headerOf({ axes, points }: Sweep): string[] {
  const fixed = ['variant', 'device', 'verdict', ...Object.keys(TIMES), 'speedup', 'computeSpeedup', 'problem'];
  if (points[0]?.machine) fixed.push('machine', 'adapter');
  return [...axes.map(({ name }) => (fixed.includes(name) ? `params.${name}` : name)), ...fixed];
}

function rowsOf({ axes }: Pick<Sweep, 'axes'>, point: Point): Cell[][] {
  return point.variants.map((reading) => [
    ...axes.map(({ name }) => point.at[name]),
    reading.name,
    reading.device,
    reading.verdict,
    ...Object.values(TIMES).map((read) => short(reading.timing && read(reading.timing))),
    short(speedupAt(point, reading)),
    short(speedupAt(point, reading, 'compute')),
    troubleOf(point, reading),
    ...(point.machine ? [point.machine, point.adapter] : []),
  ]);
}

/** With its header. */
export const tableOf = (sweep: Sweep): Cell[][] => [
  headerOf(sweep),
  ...sweep.points.flatMap((point) => rowsOf(sweep, point)),
];
