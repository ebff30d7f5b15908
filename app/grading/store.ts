/** The class that is being graded, and what the teacher can do with it. */
import { create } from 'zustand';
import { runnerOn } from '../../src/assignment';
import {
  AmbiguousColumns,
  type ColumnChoice,
  type Entry,
  fetchSubmission,
  Grading,
  type GradingMachine,
  type Row,
  type Submission,
  type Wanted,
  wantedBy,
} from '../../src/grading';
import { type Class, clearJournal, loadGrading, storeClass, storeEntry } from '../../src/grading/stored';
import type { Project } from '../../src/project';
import { Sandbox } from '../../src/sandbox/client';
import { messageOf } from '../state/notices';
import { resetRun } from '../state/run';
import { save } from '../state/saving';
import { doSideWork, stopSideWork } from '../state/side-work';
import { useSimulation } from '../state/simulation';
import { useWorkspace } from '../state/workspace';
import { useGradingShown } from './shown';

interface State {
  /** The teacher's copy, which stays here while a student's is open. */
  project: Project;
  group?: Class;
  journal: Entry[];
  rows: Row[];
  /** How many rows still need a run. */
  left: number;
  activity?: 'Reading' | 'Fetching' | 'Grading';
  /** Whose submission is running. */
  running?: string;
  remark?: string;
  failure?: string;
  unsaved?: string;
  question?: Pick<AmbiguousColumns, 'role' | 'options'> & { answer(column: string): void };
}

export const useGrading = create<State>(() => ({
  project: useWorkspace.getState().project,
  journal: [],
  rows: [],
  left: 0,
}));
const { getState, setState } = useGrading;

const keyOf = (project = getState().project) => wantedBy(project).id ?? project.name;

/** Grading goes on where the browser stores nothing, but cannot resume after a reload. */
const stored = (write: Promise<unknown>) => write.catch((error) => setState({ unsaved: messageOf(error) }));

const sandbox = new Sandbox(() => {});
const machine: GradingMachine = { ...runnerOn(sandbox), restart: async () => sandbox.reset(), keepsKernels: true };

let current: Promise<unknown> = Promise.resolve();
let turn = 0;

/** Ends what is under way first. */
function act(work: () => Promise<unknown>): Promise<unknown> {
  const mine = ++turn;
  if (getState().activity) stopSideWork();
  current = current.then(async () => {
    if (mine !== turn) return;
    setState({ failure: undefined, question: undefined });
    await work().catch((error) => setState({ failure: messageOf(error) }));
    setState({ activity: undefined, running: undefined });
  });
  return current;
}

function plan(): Grading {
  const { project, group, journal } = getState();
  const grading = new Grading(project, group?.submissions ?? [], journal, {
    simulator: useSimulation.getState().simulator,
  });
  setState({ rows: [...grading.rows], left: grading.left, remark: grading.resumption });
  return grading;
}

async function run(): Promise<void> {
  const grading = plan();
  const key = keyOf();
  setState({ activity: 'Grading' });
  await save();
  // A frame is removed at once only if it is the only one.
  resetRun();
  await doSideWork(async (signal) => {
    const record = (entry: Entry) => {
      getState().journal.push(entry);
      return stored(storeEntry(key, entry));
    };
    const onStart = ({ name }: Row) => setState({ running: name });
    const onRow = () => setState({ rows: [...grading.rows], left: grading.left });
    const ending = await grading.run([machine], { record, onStart, onRow, signal }).finally(() => sandbox.reset());
    if (ending && !signal.aborted) throw new Error(ending);
  });
}

/** For the open assignment. Nothing runs until the teacher says so, as the last grading may have taken the tab down. */
export async function showGrading(): Promise<void> {
  const { project } = useWorkspace.getState();
  const key = keyOf(project);
  if (project !== getState().project || !getState().group) {
    await act(async () => {
      const { group, journal } = getState();
      const inMemory = group && keyOf() === key ? { group, journal } : { journal: [] };
      const kept = getState().unsaved ? inMemory : await loadGrading(key).catch(() => inMemory);
      setState({ project, group: undefined, rows: [], left: 0, ...kept });
      plan();
    });
  }
  useGradingShown.setState(true, true);
}

async function gradeClass(group: Class): Promise<void> {
  setState({ group });
  await stored(storeClass(keyOf(), group));
  await run();
}

export type Reader = (wanted: Wanted, columns: ColumnChoice) => Promise<Submission[]>;

/** Replaces the class. Submissions that have not changed keep their grades. */
export function receiveClass(name: string, read: Reader, columns: ColumnChoice = {}): Promise<unknown> {
  return act(async () => {
    setState({ activity: 'Reading' });
    const submissions = await read(wantedBy(getState().project), columns).catch((error) => {
      if (!(error instanceof AmbiguousColumns)) throw error;
      const { role, options } = error;
      const answer = (column: string) =>
        receiveClass(name, read, { ...columns, [role]: role === 'name' ? [column] : column });
      setState({ question: { role, options, answer } });
    });
    if (submissions) await gradeClass({ name, submissions });
  });
}

export const resumeGrading = () => act(run);

export const fetchHostedFiles = () =>
  act(async () => {
    const { project, group } = getState();
    if (!group) return;
    setState({ activity: 'Fetching' });
    const submissions = await Promise.all(group.submissions.map((each) => fetchSubmission(each, wantedBy(project))));
    await gradeClass({ ...group, submissions });
  });

async function forgetGrades(): Promise<void> {
  setState({ journal: [] });
  await stored(clearJournal(keyOf()));
}

export const gradeAfresh = () => act(() => forgetGrades().then(run));

export const forgetClass = () =>
  act(async () => {
    setState({ group: undefined });
    await Promise.all([forgetGrades(), stored(storeClass(keyOf(), undefined))]);
    plan();
  });
