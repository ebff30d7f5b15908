/**
 * Lava either passes its yield height or does not, so one rounding can release a parcel a step early, and from then on
 * two right programs differ cell by cell. Bugs are therefore looked for in a short run and in single steps, and a long
 * run need only have the same footprint.
 */
import { compareCells, compareFootprints, compareTotals, type Tolerances } from './comparisons';
import { type Eruption, LAVA, NEVER, type State } from './model';
import { atEqualTime, faultBehind } from './parting';
import { atLeast, checkStep, type Rerun, type Run } from './single-step';

const SHORT_RUN = 100;
const AFTER_A_RUN: Tolerances = { thickness: atLeast(1e-4, 25), temperature: 0.1, momentum: atLeast(1e-3, 10) };

const compareRuns = (actual: State, expected: State, input: Eruption) =>
  compareCells(actual, expected, input, AFTER_A_RUN) ?? compareTotals(actual, expected);

/** Compares the first steps. If they differ after a close call, it compares those before the call. */
async function checkShortRun(
  input: Eruption,
  rerun: Rerun,
  steps = SHORT_RUN,
): Promise<{ steps: number; actual: State; complaint?: string }> {
  const first = input.start?.steps ?? 0;
  const short = { ...input, lastStep: first + steps, lastSecond: NEVER };
  const [actual, expected] = [await rerun.variant(short), await rerun.reference(short)];
  const complaint = compareRuns(actual, expected, input);
  const certain = (expected.closeCalls?.firstStep ?? Infinity) - first - 1;
  if (complaint && certain < steps) return certain ? checkShortRun(input, rerun, certain) : { steps: 0, actual };
  return { steps, actual, complaint };
}

/** The same flow, with its thickness scaled by factors strewn over a range, and temperatures down to `coldest`. */
function altered(state: State, [least, most]: number[], coldest: number): State {
  const scale = (cell: number) => least * (most / least) ** ((cell * 0.754878) % 1);
  const kelvin = (cell: number) => coldest + (LAVA.ventTemperature - coldest) * ((cell * 0.618034) % 1) ** 2;
  return {
    ...state,
    molten: Float32Array.from(state.molten, (height, cell) => height * scale(cell)),
    momentum: Float32Array.from(state.momentum, (momentum, index) => momentum * scale(index >> 1)),
    temperature: Float32Array.from(state.temperature, (_, cell) => kelvin(cell)),
  };
}

export async function check(
  actual: State,
  { expected, input, rerun }: { expected: Run; input: Eruption; rerun: Rerun },
) {
  const fail = (when: string, complaint: string) => ({ pass: false, message: `${when}, ${complaint}.` });
  const short = await checkShortRun(input, rerun);
  if (short.complaint) return fail(`After a short run of ${short.steps} steps`, short.complaint);

  // Young lava is all hot, and a step cools it by less than the tolerance. Two altered states reach the other rules.
  const states = {
    'the final state': actual,
    'thicker, cooler lava': altered(short.actual, [3, 8], 1250),
    'a film that is about to set': altered(short.actual, [0.003, 0.1], LAVA.solidTemperature),
  };
  let excused = 0;
  for (const [name, state] of Object.entries(states)) {
    const step = await checkStep(input, state, rerun);
    if (step.complaint) return fail(`After a single step from ${name}`, step.complaint);
    excused += step.excused;
  }
  const steps = `three single steps from shared states agree (${excused} cells excused near a threshold)`;

  const taken = expected.steps - (input.start?.steps ?? 0);
  const parted = compareRuns(actual, expected, input);
  if (!parted) return { pass: true, message: `All ${taken} steps agree cell by cell, and ${steps}.` };
  if (taken <= SHORT_RUN && expected.closeCalls?.firstStep === undefined) return fail(`After ${taken} steps`, parted);
  const { agreement, complaint } = compareFootprints(...(await atEqualTime(actual, expected, input, rerun)), input);
  if (complaint) {
    const fault = await faultBehind(expected, input, rerun);
    if (fault) return fail('At equal simulated time', `${complaint}. ${fault}`);
    const why =
      'No stretch or step of the run is at fault: on such terrain, one rounding can send lava down another valley';
    return { pass: false, unchecked: true, message: `The whole run cannot be judged: ${complaint}. ${why}.` };
  }
  return {
    pass: true,
    message: `Statistically equivalent: ${agreement}. The first ${short.steps} steps agree cell by cell, and ${steps}.`,
  };
}
