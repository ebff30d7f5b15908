import './shell.css';
import './presenting.css';
import { PanelLeft } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import { flushSync } from 'react-dom';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { CodePane } from '../code/code-pane';
import { Grading } from '../grading/entry';
import { embedding, useGallery, usePresenting } from '../mode';
import { Sidebar } from '../sidebar/sidebar';
import { run } from '../state/run';
import { useWorkspace } from '../state/workspace';
import { Deferred } from '../ui/deferred';
import { IconButton } from '../ui/icon-button';
import { useMedia } from '../ui/use-media';
import { Banners } from './banners';
import { DropZone } from './drop-zone';
import { PaneSwitch } from './pane-switch';
import { QuestionDialog } from './question-dialog';
import { RunPane } from './run-pane';
import { TopBar } from './top-bar';

const Gallery = lazy(() => import('../gallery/gallery'));
const EmbedPage = lazy(() => import('../embed/embed-page'));

function runOnControlEnter(event: KeyboardEvent) {
  if (event.key !== 'Enter' || event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  // A field takes effect when it is left.
  const { target } = event;
  if (target instanceof HTMLInputElement) {
    flushSync(() => target.blur());
    target.focus();
  }
  if (!event.repeat) void run();
}

export function App() {
  const narrow = useMedia('(max-width: 900px)');
  const presenting = usePresenting();
  const gallery = useGallery();
  useEffect(() => {
    // In the capture phase, so that it comes before the editor's own Control+Enter.
    addEventListener('keydown', runOnControlEnter, true);
    return () => removeEventListener('keydown', runOnControlEnter, true);
  }, []);

  return (
    <div className="app" data-presenting={presenting}>
      {embedding ? (
        <Deferred what="the experiment">
          <EmbedPage />
        </Deferred>
      ) : (
        <>
          <TopBar />
          <Banners />
          {narrow ? <OnePane /> : <ThreePanes />}
          <Suspense>{gallery && <Gallery />}</Suspense>
        </>
      )}
      <Grading />
      <DropZone />
      <QuestionDialog />
    </div>
  );
}

function ThreePanes() {
  const sidebar = usePanelRef();
  const toggle = () => (sidebar.current?.isCollapsed() ? sidebar.current.expand() : sidebar.current?.collapse());
  const presenting = usePresenting();
  const results = usePanelRef();
  useEffect(() => {
    if (presenting) sidebar.current?.collapse();
    else sidebar.current?.expand();
    results.current?.resize(presenting ? '54%' : '47%');
  }, [sidebar, results, presenting]);
  return (
    <main>
      <Group>
        <Panel
          panelRef={sidebar}
          defaultSize={208}
          minSize={160}
          maxSize={400}
          collapsible
          groupResizeBehavior="preserve-pixel-size"
        >
          <Sidebar />
        </Panel>
        <Separator className="splitter" aria-label="Resize the sidebar" />
        <Panel minSize={240}>
          <CodePane>
            <IconButton icon={PanelLeft} label="Show or hide the sidebar" onClick={toggle} />
          </CodePane>
        </Panel>
        <Separator className="splitter" aria-label="Resize the results" />
        <Panel panelRef={results} defaultSize="47%" minSize={400}>
          <RunPane />
        </Panel>
      </Group>
    </main>
  );
}

const PANES = ['Project', 'Code', 'Results'] as const;

function OnePane() {
  const [pane, setPane] = useState<(typeof PANES)[number]>('Results');
  const [codeWanted, setCodeWanted] = useState(false);
  if (pane === 'Code' && !codeWanted) setCodeWanted(true);
  useEffect(
    () =>
      useWorkspace.subscribe((now, before) => {
        if (now.opening !== before.opening) setPane('Results');
        else if (now.active !== before.active || now.target !== before.target) setPane('Code');
      }),
    [],
  );

  return (
    <>
      <main className="one-pane">
        {pane === 'Project' && <Sidebar />}
        <div hidden={pane !== 'Code'}>{codeWanted && <CodePane />}</div>
        <div hidden={pane !== 'Results'}>
          <RunPane scrolling />
        </div>
      </main>
      <PaneSwitch panes={PANES} value={pane} onChange={setPane} />
    </>
  );
}
