/** The chosen variant's dispatches, listed by one rerun that all views share. */
import { useEffect } from 'react';
import { type DispatchInfo, type DispatchList, MOST_LISTED_DISPATCHES } from '../../src/report/dispatches';
import type { Problem } from '../../src/report/report';
import { sandbox } from '../state/run';
import { type Reply, useAnswer, useFinishedRun } from './answers';
import { useInspect, useVariant } from './store';

let listed: { key: string; reply: Promise<Reply<DispatchList & { variant: string }>> } | undefined;

function list(run: number | undefined, variant: string, from: number) {
  const key = JSON.stringify([run, variant, from]);
  if (listed?.key !== key) {
    const asked = sandbox.inspect('listDispatches', variant, { from });
    listed = { key, reply: asked.then((reply) => (reply.value ? { value: { ...reply.value, variant } } : reply)) };
  }
  return listed.reply;
}

/** `current` is the chosen dispatch, once it is known. Unless `isNeeded`, no rerun is started for it. */
export function useDispatches(isNeeded = true): { list?: DispatchList; current?: DispatchInfo; problem?: Problem } {
  const run = useFinishedRun();
  const variant = useVariant();
  const index = useInspect((state) => state.dispatch);
  const from = index - (index % MOST_LISTED_DISPATCHES);
  const isWanted = isNeeded || listed?.key === JSON.stringify([run, variant, from]);
  const { value, problem, isLoading } = useAnswer(variant && isWanted ? [variant, from] : undefined, () =>
    list(run, variant as string, from),
  );
  const last = value && !isLoading ? Math.max(0, value.total - 1) : Infinity;
  useEffect(() => {
    if (index > last) useInspect.setState({ dispatch: last });
  }, [index, last]);
  const current = isLoading ? undefined : value?.dispatches.find((dispatch) => dispatch.index === index);
  return { list: value?.variant === variant ? value : undefined, current, problem };
}
