/** Many runs over one or two axes: a plain, versioned value, like the report. */
import type { AdapterSummary } from '../adapter';
import type { ParamRole, ParamValue, ParamValues } from '../params';
import { emptyReport, type Problem, type Report, type Timing, type VariantReport, type Verdict } from '../report';
import { type Measure, speedup } from '../speedup';

export const SWEEP_VERSION = 1;

export type Scale = 'linear' | 'log';

export interface Axis {
  name: string;
  role: ParamRole;
  /** Numbers ascend. */
  values: ParamValue[];
  /** Absent where the values are not numbers. */
  scale?: Scale;
  unit?: string;
}

export type VariantId = Pick<VariantReport, 'name' | 'device'>;

/** How one variant did at one point. */
export type Reading = Pick<VariantReport, 'name' | 'device' | 'verdict' | 'reference' | 'note' | 'timing'>;

export interface Point {
  /** The value on each axis. */
  at: ParamValues;
  verdict: Verdict;
  problems: Problem[];
  variants: Reading[];
  /** Where it ran, in a sweep that was spread over machines. */
  machine?: string;
  adapter?: string;
}

export interface Sweep {
  version: typeof SWEEP_VERSION;
  state: 'running' | 'done' | 'stopped';
  axes: Axis[];
  variants: VariantId[];
  /** In the order in which they were started. */
  points: Point[];
  /** The parameters that are on no axis. */
  params: ParamValues;
  preset?: string;
  seed?: number;
  adapter?: AdapterSummary;
  browser?: string;
}

export const sizeOf = ({ axes }: Pick<Sweep, 'axes'>) => axes.reduce((size, { values }) => size * values.length, 1);

/** Every one of `variants` gets a reading, also when the run ended before it reached them. */
export function pointOf(at: ParamValues, report: Report & { machine?: string }, variants: VariantId[]): Point {
  const readingOf = (id: VariantId): Reading => {
    const found = report.variants.find(({ name, device }) => name === id.name && device === id.device);
    if (!found) return { ...id, verdict: 'error' };
    const { verdict, reference, note, timing } = found;
    const cutShort = report.verdict === 'error' && verdict === 'unchecked' && !timing;
    return { ...id, verdict: cutShort ? 'error' : verdict, reference, note, timing };
  };
  const { verdict, problems, machine, adapter } = report;
  const where = machine ? { machine, adapter: adapter?.name } : {};
  return { at, verdict, problems, variants: variants.map(readingOf), ...where };
}

export const readingOf = (point: Point | undefined, { name, device }: VariantId) =>
  point?.variants.find((reading) => reading.name === name && reading.device === device);

export const pointAt = ({ axes, points }: Sweep, values: ParamValue[]) =>
  points.find(({ at }) => axes.every(({ name }, i) => at[name] === values[i]));

export const isBad = ({ verdict }: Pick<Reading, 'verdict'>) => verdict === 'fail' || verdict === 'error';

/** The timing of a reading that is not known to be wrong. */
export const soundTiming = (reading: Reading | undefined): Timing | undefined =>
  reading && !isBad(reading) ? reading.timing : undefined;

/** A CPU variant has no transfers, so all of its run is compute. */
export const msOf = ({ endToEndMs, computeMs, wallMs }: Timing, measure: Measure) =>
  measure === 'endToEnd' ? endToEndMs : (computeMs ?? wallMs);

export function speedupAt({ variants }: Point, reading: Reading, measure?: Measure): number | undefined {
  const asVariant = (each: Reading) => ({ ...each, summary: {} });
  return speedup({ ...emptyReport(), variants: variants.map(asVariant) }, asVariant(reading), measure);
}

export const causeOf = ({ problems }: Point, { name }: Reading): Problem | undefined =>
  problems.findLast(({ variant }) => variant === name) ?? problems[0];

/** Why a reading is wrong, failed, skipped or without a time. */
export function troubleOf(point: Point, reading: Reading): string | undefined {
  if (isBad(reading)) return causeOf(point, reading)?.message;
  if (reading.verdict === 'skipped') return reading.note;
  if (reading.timing) return undefined;
  return point.problems.length ? 'It was not timed, as another variant went wrong.' : 'The simulator gives no times.';
}

/** The worst of its points. */
export const verdictOf = ({ points }: Sweep): Verdict =>
  (['error', 'fail', 'unchecked'] as const).find((worst) => points.some(({ verdict }) => verdict === worst)) ??
  (points.length ? 'pass' : 'unchecked');
