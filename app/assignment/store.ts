/** What the page knows of the open assignment. The checking itself loads later. */
import { create } from 'zustand';
import type { Files } from '../../src/assignment/names';
import type { AssignmentResult, CaseResult } from '../../src/assignment/result';
import { run, useRun } from '../state/run';
import { useSimulation } from '../state/simulation';
import { changeSettings, useWorkspace } from '../state/workspace';

export type Pane = 'Setup' | 'Task' | 'Run';

export interface Checked {
  /** The project's files at the time. */
  files: Files;
  seed: number;
  /** They come one by one. */
  cases: CaseResult[];
  /** Absent until the last case has run. */
  result?: AssignmentResult;
}

interface Check {
  /** Until one is chosen, the first. */
  pane?: Pane;
  /** Of the project's own files, which in a teacher's copy are the starter. */
  own?: Checked;
  solution?: Checked;
  running?: 'own' | 'solution';
  failure?: string;
  hintsShown: number;
}

export const useCheck = create<Check>(() => ({ hintsShown: 0 }));

useWorkspace.subscribe((now, before) => now.opening !== before.opening && useCheck.setState({ hintsShown: 0 }, true));
useRun.subscribe((now, before) => now.superseded && !before.superseded && useCheck.setState({ pane: 'Run' }));

/** Runs one case as an ordinary run, with its picture, its console and the Inspect tab. */
export function showCase({ params, preset }: Pick<CaseResult, 'params' | 'preset'>, seed: number): Promise<void> {
  changeSettings({ params, preset, seed });
  useSimulation.setState({ checkRaces: true });
  return run();
}
