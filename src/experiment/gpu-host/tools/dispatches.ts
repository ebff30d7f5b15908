import type { LoadedKernel } from '../../../gpu/kernel';
import type { TappedDispatch } from '../../../gpu/tap/tapped-dispatch';
import {
  type DispatchInfo,
  type DispatchList,
  type DispatchQuery,
  MOST_LISTED_DISPATCHES,
} from '../../../report/dispatches';
import { failureOf } from '../../problems';
import { handled, type Reruns } from './reruns';

export async function listDispatches(reruns: Reruns, variant: string, query?: DispatchQuery): Promise<DispatchList> {
  const kernels = new Map<LoadedKernel, DispatchList['kernels'][number]>();
  const listed: Promise<DispatchInfo>[] = [];
  let total = 0;
  const before = (dispatch: TappedDispatch) => {
    const { kernel, index, call } = dispatch;
    const first = kernels.get(kernel)?.first ?? index;
    kernels.set(kernel, { name: kernel.name, file: kernel.shader.file, calls: call + 1, first, last: index });
    total++;
    const matches = index >= (query?.from ?? 0) && kernel.name === (query?.kernel ?? kernel.name);
    if (matches && listed.length < MOST_LISTED_DISPATCHES) listed.push(handled(dispatch.describe()));
  };
  const problem = await reruns.watch(variant, { before }).then(
    () => undefined,
    (error) => failureOf(error).problem,
  );
  // After a fault, the size of an indirect dispatch cannot be read.
  const dispatches = (await Promise.allSettled(listed)).flatMap((one) => ('value' in one ? [one.value] : []));
  return { total, kernels: [...kernels.values()], dispatches, problem };
}

export const describeDispatch = (reruns: Reruns, variant: string, index: number) =>
  reruns.to(variant, index, 'before', (dispatch) => dispatch.describe());
