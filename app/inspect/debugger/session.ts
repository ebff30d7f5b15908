/** The page's side of a debugging session: it sends moves, one at a time, and holds what they show. */
import { create } from 'zustand';
import type { DebugRequest, DebugView, Move } from '../../../src/report/debugging';
import type { Invocation } from '../../../src/report/invocation';
import type { Problem } from '../../../src/report/report';
import { useMargins } from '../../code/gutter';
import { sameRun } from '../../state/outcome';
import { run, sandbox, useRun } from '../../state/run';
import { canOpen, openTab, useWorkspace } from '../../state/workspace';
import { stoppable } from '../answers';
import { currentVariant, showInspect, useInspect } from '../store';

interface Debugger extends Pick<DebugRequest, 'frame' | 'open' | 'across'> {
  /** Present during a session. */
  target?: { variant: string; dispatch: number };
  /** The last one that was not `running`. */
  view?: DebugView;
  isRunning: boolean;
  /** The text of each row before the last move. */
  earlier: Record<string, string>;
  /** Why the last session ended, unless the user ended it. */
  ending?: Pick<Problem, 'message' | 'file' | 'line'>;
}

const idle = { target: undefined, view: undefined, isRunning: false, frame: 0, earlier: {}, ending: undefined };
export const useDebugger = create<Debugger>(() => ({ ...idle, open: [] }));
const { getState, setState } = useDebugger;

let queue = Promise.resolve();
let wantsPause = false;

export function endSession(ending?: Debugger['ending']): void {
  setState({ ...idle, ending });
  useMargins.setState({ current: undefined, idle: undefined });
}

function show(view: DebugView, hasMoved: boolean): void {
  const { frame, view: last } = getState();
  const earlier = Object.fromEntries(last?.rows.map(({ key, text }) => [key, text]) ?? []);
  setState({ view, isRunning: false, ...(hasMoved && { earlier }) });
  const at = view.stack[frame];
  const tone = frame ? 'caller' : view.fault ? 'fault' : 'paused';
  const current = at && ({ file: at.file, line: at.line, text: at.text, tone } as const);
  const isNew = hasMoved || JSON.stringify(current) !== JSON.stringify(useMargins.getState().current);
  if (at && isNew && canOpen(useWorkspace.getState(), at.file)) openTab(at.file);
  useMargins.setState({ current, idle: view.idle });
  if (hasMoved && `${view.invocation}` !== `${useInspect.getState().invocation}`)
    useInspect.setState({ invocation: view.invocation });
}

async function perform(target: Debugger['target'], first: Move, until?: DebugRequest['until']): Promise<void> {
  let hasMoved = first !== 'look';
  if (hasMoved) wantsPause = false;
  for (let move = first; target && target === getState().target; move = wantsPause ? 'look' : 'resume') {
    if (hasMoved) setState({ frame: 0 });
    const { frame, open, across } = getState();
    const { invocation } = useInspect.getState();
    const request = { move, until, frame, open, across, invocation, breakpoints: useMargins.getState().breakpoints };
    const reply = await stoppable(sandbox.inspect('debug', target.variant, target.dispatch, request));
    if (target !== getState().target) return;
    if (!reply.value) return endSession(reply.problem);
    if (reply.value.status !== 'running') return show(reply.value, hasMoved);
    hasMoved = true;
    setState({ isRunning: true });
    useMargins.setState({ current: undefined, idle: reply.value.idle });
  }
}

export function send(move: Move, until?: DebugRequest['until']): void {
  const { target } = getState();
  queue = queue.then(() => perform(target, move, until));
}

export function pause(): void {
  wantsPause = true;
}

/** Changes what is shown, and moves nothing. */
export function lookAt(change: Partial<Pick<Debugger, 'frame' | 'open' | 'across'>>): void {
  setState(change);
  send('look');
}

/** The session is of the last run, so code or settings that have changed since are run first. */
async function isUpToDate(): Promise<boolean> {
  const isCurrent = () => {
    const { ran, progress } = useRun.getState();
    return !progress && ran !== undefined && sameRun(ran, useWorkspace.getState().project);
  };
  if (!isCurrent()) await run();
  return isCurrent();
}

export async function start(until?: DebugRequest['until']): Promise<void> {
  endSession();
  const variant = (await isUpToDate()) && currentVariant();
  if (!variant) return endSession({ message: 'There is no GPU variant to debug. The Result tab says why.' });
  setState({ target: { variant, dispatch: useInspect.getState().dispatch }, isRunning: true });
  send('start', until);
}

/** Leads from a finding to its invocation at its line. */
export function debugAt(dispatch: number, invocation: Invocation, until: DebugRequest['until']): void {
  showInspect('Debugger', { dispatch, invocation });
  void start(until);
}

export async function debugFault(variant: string, invocation: Invocation, until: DebugRequest['until']): Promise<void> {
  showInspect('Debugger', { variant, invocation });
  endSession({ message: 'Looking for the dispatch that failed…' });
  const { value, problem } = await stoppable(sandbox.inspect('findFaultyDispatch', variant));
  if (value === undefined) return endSession(problem ?? { message: 'It did not fail when it was run again.' });
  debugAt(value, invocation, until);
}

const endIf = (isOver: unknown, why: string) =>
  isOver && getState().target && endSession({ message: `The session ended, because ${why}.` });

useWorkspace.subscribe((now, before) => {
  if (now.opening === before.opening) return endIf(now.project.files !== before.project.files, 'the code was edited');
  endSession();
  setState({ open: [], across: undefined });
});
useRun.subscribe((now, before) => endIf(now.progress && !before.progress, 'a new run began'));
useInspect.subscribe((now, before) => {
  endIf(now.variant !== before.variant || now.dispatch !== before.dispatch, 'another dispatch was chosen');
  if (now.invocation !== before.invocation && now.invocation !== getState().view?.invocation) {
    setState({ earlier: {} });
    lookAt({ frame: 0 });
  }
});
useMargins.subscribe((now, before) => now.breakpoints !== before.breakpoints && send('look'));
