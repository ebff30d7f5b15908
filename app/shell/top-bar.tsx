import { Link2, Moon, Play, Square, Sun } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { useIsBusy, useIsStale, useVerdict } from '../state/outcome';
import { run, stop } from '../state/run';
import { useSaving } from '../state/saving';
import { stopSideWork, useSideWork } from '../state/side-work';
import { editProject, useWorkspace } from '../state/workspace';
import { toggleTheme, useTheme } from '../theme';
import { DraftInput } from '../ui/draft-input';
import { IconButton } from '../ui/icon-button';
import { VerdictBadge } from '../ui/verdict-badge';
import { AdapterChip } from './adapter-chip';

const ShareDialog = lazy(() => import('../share/share-dialog'));
const SHORTCUT = /Mac|iPhone|iPad/.test(navigator.platform) ? '⌘ ↵' : 'Ctrl ↵';

export function TopBar() {
  const ready = useWorkspace(({ origin }) => origin !== undefined);
  const busy = useIsBusy();
  const hasSideWork = useSideWork(({ current }) => Boolean(current));
  const dark = useTheme() === 'dark';
  const [sharing, setSharing] = useState(false);
  return (
    <header className="top-bar">
      <h1 className="brand">
        <img src="./icon.svg" alt="" />
        <span>Kernelpad</span>
      </h1>
      <div className="title">{ready && <ProjectName />}</div>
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
            {SHORTCUT}
          </span>
        </button>
        <button
          type="button"
          className="button"
          disabled={!busy && !hasSideWork}
          onClick={hasSideWork ? stopSideWork : stop}
        >
          <Square className="filled" />
          Stop
        </button>
        <CurrentVerdict />
      </div>
      <div className="top-tools">
        <AdapterChip />
        <IconButton icon={dark ? Sun : Moon} label={`Use the ${dark ? 'light' : 'dark'} theme`} onClick={toggleTheme} />
        <button type="button" className="button" disabled={!ready} onClick={() => setSharing(true)}>
          <Link2 />
          Share
        </button>
      </div>
      <Suspense>{sharing && <ShareDialog onClose={() => setSharing(false)} />}</Suspense>
    </header>
  );
}

function ProjectName() {
  const name = useWorkspace(({ project }) => project.name);
  useEffect(() => {
    document.title = `${name} · Kernelpad`;
  }, [name]);
  const rename = (text: string) => editProject({ name: text.trim() || name });
  return (
    <>
      <DraftInput aria-label="Project name" size={Math.max(6, name.length)} value={name} onCommit={rename} />
      <SaveState />
    </>
  );
}

function SaveState() {
  const owned = useWorkspace((workspace) => workspace.owned);
  const fromLink = useWorkspace(({ origin }) => origin?.kind === 'link');
  const saved = useSaving(({ failure, dataFailure, stored, writingData }) => {
    if (failure || dataFailure) return 'Not saved';
    return stored && !writingData ? 'Saved' : 'Saving…';
  });
  return <span className="save-state">{owned ? saved : fromLink ? 'From a link' : 'Sample'}</span>;
}

function CurrentVerdict() {
  const verdict = useVerdict();
  const busy = useIsBusy();
  const outdated = useIsStale() && verdict && verdict !== 'unchecked';
  return (
    <output className="current-verdict" aria-label="Verdict" aria-busy={busy} data-outdated={Boolean(outdated)}>
      {verdict && <VerdictBadge verdict={verdict} />}
      {!verdict && busy && <span className="muted">Running…</span>}
      {outdated && <span className="muted">before your changes</span>}
    </output>
  );
}
