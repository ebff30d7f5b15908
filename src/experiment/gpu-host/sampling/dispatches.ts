/** Takes a spread of each kernel's dispatches, with their true inputs. One rerun counts them, and another copies. */
import type { LoadedKernel } from '../../../gpu/kernel';
import type { Snapshot } from '../../../gpu/tap/snapshot';
import type { TappedDispatch } from '../../../gpu/tap/tapped-dispatch';
import type { Dispatch } from '../../../simulator';
import type { Constants } from '../../../wgsl/reflect';
import type { Triple } from '../../../wgsl/workgroup';
import { handled, type Reruns } from '../tools/reruns';
import { spreadOfCalls } from './spread';

/** Of each kernel. */
const MOST_DISPATCHES = 256;
/** The copies of all kernels together stay near the first of these, and under the second. */
const USUAL_BYTES = 2 ** 27;
export const MOST_BYTES = 2 ** 30;

export interface Sample {
  index: number;
  constants: Constants;
  workgroups: Triple;
  before: Snapshot;
  /** Only when asked for. */
  after?: Snapshot;
}

export interface Sampled {
  kernel: LoadedKernel;
  calls: number;
  /** The most that one dispatch binds. */
  bytes: number;
  /** Best first. Empty where the copies would be too large. */
  samples: Sample[];
}

type Tally = Pick<Sampled, 'calls' | 'bytes'> & { unlike: Map<string, number> };

/** A variant may compile its kernels anew in each run, so they are known by their text. */
const keys = new WeakMap<LoadedKernel, string>();
function keyOf(kernel: LoadedKernel): string {
  if (!keys.has(kernel)) keys.set(kernel, `${kernel.name}\n${kernel.shader.code}`);
  return keys.get(kernel) as string;
}

async function count(reruns: Reruns, variant: string) {
  const tallies = new Map<string, Tally & { kernel: LoadedKernel }>();
  const before = ({ kernel, constants, extent, boundBytes }: TappedDispatch) => {
    const tally = tallies.get(keyOf(kernel)) ?? { kernel, calls: 0, bytes: 0, unlike: new Map() };
    tallies.set(keyOf(kernel), tally);
    const kind = JSON.stringify([constants, 'indirect' in extent || extent]);
    if (tally.unlike.size < MOST_DISPATCHES && !tally.unlike.has(kind)) tally.unlike.set(kind, tally.calls);
    tally.calls++;
    tally.bytes = Math.max(tally.bytes, boundBytes);
  };
  const { usedDevice } = await reruns.watch(variant, { before });
  return { tallies, usedDevice };
}

function choose(tallies: Map<string, Tally>, most: number): Map<string, number[]> {
  let room = MOST_BYTES;
  const smallestFirst = [...tallies].sort(([, a], [, b]) => a.bytes - b.bytes);
  return new Map(
    smallestFirst.map(([key, { calls, bytes, unlike }], done) => {
      const wanted = Math.max(2, Math.floor(USUAL_BYTES / tallies.size / bytes));
      const fitting = Math.max(Number(bytes <= room), Math.floor(room / (tallies.size - done) / bytes));
      const chosen = spreadOfCalls(calls, [...unlike.values()], Math.min(most, wanted, fitting));
      room -= chosen.length * bytes;
      return [key, chosen];
    }),
  );
}

export async function sampleDispatches(
  reruns: Reruns,
  variant: string,
  { most = MOST_DISPATCHES, withResults = false } = {},
) {
  const { tallies, usedDevice } = await count(reruns, variant);
  const plans = new Map(
    [...choose(tallies, most)].map(([key, chosen]) => {
      const ranks = new Map(chosen.map((call, rank) => [call, rank]));
      return [key, { ranks, calls: 0, taken: [] as Promise<Sample>[] }];
    }),
  );
  let after: PromiseWithResolvers<Snapshot | undefined> | undefined;
  async function sampleOf(dispatch: TappedDispatch): Promise<Sample> {
    after = withResults ? Promise.withResolvers() : undefined;
    const [workgroups, before, result] = await Promise.all([
      dispatch.workgroups(),
      dispatch.snapshot(),
      after?.promise,
    ]);
    return { index: dispatch.index, constants: dispatch.constants, workgroups, before, after: result };
  }
  await reruns.watch(variant, {
    before(dispatch) {
      const plan = plans.get(keyOf(dispatch.kernel));
      const rank = plan?.ranks.get(plan.calls++);
      if (plan && rank !== undefined) plan.taken[rank] = handled(sampleOf(dispatch));
    },
    after(dispatch) {
      after?.resolve(dispatch.snapshot());
      after = undefined;
    },
  });
  const kernels: Sampled[] = [];
  for (const [key, { kernel, calls, bytes }] of tallies) {
    const plan = plans.get(key);
    // A run whose course depends on the order of atomics may have been shorter the second time.
    const samples = await Promise.all(plan?.taken.filter(Boolean) ?? []);
    kernels.push({ kernel, calls: Math.max(plan?.calls ?? 0, samples.length ? 0 : calls), bytes, samples });
  }
  return { kernels, usedDevice };
}

/** The snapshot as the simulator takes it, which then changes its bytes. */
export function resourcesOf(snapshot: Snapshot): Dispatch['resources'] {
  return Object.fromEntries(
    Object.entries(snapshot).map(([name, captured]) => {
      if (captured.kind === 'unreadable') throw new Error(`The simulator cannot bind it: ${captured.reason}`);
      return [name, captured.kind === 'buffer' ? captured.bytes : { ...captured.shape, bytes: captured.bytes }];
    }),
  );
}
