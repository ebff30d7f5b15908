/** Runs the open project in the sandbox, and holds what comes back. */
import { create } from 'zustand';
import { studentMark } from '../../src/assignment/names';
import type { Project } from '../../src/project/project';
import { emptyReport, type Problem, type Report } from '../../src/report/report';
import type { Description, LogLine, Progress, RunRequest } from '../../src/report/request';
import { Sandbox, type SandboxEvent } from '../../src/sandbox/client';
import { recall, remember } from '../preferences';
import { clearView, receiveViewEvent } from '../view';
import { dismiss, notify } from './notices';
import { usePrintFilter } from './print-filter';
import { showRefusedField } from './refused-field';
import { save } from './saving';
import { useSimulation } from './simulation';
import { addGenerated, changeSettings, forgetGenerated, settingsOf, useWorkspace } from './workspace';

const MAX_LOG_LINES = 500;
const LOG_BATCH_MS = 100;
const SAVE_PATIENCE_MS = 1000;
const FATAL: Problem['kind'][] = ['device-lost', 'out-of-memory'];

interface Run {
  description?: Description;
  /** Present while a run is in progress. */
  progress?: Progress;
  report?: Report;
  /** The report is of an earlier run than the one in progress. */
  superseded: boolean;
  /** What the last run was given. */
  ran?: Project;
  /** Present once the picture has been made again without a check. */
  live?: { busy: boolean; problems: Problem[] };
  logs: (LogLine & { id: number })[];
  hasPicture: boolean;
  /** The picture has charts with it, and needs more room. */
  hasCharts?: boolean;
}

const initial: Run = { superseded: false, logs: [], hasPicture: false };
export const useRun = create<Run>(() => initial);
export const sandbox = new Sandbox(receive);

/** Counts requests to the sandbox, so that the answer to an overtaken one is dropped. */
let turn = 0;
/** The turn of the last run that reached the sandbox, which answers a Stop with a report. */
let inSandbox = 0;
let crashed = recall('running') !== undefined;
let pendingLogs: Run['logs'] = [];
let logCount = 0;

function receive(event: SandboxEvent): void {
  if (event.type === 'description') useRun.setState({ description: event.description });
  else if (event.type === 'verdict') useRun.setState({ report: event.report, superseded: false });
  else if (event.type === 'generated') addGenerated(event.file, event.text);
  else if (event.type === 'progress') {
    if (useRun.getState().progress) useRun.setState({ progress: event.progress });
  } else if (event.type === 'log') {
    if (pendingLogs.push({ ...event.line, id: logCount++ }) === 1) setTimeout(flushLogs, LOG_BATCH_MS);
  } else {
    const shown = event.event;
    if (shown.type === 'picture') {
      const { drawing, charts } = shown;
      useRun.setState({ hasPicture: Boolean(drawing || charts.length), hasCharts: Boolean(drawing && charts.length) });
    }
    // The panel says why there is no picture.
    if (shown.type === 'failed') useRun.setState({ hasPicture: true });
    if (shown.type === 'cleared') useRun.setState({ hasPicture: false });
    receiveViewEvent(shown);
  }
}

function flushLogs(): void {
  useRun.setState(({ logs }) => ({ logs: [...logs, ...pendingLogs].slice(-MAX_LOG_LINES) }));
  pendingLogs = [];
}

function clearLogs(): void {
  pendingLogs = [];
  logCount = 0;
  useRun.setState({ logs: [] });
}

function request(project: Project): RunRequest {
  sandbox.attach(project.data);
  const mark = studentMark(project.files);
  return {
    files: project.files,
    // What was handed in is judged as it is graded.
    judgeFiles: mark?.name === undefined ? undefined : { ...project.files, ...mark.starter },
    ...settingsOf(project),
    ...useSimulation.getState(),
    draw: true,
    printInvocation: usePrintFilter.getState().invocation,
  };
}

/** Whether the last run took the page or the device down with it. Nothing then starts by itself, until Run. */
export const lastRunCrashed = () => crashed;

/** The mark outlives the page, so a run that never ends counts as a crash at the next visit. */
function markRun(state: 'running' | 'crashed' | 'ended'): void {
  crashed = state === 'crashed';
  remember('running', state === 'ended' ? undefined : state);
}

/** Whether the code may be executed without a press of Run: it is vetted, or the user has pressed Run on it before. */
function isAccepted(): boolean {
  return !crashed && (useWorkspace.getState().vetted || useRun.getState().ran !== undefined);
}

/** Loads the controls without a run, which executes the top level of the code. */
export async function describe(): Promise<Description | undefined> {
  if (!isAccepted()) return undefined;
  const { project, opening } = useWorkspace.getState();
  const description = await sandbox.describe(request(project));
  if (description && opening === useWorkspace.getState().opening) useRun.setState({ description });
  return description;
}

/** Edited code may no longer declare a parameter, preset or variant that was chosen earlier. */
async function dropUndeclaredSettings(mine: number): Promise<void> {
  const { files, params, preset, variants } = useWorkspace.getState().project;
  if (!Object.keys(params).length && !preset && !variants) return;
  const declared = await sandbox.describe({ files, ...useSimulation.getState() });
  if (!declared || mine !== turn) return;
  const kept = variants?.filter((name) => declared.variants.some((variant) => variant.name === name));
  changeSettings({
    params: Object.fromEntries(Object.entries(params).filter(([name]) => Object.hasOwn(declared.params, name))),
    preset: declared.presets.find((name) => name === preset),
    variants: kept?.length ? kept : undefined,
  });
}

export async function run(): Promise<void> {
  const { origin, vetted, project: asked } = useWorkspace.getState();
  if (!origin || showRefusedField()) return;
  if (asked.missingData?.length) {
    const names = asked.missingData.map((file) => file.name).join(', ');
    return notify(
      'run',
      `This project needs ${names}. Drop it on the page, or remove it under Data to run without it.`,
    );
  }
  const mine = ++turn;
  dismiss('run');
  clearLogs();
  useRun.setState({ progress: { stage: 'loading' }, superseded: true, ran: asked });
  await Promise.race([save(), new Promise((resolve) => setTimeout(resolve, SAVE_PATIENCE_MS))]);
  if (mine !== turn) return;

  markRun('running');
  if (!vetted) await dropUndeclaredSettings(mine);
  if (mine !== turn) return;
  const { project } = useWorkspace.getState();
  useRun.setState({ ran: project, live: undefined });
  inSandbox = mine;
  forgetGenerated();
  const report = await sandbox.run(request(project));
  if (mine !== turn) return;

  useRun.setState({ report, progress: undefined, superseded: false });
  noteOutcome(report.problems);
  const stopped = report.problems.some(({ kind }) => kind === 'stopped');
  if (!crashed && !stopped && useWorkspace.getState().project.files === project.files) {
    useWorkspace.setState({ vetted: true });
  }
}

function noteOutcome(problems: Problem[]): void {
  markRun(problems.some(({ kind }) => FATAL.includes(kind)) ? 'crashed' : 'ended');
  if (crashed) receiveViewEvent({ type: 'detached' });
}

export function stop(): void {
  if (useRun.getState().progress && inSandbox !== turn) {
    turn++;
    markRun('ended');
    const report = emptyReport([{ kind: 'stopped', message: 'Stopped while loading.' }]);
    useRun.setState({ report, progress: undefined, superseded: false, live: undefined });
  }
  sandbox.stop();
  receiveViewEvent({ type: 'detached' });
}

/** For a run that the user implied, as by dropping a file, and did not ask for outright. */
export function runIfSafe(): void {
  if (isAccepted() && !useWorkspace.getState().project.missingData?.length) void run();
}

/** Makes the picture again with the current parameters, unchecked. */
export async function runLive(): Promise<void> {
  const { project } = useWorkspace.getState();
  const { report, ran, superseded, hasPicture } = useRun.getState();
  if (!report || superseded || !hasPicture || report.verdict === 'error' || crashed) return;
  if (ran?.files !== project.files || ran.data !== project.data) return;
  const mine = ++turn;
  useRun.setState({ progress: undefined, live: { busy: true, problems: [] } });
  const problems = await sandbox.live(project.params);
  if (mine !== turn) return;
  useRun.setState({ live: { busy: false, problems } });
  noteOutcome(problems);
}

/** Forgets the last project's run. */
export function resetRun(): void {
  if (!crashed && turn > 0) markRun('ended');
  turn++;
  sandbox.reset();
  clearView();
  clearLogs();
  useRun.setState(initial, true);
}
