/** What the page says of the last run, given what has changed since. */
import { useMemo } from 'react';
import type { Project } from '../../src/project/project';
import type { Problem, Verdict } from '../../src/report/report';
import { useCheck } from '../assignment/store';
import { useRun } from './run';
import { settingsOf, useWorkspace } from './workspace';

const NONE: Problem[] = [];

export const sameRun = (a: Project, b: Project) =>
  a.files === b.files && a.data === b.data && JSON.stringify(settingsOf(a)) === JSON.stringify(settingsOf(b));

/** Whether the code, data or settings differ from those of the report. */
export function useIsStale(): boolean {
  const ran = useRun((run) => run.ran);
  return useWorkspace(({ project }) => ran !== undefined && !sameRun(ran, project));
}

export function useProblems(): Problem[] {
  return useRun(({ live, report }) => (live?.problems.length ? live.problems : (report?.problems ?? NONE)));
}

/** The problems as the editor marks them: a race on both of its lines. Beside a task, those of its Check. */
export function useMarks(): Omit<Problem, 'kind'>[] {
  const problems = useProblems();
  const checked = useCheck(({ own, pane }) => (pane === 'Run' ? undefined : own?.cases));
  return useMemo(() => {
    const failed = checked?.find(({ correct, line, kind }) => !correct && line && kind !== 'mismatch');
    if (checked) return failed ? [{ file: failed.file, line: failed.line, message: failed.reason }] : [];
    return problems.flatMap((one) => (one.other ? [one, { ...one, ...one.other }] : one));
  }, [problems, checked]);
}

export function useVerdict(): Verdict | 'stopped' | undefined {
  const preview = useIsPreview();
  return useRun(({ report, live, superseded }) => {
    if (live?.problems.length) return 'error';
    if (preview) return 'unchecked';
    if (superseded) return undefined;
    return report?.problems.some(({ kind }) => kind === 'stopped') ? 'stopped' : report?.verdict;
  });
}

export const useIsBusy = () => useRun(({ progress, live }) => Boolean(progress || live?.busy));

/** Whether the picture has moved on from the report, as it does while a live parameter is dragged. */
export function useIsPreview(): boolean {
  const stale = useIsStale();
  return useRun(({ live, superseded }) => live?.problems.length === 0 && (stale || superseded));
}
