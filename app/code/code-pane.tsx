import './code.css';
import { ListTree, WandSparkles, X } from 'lucide-react';
import { lazy, type PropsWithChildren, useEffect, useState } from 'react';
import { isLocked } from '../../src/assignment/names';
import type { Command } from '../../src/editor/project-editor';
import { usePresenting } from '../mode';
import { compileWgsl } from '../state/adapter';
import { useMarks } from '../state/outcome';
import { proofread } from '../state/proofreading';
import { closeTab, goTo, openTab, useWorkspace, writeFile } from '../state/workspace';
import { useTheme } from '../theme';
import { Deferred } from '../ui/deferred';
import { IconButton } from '../ui/icon-button';
import { Segmented } from '../ui/segmented';
import { FileLabel } from './file-label';
import { useGutter } from './gutter';

const CodeEditor = lazy(() => import('../../src/editor/code-editor'));
const Readme = lazy(() => import('./readme'));

const host = { compile: compileWgsl, proofread, onEdit: writeFile, onNavigate: goTo };
const MODES = ['Read', 'Edit'] as const;

/** `scrollIntoView` would also scroll a page that embeds this one. */
function keepInView(tab: HTMLElement | null): void {
  if (!tab?.parentElement) return;
  const [own, bar] = [tab.getBoundingClientRect(), tab.parentElement.getBoundingClientRect()];
  tab.parentElement.scrollLeft += Math.min(own.left - bar.left, Math.max(0, own.right - bar.right));
}

/** `children` go before the tabs. */
export function CodePane({ children }: PropsWithChildren) {
  const opening = useWorkspace((workspace) => workspace.opening);
  return opening ? <OpenFiles key={opening}>{children}</OpenFiles> : null;
}

function OpenFiles({ children }: PropsWithChildren) {
  const files = useWorkspace(({ project }) => project.files);
  const generated = useWorkspace((workspace) => workspace.generated);
  const tabs = useWorkspace((workspace) => workspace.tabs);
  const active = useWorkspace((workspace) => workspace.active);
  const target = useWorkspace((workspace) => workspace.target);
  const marks = useMarks();
  const gutter = useGutter(active);
  const theme = useTheme();
  const large = usePresenting();
  const [mode, setMode] = useState<(typeof MODES)[number]>('Read');
  const [request, setRequest] = useState<{ command: Command }>();
  // Only the editor can go to a line.
  useEffect(() => (target?.file.endsWith('.md') ? setMode('Edit') : undefined), [target]);
  const isProse = active.endsWith('.md');
  const locked = Object.hasOwn(files, active) && isLocked(files, active);
  const reading = isProse && (locked || mode === 'Read');

  return (
    <section className="code-pane" aria-label="Code">
      <div className="tab-bar">
        {children}
        <ul className="file-tabs" aria-label="Open files">
          {tabs.map((name) => (
            <li key={name} data-active={name === active} ref={name === active ? keepInView : undefined}>
              <button type="button" aria-current={name === active} onClick={() => openTab(name)}>
                <FileLabel name={name} />
              </button>
              {tabs.length > 1 && <IconButton icon={X} label={`Close ${name}`} onClick={() => closeTab(name)} />}
            </li>
          ))}
        </ul>
        {!isProse && (
          <div className="code-tools">
            <IconButton icon={ListTree} label="Outline" onClick={() => setRequest({ command: 'outline' })} />
            <IconButton
              icon={WandSparkles}
              label="Format"
              disabled={locked || !Object.hasOwn(files, active)}
              onClick={() => setRequest({ command: 'format' })}
            />
          </div>
        )}
        {isProse && !locked && <Segmented label="Mode" options={MODES} value={mode} onChange={setMode} />}
      </div>
      <div className="code-body" hidden={reading}>
        <Deferred what="the editor">
          <CodeEditor
            files={files}
            readOnly={generated}
            active={active}
            locked={locked}
            marks={marks}
            gutter={gutter}
            target={target}
            request={request}
            theme={theme}
            large={large}
            host={host}
          />
        </Deferred>
      </div>
      {reading && (
        <Deferred what="the text">
          <Readme text={files[active]} />
        </Deferred>
      )}
    </section>
  );
}
