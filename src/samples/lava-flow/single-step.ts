/** One step from a shared state, which is too short for two right programs to part. */
import { compareCells, type Tolerances } from './comparisons';
import { type Eruption, NEVER, type State } from './model';
import { DIRECTIONS } from './outflows';
import type { CloseCalls, ReferenceInput } from './reference';

export type Run = State & { closeCalls?: CloseCalls };

export interface Rerun {
  variant(input: Eruption): Promise<State>;
  reference(input: ReferenceInput): Promise<Run>;
}

/** A fixed tolerance, except for values so large that it would ask for more digits than f32 keeps. */
export const atLeast = (tolerance: number, from: number) => (value: number) => tolerance * Math.max(1, value / from);
const AFTER_A_STEP: Tolerances = {
  thickness: (height) => 1e-5 * (1 + height),
  temperature: 0.01,
  momentum: atLeast(1e-4, 10),
};

/** `taken` is where the variant went from `start`, if that is known. */
export async function checkStep(input: Eruption, start: State, rerun: Rerun, taken?: State) {
  const step = { ...input, start, lastStep: start.steps + 1, lastSecond: NEVER };
  const actual = taken ?? (await rerun.variant(step));
  let expected = await rerun.reference(step);
  const { cells = [], dtRange: [shortest, longest] = [expected.dt, expected.dt] } = expected.closeCalls ?? {};
  if (!(actual.dt >= shortest * (1 - 1e-5) && actual.dt <= longest * (1 + 1e-5))) {
    return {
      excused: 0,
      complaint: `the time step is ${actual.dt.toPrecision(7)} s, not ${expected.dt.toPrecision(7)}`,
    };
  }
  if (Math.abs(actual.dt / expected.dt - 1) > 1e-5) expected = await rerun.reference({ ...step, forcedDt: actual.dt });

  const around = (cell: number) => [cell, ...DIRECTIONS.map(({ down, right }) => cell + down * input.columns + right)];
  const excused = new Set([...cells, ...(expected.closeCalls?.cells ?? [])].flatMap(around));
  return { excused: excused.size, complaint: compareCells(actual, expected, input, AFTER_A_STEP, excused) };
}
