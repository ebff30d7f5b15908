/** The tools that look into one dispatch on the simulator: the debugger and the access model. */

import { KernelpadError } from '../../../gpu/errors';
import { DEFAULT_ACCESS_BUDGET } from '../../../report/access';
import type { DebugRequest } from '../../../report/debugging';
import { formatBytes } from '../../../report/format';
import type { Invocation } from '../../../report/invocation';
import { compile } from '../../../simulator';
import { visitsOfWarp } from '../../../simulator/access';
import { DebugSession } from '../../../simulator/debug/session';
import { locateInvocation } from '../../../simulator/engine/locate';
import { modelKernel } from '../access/model';
import { MOST_BYTES, resourcesOf } from '../sampling/dispatches';
import { Enough, type Reruns } from './reruns';

async function take(reruns: Reruns, variant: string, index: number) {
  const { kernel, constants, workgroups, before } = await reruns.to(variant, index, 'before', async (dispatch) => {
    const { kernel, constants, boundBytes } = dispatch;
    if (boundBytes > MOST_BYTES / 2) {
      const sizes = `${formatBytes(boundBytes)}, and the simulator copies at most ${formatBytes(MOST_BYTES / 2)}`;
      throw new KernelpadError('limit', `${kernel.name} binds ${sizes}. Use a smaller size.`);
    }
    const [workgroups, before] = await Promise.all([dispatch.workgroups(), dispatch.snapshot()]);
    return { kernel, constants, workgroups, before };
  });
  const { subgroupSize, loopBudget } = reruns.simulation;
  const dispatch = () => ({ resources: structuredClone(resourcesOf(before)), workgroups, loopBudget });
  const debuggee = { shader: kernel.shader, entry: kernel.name, constants, subgroupSize, dispatch };
  return { ...debuggee, kernel, workgroups, before };
}

type Taken = Awaited<ReturnType<typeof take>>;

const makeState = (): {
  last?: { key: string; taken: Taken };
  debugged?: { key: string; session: DebugSession };
} => ({});

/** The last one is kept, as each costs a rerun. */
async function taken(reruns: Reruns, variant: string, index: number): Promise<Taken> {
  const state = reruns.kept(makeState);
  const key = `${index} ${variant}`;
  if (state.last?.key !== key) state.last = { key, taken: await take(reruns, variant, index) };
  return state.last.taken;
}

export async function debug(reruns: Reruns, variant: string, index: number, request: DebugRequest) {
  const state = reruns.kept(makeState);
  const key = `${index} ${variant}`;
  if (state.debugged?.key !== key)
    state.debugged = { key, session: new DebugSession(await taken(reruns, variant, index)) };
  return state.debugged.session.request(request);
}

/** A GPU tells of a fault some dispatches later, so this bisects for the shortest start of the run that has one. */
export async function findFaultyDispatch(reruns: Reruns, variant: string): Promise<number | undefined> {
  let count = 0;
  const failsBy = (last: number) =>
    reruns
      .watch(variant, {
        before: ({ index }) => {
          if (index > last) throw new Enough();
          count = index + 1;
        },
      })
      .then(
        () => false,
        () => true,
      );
  if (!(await failsBy(Number.POSITIVE_INFINITY)) || !count) return undefined;
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (await failsBy(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

export async function modelDispatch(reruns: Reruns, variant: string, index: number) {
  const { kernel, constants, workgroups, before } = await taken(reruns, variant, index);
  const samples = [{ index, constants, workgroups, before: structuredClone(before) }];
  return modelKernel({ kernel, calls: 1, bytes: 0, samples }, reruns.simulation, DEFAULT_ACCESS_BUDGET);
}

export async function visitsOf(reruns: Reruns, variant: string, index: number, invocation: Invocation, id: string) {
  const { shader, entry, constants, subgroupSize, workgroups, dispatch } = await taken(reruns, variant, index);
  const program = compile(shader, entry, { constants, subgroupSize, observe: true });
  const place = locateInvocation(invocation, program.workgroupSize, workgroups);
  return { lane: place.lane, visits: visitsOfWarp(program, dispatch(), { ...place, id }, DEFAULT_ACCESS_BUDGET) };
}
