/** Ways into the debugger from what a run found. Its code is fetched at the click. */
import { Bug } from 'lucide-react';
import { invocationIn } from '../../../src/report/invocation';
import type { RaceParty } from '../../../src/report/races';
import type { Problem, ProblemKind } from '../../../src/report/report';
import { useIsBusy, useIsStale } from '../../state/outcome';
import { IconButton } from '../../ui/icon-button';

const FAULTS: ProblemKind[] = ['assert', 'out-of-bounds', 'endless-loop'];

function useIsCurrent(): boolean {
  const busy = useIsBusy();
  return !useIsStale() && !busy;
}

export function DebugFault({ kind, message, variant, file, line }: Problem) {
  const isCurrent = useIsCurrent();
  const invocation = FAULTS.includes(kind) && invocationIn(message);
  if (!invocation || !variant) return null;
  // A loop's budget is long to wait for, and its first iterations usually tell.
  const until = kind === 'endless-loop' && file && line ? { file, line } : 'fault';
  const debug = async () => (await import('./session')).debugFault(variant, invocation, until);
  return (
    <div>
      <button type="button" className="button small" disabled={!isCurrent} onClick={debug}>
        <Bug /> Debug this invocation
      </button>
    </div>
  );
}

export function DebugParty({ dispatch, party: { invocation, file, line } }: { dispatch: number; party: RaceParty }) {
  const debug = async () => (await import('./session')).debugAt(dispatch, invocation.global, { file, line });
  return <IconButton icon={Bug} label="Debug this invocation" disabled={!useIsCurrent()} onClick={debug} />;
}
