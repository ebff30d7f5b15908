/** The debugger's buttons, and their keys. */
import { ArrowDownToDot, ArrowUpFromDot, BugPlay, Pause, RedoDot, RotateCcw, Square, StepForward } from 'lucide-react';
import type { Move } from '../../../src/report/debugging';
import { useTab } from '../../results/tab';
import { useInspect } from '../store';
import { endSession, pause, send, start, useDebugger } from './session';

export function commandsOf({ target, view, isRunning } = useDebugger.getState()) {
  const canMove = view?.status === 'paused' && !isRunning;
  const moving = (move: Move) => ({ enabled: canMove, run: () => send(move) });
  const restarting = { enabled: true, run: () => void start() };
  return [
    isRunning
      ? { label: 'Pause', icon: Pause, keys: 'F6', enabled: true, run: pause }
      : canMove
        ? { label: 'Continue', icon: StepForward, keys: 'F5', ...moving('continue') }
        : { label: 'Start debugging', icon: BugPlay, keys: 'F5', ...restarting },
    { label: 'Step over', icon: RedoDot, keys: 'F10', ...moving('over') },
    { label: 'Step into', icon: ArrowDownToDot, keys: 'F11', ...moving('into') },
    { label: 'Step out', icon: ArrowUpFromDot, keys: 'Shift+F11', ...moving('out') },
    { label: 'Restart', icon: RotateCcw, keys: 'Control+Shift+F5', ...restarting, enabled: Boolean(target) },
    { label: 'Stop debugging', icon: Square, keys: 'Shift+F5', enabled: Boolean(target), run: () => endSession() },
  ];
}

/** The browser keeps its own F5 and F11, unless the debugger is in view or in a session. */
function onKey(event: KeyboardEvent): void {
  const isShown = useTab.getState() === 'Inspect' && useInspect.getState().view === 'Debugger';
  if (!isShown && !useDebugger.getState().target) return;
  const keys = `${event.ctrlKey || event.metaKey ? 'Control+' : ''}${event.shiftKey ? 'Shift+' : ''}${event.key}`;
  const command = commandsOf().find((candidate) => candidate.keys === keys);
  if (event.altKey || (!command && keys !== 'F5')) return;
  event.preventDefault();
  event.stopPropagation();
  if (command?.enabled) command.run();
}

addEventListener('keydown', onKey, true);
