/**
 * A long run that ends with another footprint may be wrong, or a rounding may have sent it down another valley. A
 * mistake shows when the reference is restarted from the variant's own states, and a choice of valley does not.
 */
import { compareFootprints } from './comparisons';
import { AT_START, type Eruption, NEVER, type State } from './model';
import { checkStep, type Rerun } from './single-step';

/** In so few steps, lava does not get far down either valley. */
const SHORTEST_STRETCH = 100;
const NUDGES = [1.0001, 0.9999, 1.0002, 0.9998];

/** Whichever run is behind in simulated time goes on until it has caught up. */
export async function atEqualTime(
  actual: State,
  expected: State,
  input: Eruption,
  rerun: Rerun,
): Promise<[State, State]> {
  const lastSecond = Math.floor(Math.max(actual.seconds, expected.seconds));
  const from = (start: State) => ({ ...input, start, lastStep: NEVER, lastSecond });
  if (input.lastStep === NEVER) return [actual, expected];
  return [
    actual.seconds < lastSecond ? await rerun.variant(from(actual)) : actual,
    expected.seconds < lastSecond ? await rerun.reference(from(expected)) : expected,
  ];
}

/** Halves a run that parts from the reference, for as long as a half does too. */
async function faultInRun(end: State, input: Eruption, rerun: Rerun): Promise<string | undefined> {
  // Always from the beginning, since a restart would wipe out a mistake that builds up in the variant's own lists.
  const after = (lastStep: number) => rerun.variant({ ...input, lastStep, lastSecond: NEVER });

  async function faultInStepTo(state: State) {
    const { complaint } = await checkStep(input, await after(state.steps - 1), rerun, state);
    return complaint && `In its step ${state.steps}, ${complaint}`;
  }

  async function faultBetween(start: State | undefined, last: State): Promise<string | undefined> {
    const expected = await rerun.reference({ ...input, start, lastStep: last.steps, lastSecond: NEVER });
    const pair = await atEqualTime(last, expected, { ...input, lastStep: last.steps }, rerun);
    const { complaint } = compareFootprints(...pair, input);
    return complaint && faultInHalves(start, last);
  }

  async function faultInHalves(start: State | undefined, last: State) {
    const first = (start ?? AT_START).steps;
    if (last.steps - first <= SHORTEST_STRETCH) return `It leaves the reference within steps ${first} to ${last.steps}`;
    const middle = await after(Math.floor((first + last.steps) / 2));
    return (await faultInStepTo(middle)) ?? (await faultBetween(start, middle)) ?? faultBetween(middle, last);
  }

  return (await faultInHalves(input.start, end)) ?? faultInStepTo(end);
}

/** What shows that the variant is wrong, given that it once missed the footprint of `expected`. */
export async function faultBehind(expected: State, input: Eruption, rerun: Rerun) {
  const again = await rerun.variant(input);
  const hasParted = async (run: State) =>
    compareFootprints(...(await atEqualTime(run, expected, input, rerun)), input).complaint;
  if (await hasParted(again)) return faultInRun(again, input, rerun);

  // The variant does not repeat itself, as when kernels round differently without their guards. Only delicate terrain excuses that.
  for (const nudge of NUDGES) {
    const nudged = await rerun.variant({ ...input, cooling: input.cooling * nudge });
    if (await hasParted(nudged)) return undefined;
  }
  return 'Run again, it agrees with the reference, also with 0.02% more or less cooling';
}
