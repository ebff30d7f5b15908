import { Play, Square } from 'lucide-react';
import { isAssignment } from '../../src/assignment/names';
import { useSlowQuestions } from '../inspect/answers';
import { useIsBusy, useIsStale, useVerdict } from '../state/outcome';
import { run, stop } from '../state/run';
import { stopSideWork, useSideWork } from '../state/side-work';
import { useWorkspace } from '../state/workspace';
import { COMMAND_KEY } from '../ui/keys';
import { VerdictBadge } from '../ui/verdict-badge';

export function RunButtons() {
  const ready = useWorkspace(({ origin }) => origin !== undefined);
  const busy = useIsBusy();
  const isInspecting = useSlowQuestions() > 0;
  const hasSideWork = useSideWork(({ current }) => Boolean(current));
  return (
    <div className="run-buttons">
      <button
        type="button"
        className="button primary"
        disabled={!ready}
        onClick={run}
        aria-keyshortcuts="Control+Enter Meta+Enter"
      >
        <Play className="filled" />
        Run
        <span className="shortcut" aria-hidden>
          {`${COMMAND_KEY} ↵`}
        </span>
      </button>
      <button
        type="button"
        className="button"
        disabled={!busy && !hasSideWork && !isInspecting}
        onClick={hasSideWork ? stopSideWork : stop}
      >
        <Square className="filled" />
        Stop
      </button>
      <CurrentVerdict />
    </div>
  );
}

function CurrentVerdict() {
  const verdict = useVerdict();
  const busy = useIsBusy();
  const outdated = useIsStale() && verdict && verdict !== 'unchecked';
  // Beside an assignment's failed Check, a bare Pass would contradict it.
  const hasCases = useWorkspace(({ project }) => isAssignment(project.files));
  return (
    <>
      <output className="current-verdict" aria-label="Verdict" aria-busy={busy} data-outdated={Boolean(outdated)}>
        {verdict && <VerdictBadge verdict={verdict} />}
        {!verdict && busy && <span className="muted">Running…</span>}
        {outdated && <span className="muted">before your changes</span>}
      </output>
      {hasCases && verdict === 'pass' && !outdated && (
        <span className="current-verdict">
          <span className="muted">this run only</span>
        </span>
      )}
    </>
  );
}
