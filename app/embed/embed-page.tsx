/** The page inside someone's iframe: the code beside its results, or the results alone. */
import './embed.css';
import { ExternalLink, RotateCcw } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { isAssignment } from '../../src/assignment/names';
import { CodePane } from '../code/code-pane';
import { embeddedFile, embeddedFragment, embedding } from '../mode';
import { Results } from '../results/results';
import { AdapterChip } from '../shell/adapter-chip';
import { Banners } from '../shell/banners';
import { PaneSwitch } from '../shell/pane-switch';
import { RunButtons } from '../shell/run-buttons';
import { Picture, RunPane } from '../shell/run-pane';
import { useRun } from '../state/run';
import { openTab, sortedNames, useWorkspace } from '../state/workspace';
import { IconButton } from '../ui/icon-button';
import { useMedia } from '../ui/use-media';
import { openInFull, startAgain } from './visit';

export default function EmbedPage() {
  const name = useWorkspace(({ project }) => project.name);
  const isEdited = useWorkspace(({ owned }) => owned);
  const narrow = useMedia('(max-width: 760px)');
  useEffect(() => {
    document.title = `${name} · Kernelpad`;
  }, [name]);
  return (
    <>
      <header className="embed-bar">
        <RunButtons />
        <h1 className="ellipsis">{name}</h1>
        <AdapterChip />
        {isEdited && !embeddedFragment?.startsWith('#saved=') && (
          <IconButton icon={RotateCcw} label="Start again from the original" onClick={startAgain} />
        )}
        <IconButton icon={ExternalLink} label="Open in Kernelpad" onClick={openInFull} />
      </header>
      <Banners />
      {embedding === 'results' ? <ResultsAlone /> : narrow ? <OneAtATime /> : <SideBySide />}
    </>
  );
}

function ResultsAlone() {
  const hasPicture = useRun((run) => run.hasPicture);
  return (
    <main className="embed-results">
      {hasPicture && <Picture />}
      <Results />
    </main>
  );
}

function Code() {
  const files = useWorkspace(({ project }) => project.files);
  const hasClosed = useWorkspace(({ project, tabs }) => Object.keys(project.files).length > tabs.length);
  const opening = useWorkspace((workspace) => workspace.opening);
  useEffect(() => {
    const { project } = useWorkspace.getState();
    if (opening && embeddedFile && sortedNames(project.files).includes(embeddedFile)) openTab(embeddedFile);
  }, [opening]);
  return (
    <CodePane>
      {hasClosed && (
        <select
          className="embed-files"
          aria-label="Open a file"
          value=""
          onChange={({ target }) => openTab(target.value)}
        >
          <option value="" hidden>
            Files
          </option>
          {sortedNames(files).map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </CodePane>
  );
}

function SideBySide() {
  return (
    <main>
      <Group>
        <Panel minSize={200}>
          <Code />
        </Panel>
        <Separator className="splitter" aria-label="Resize the results" />
        <Panel defaultSize="55%" minSize={340}>
          <RunPane />
        </Panel>
      </Group>
    </main>
  );
}

const PANES = ['Code', 'Results'] as const;

function OneAtATime() {
  const [pane, setPane] = useState<(typeof PANES)[number]>('Code');
  const ran = useRun((run) => run.progress !== undefined);
  const target = useWorkspace((workspace) => workspace.target);
  const hasTask = useWorkspace(({ project }) => isAssignment(project.files));
  useEffect(() => (hasTask ? setPane('Results') : undefined), [hasTask]);
  useEffect(() => (ran ? setPane('Results') : undefined), [ran]);
  useEffect(() => target && setPane('Code'), [target]);
  return (
    <>
      <main className="one-pane">
        <div hidden={pane !== 'Code'}>
          <Code />
        </div>
        <div hidden={pane !== 'Results'}>
          <RunPane scrolling />
        </div>
      </main>
      <PaneSwitch panes={PANES} value={pane} onChange={setPane} />
    </>
  );
}
