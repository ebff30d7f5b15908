import { History, Lock, Pencil, Plus, Trash2 } from 'lucide-react';
import { lazy, Suspense, useEffect, useRef, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { studentMark } from '../../src/assignment/names';
import { FileLabel } from '../code/file-label';
import { deleteFile, renameFile } from '../state/files';
import { goTo, MAIN, objectionToName, openTab, sortedNames, useWorkspace, writeFile } from '../state/workspace';
import { DraftInput } from '../ui/draft-input';
import { IconButton } from '../ui/icon-button';
import { keepFocus } from '../ui/keep-focus';
import { useOpenId } from './project-lists';
import { Section } from './section';

/** Stands for the file that is being added. */
const NEW = '';

async function nameFile(from: string, name: string): Promise<void> {
  if (!name) return;
  if (from === NEW) writeFile(name, '');
  else await renameFile(from, name);
  goTo({ file: name });
}

const VersionsDialog = lazy(() => import('./versions-dialog'));

function Versions() {
  const id = useOpenId('saved');
  const [open, setOpen] = useState(false);
  if (!id) return null;
  return (
    <>
      <IconButton icon={History} label="Earlier versions" onClick={() => setOpen(true)} />
      <Suspense>{open && <VersionsDialog id={id} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

export function FileList() {
  const names = useWorkspace(useShallow(({ project }) => sortedNames(project.files)));
  const active = useWorkspace((workspace) => workspace.active);
  const starter = useWorkspace(({ project }) => studentMark(project.files)?.starter);
  const [naming, setNaming] = useState<string>();
  const list = useRef<HTMLUListElement>(null);

  // Only the list scrolls: scrollIntoView would move the sidebar too, from under the sample that was just clicked.
  useEffect(() => {
    const row = list.current?.children[names.indexOf(active)];
    if (!list.current || !(row instanceof HTMLElement)) return;
    const least = row.offsetTop + 1.5 * row.offsetHeight - list.current.clientHeight;
    list.current.scrollTop = Math.min(row.offsetTop, Math.max(least, list.current.scrollTop));
  }, [names, active]);

  const nameField = (name: string) => (
    <li key={name} className="naming">
      <DraftInput
        autoFocus
        ref={keepFocus}
        aria-label="File name"
        placeholder="kernel.wgsl"
        value={name}
        objectTo={(typed) => typed.trim() && objectionToName(typed.trim(), name)}
        onCommit={(typed) => nameFile(name, typed.trim())}
        onDone={() => setNaming(undefined)}
      />
    </li>
  );
  const row = (name: string) => (
    <li key={name} className="row">
      <button type="button" className="row-main" aria-current={name === active} onClick={() => openTab(name)}>
        <FileLabel name={name} />
        {starter && !(name in starter) && <Lock className="file-lock" aria-hidden />}
      </button>
      {name !== MAIN && !starter && (
        <span className="row-actions">
          <IconButton icon={Pencil} label={`Rename ${name}`} onClick={() => setNaming(name)} />
          <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => deleteFile(name)} />
        </span>
      )}
    </li>
  );
  return (
    <Section
      title="Files"
      action={
        <span className="section-actions">
          <Versions />
          {!starter && <IconButton icon={Plus} label="New file" onClick={() => setNaming(NEW)} />}
        </span>
      }
    >
      <ul className="file-list" ref={list}>
        {names.map((name) => (name === naming ? nameField(name) : row(name)))}
        {naming === NEW && nameField(NEW)}
      </ul>
    </Section>
  );
}
