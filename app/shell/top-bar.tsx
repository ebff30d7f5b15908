import { Link2, Moon, Presentation, Sun } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { togglePresenting, usePresenting } from '../mode';
import { useSaving } from '../state/saving';
import { editProject, useWorkspace } from '../state/workspace';
import { toggleTheme, useTheme } from '../theme';
import { DraftInput } from '../ui/draft-input';
import { IconButton } from '../ui/icon-button';
import { AdapterChip } from './adapter-chip';
import { RunButtons } from './run-buttons';

const ShareDialog = lazy(() => import('../share/share-dialog'));

export function TopBar() {
  const ready = useWorkspace(({ origin }) => origin !== undefined);
  const presenting = usePresenting();
  const dark = useTheme() === 'dark';
  const [sharing, setSharing] = useState(false);
  return (
    <header className="top-bar">
      <h1 className="brand">
        <img src="./icon.svg" alt="" />
        <span>Kernelpad</span>
      </h1>
      <div className="title">{ready && <ProjectName />}</div>
      <RunButtons />
      <div className="top-tools">
        <AdapterChip />
        <IconButton
          icon={Presentation}
          label="Presentation mode"
          aria-pressed={presenting}
          onClick={togglePresenting}
        />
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

const SOURCES: Record<string, string> = {
  file: 'A submission',
  link: 'From a link',
  folder: 'In the folder',
  lesson: 'Course',
};

function SaveState() {
  const owned = useWorkspace((workspace) => workspace.owned);
  const source = useWorkspace(({ origin }) => (origin && SOURCES[origin.kind]) ?? 'Sample');
  const data = useWorkspace(({ project }) => project.data);
  const saved = useSaving(({ failure, dataFailure, stored, writingData }) => {
    if (failure || dataFailure) return 'Not saved';
    return stored?.project.data === data && !writingData ? 'Saved' : 'Saving…';
  });
  return <span className="save-state">{owned ? saved : source}</span>;
}
