/** Keeps each timed run of the open project, and holds the list of them. */
import { create } from 'zustand';
import { crcOfText } from '../../src/project/bytes';
import type { StoredRun } from '../../src/project/history';
import type { Report } from '../../src/report/report';
import { messageOf } from '../state/notices';
import { useRun } from '../state/run';
import { type Origin, useWorkspace } from '../state/workspace';

type Storage = typeof import('../../src/project/history');

interface History {
  /** The open project's key in storage. */
  project: string;
  runs: StoredRun[];
  /** The report that the newest run was made from, if that was in this tab. */
  latest?: Report;
  failure?: string;
}

export const useHistory = create<History>(() => ({ project: '', runs: [] }));

let changes = Promise.resolve();
let original: string | undefined;

/** Changes go one at a time, and the list is read again after each. */
function change(make: (storage: Storage) => Promise<void> | undefined, latest?: Report): void {
  changes = changes
    .then(async () => {
      const storage = await import('../../src/project/history');
      await make(storage);
      const { project } = useHistory.getState();
      const runs = await storage.listRuns(project);
      if (project === useHistory.getState().project) {
        useHistory.setState({ runs, failure: undefined, ...(latest && { latest }) });
      }
    })
    .catch((error) => useHistory.setState({ failure: messageOf(error) }));
}

export const togglePin = ({ project, number, baseline }: StoredRun) =>
  change(({ pinBaseline }) => pinBaseline(project, baseline ? undefined : number));

export function forget(project: string, number?: number): void {
  useHistory.setState({ latest: undefined });
  change(({ forgetRuns }) => forgetRuns(project, number));
}

/** The open project, once it is saved, starts with the history of `project`. */
export function inheritFrom(project: string): void {
  original = project;
}

function keyOf(origin: Origin): string {
  if (origin.kind === 'saved') return origin.id;
  return `${origin.kind}:${'id' in origin ? origin.id : crcOfText(location.hash)}`;
}

function followProject(): void {
  useWorkspace.subscribe(({ origin, opening }, before) => {
    if (!origin || (origin === before.origin && opening === before.opening)) return;
    const project = keyOf(origin);
    // Within one opening, the origin changes when the first edit makes a copy.
    const from = opening === before.opening ? (original ?? useHistory.getState().project) : undefined;
    original = undefined;
    useHistory.setState(from ? { project } : { project, runs: [], latest: undefined });
    change(({ copyRuns }) => (from ? copyRuns(from, project) : undefined));
  });
}

function followRuns(): void {
  let hidden = false;
  document.addEventListener('visibilitychange', () => {
    hidden ||= document.hidden;
  });
  useRun.subscribe(({ progress, report, ran, superseded }, before) => {
    if (superseded && !before.superseded) hidden = document.hidden;
    const ended = before.progress && !progress && report !== before.report;
    if (!ended || !ran || !report?.variants.some(({ timing }) => timing)) return;
    const [{ project }, wasHidden] = [useHistory.getState(), hidden];
    change(({ keepRun }) => keepRun(project, ran, report, wasHidden), report);
  });
}

export function startHistory(): void {
  followProject();
  followRuns();
  addEventListener('focus', () => change(() => undefined));
}
