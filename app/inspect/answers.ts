/** Asking the sandbox about the last run, from a component. */
import { useEffect, useRef, useState } from 'react';
import { create } from 'zustand';
import type { Problem } from '../../src/report/report';
import { useRun } from '../state/run';

export type Reply<Value> = { value: Value } | { problem: Problem };

export interface Answer<Value> {
  /** The last one, which is of an earlier question while `isLoading`. */
  value?: Value;
  problem?: Problem;
  isLoading: boolean;
}

const PATIENCE_MS = 300;

/** How many questions have been under way for long enough that Stop should offer to end them. */
export const useSlowQuestions = create(() => 0);

export async function stoppable<Result>(asking: Promise<Result>): Promise<Result> {
  const isSlow = await Promise.race([
    asking.then(() => false),
    new Promise((late) => setTimeout(late, PATIENCE_MS, true)),
  ]);
  if (!isSlow) return asking;
  useSlowQuestions.setState((count) => count + 1, true);
  return asking.finally(() => useSlowQuestions.setState((count) => count - 1, true));
}

let finishedRuns = 0;
useRun.subscribe((now, before) => {
  if (!now.progress && (before.progress || now.report !== before.report)) finishedRuns++;
});

/** Differs for each finished run. Undefined while there is none to look into. */
export const useFinishedRun = () => useRun(({ report, progress }) => (report && !progress ? finishedRuns : undefined));

/**
 * Asks whenever `key` or the run changes, but not without a key. One question is under way at a time, and those that
 * were overtaken meanwhile are never asked, so scrolling builds no queue.
 */
export function useAnswer<Value>(key: unknown, ask: () => Promise<Reply<Value>>): Answer<Value> {
  const run = useFinishedRun();
  const wanted = key === undefined || run === undefined ? undefined : JSON.stringify([run, key]);
  const [last, setLast] = useState<{ key?: string; value?: Value; problem?: Problem }>({});
  const isAsking = useRef(false);
  useEffect(() => {
    if (!wanted || wanted === last.key || isAsking.current) return;
    isAsking.current = true;
    void stoppable(ask()).then((reply) => {
      isAsking.current = false;
      setLast({ key: wanted, ...reply });
    });
  });
  const isLoading = wanted !== last.key;
  return { value: last.value, problem: isLoading ? undefined : last.problem, isLoading };
}
