/** A sweep as it may come from a stranger. */
import * as z from 'zod/mini';
import type { ParamRole } from '../../report/params';
import type { Axis, Point, Reading, Sweep, VariantId } from '../../report/sweep/sweep';
import { SWEEP_VERSION, sizeOf } from '../../report/sweep/sweep';
import { MOST_POINTS } from '../../report/sweep/values';
import { list, name, object, oneOf } from './fields';
import { adapter, MOST_VARIANTS, params, paramValue, problems, reading, verdict } from './report-schema';

const { optional } = z;
const MOST_READINGS = 8000;
const LARGEST_VALUE = 1e100;

function canBeDrawn({ values, scale }: Axis): boolean {
  if (new Set(values).size < values.length) return false;
  const least = scale === 'log' ? 1 / LARGEST_VALUE : -LARGEST_VALUE;
  const ascends = (value: unknown, index: number) =>
    typeof value === 'number' && value > (index ? Number(values[index - 1]) : least) && value < LARGEST_VALUE;
  return !scale || values.every(ascends);
}

const axis = object<Axis>({
  name,
  role: oneOf<ParamRole>({ input: true, tuning: true, cpu: true, live: true }),
  values: list(paramValue, MOST_POINTS, 1),
  scale: optional(z.enum(['linear', 'log'])),
  unit: optional(name),
}).check(z.refine(canBeDrawn));

const point = object<Point>({
  at: params,
  verdict,
  problems,
  variants: list(object<Reading>(reading), MOST_VARIANTS),
  machine: optional(name),
  adapter: optional(name),
});

const fitsItsAxes = ({ axes, points, variants }: Sweep) =>
  sizeOf({ axes }) * variants.length <= MOST_READINGS &&
  points.every((point) => point.variants.length <= variants.length) &&
  sizeOf({ axes }) <= MOST_POINTS &&
  points.length <= sizeOf({ axes }) &&
  points.every(({ at }) => axes.every(({ name, values }) => values.includes(at[name])));

export const sweepSchema = object<Sweep>({
  version: z.literal(SWEEP_VERSION),
  // A sweep in a link does not go on.
  state: z.pipe(
    z.enum(['running', 'done', 'stopped']),
    z.transform((state) => (state === 'running' ? 'stopped' : state)),
  ),
  axes: list(axis, 2, 1),
  variants: list(object<VariantId>({ name, device: reading.device }), MOST_VARIANTS, 1),
  points: list(point, MOST_POINTS),
  params,
  preset: optional(name),
  seed: optional(z.number()),
  adapter: optional(adapter),
  browser: optional(name),
}).check(z.refine(fitsItsAxes));
