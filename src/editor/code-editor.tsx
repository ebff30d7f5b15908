import { useEffect, useRef, useState } from 'react';
import type { GutterMarks } from './gutter';
import type { Files } from './models';
import { editor as monaco } from './monaco';
import { type Command, type EditorHost, type Mark, ProjectEditor } from './project-editor';
import { applyTheme } from './themes';

interface Props {
  files: Files;
  /** Further files, which can only be read. */
  readOnly: Files;
  active: string;
  /** The active file belongs to the project, but may not be edited. */
  locked: boolean;
  marks: Mark[];
  /** Of the active file. */
  gutter: GutterMarks;
  /** A new object moves the cursor to that line of the active file. */
  target?: { line: number };
  /** A new object carries that command out. */
  request?: { command: Command };
  theme: 'light' | 'dark';
  /** For a projector. */
  large: boolean;
  host: EditorHost;
}

/** Give it a new `key` for each project. */
export default function CodeEditor({
  files,
  readOnly,
  active,
  locked,
  marks,
  gutter,
  target,
  request,
  theme,
  large,
  host,
}: Props) {
  const element = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<ProjectEditor>();

  useEffect(() => applyTheme(theme), [theme]);
  // Each level adds a tenth.
  useEffect(() => monaco.EditorZoom.setZoomLevel(large ? 5 : 0), [large]);
  useEffect(() => {
    const made = new ProjectEditor(element.current as HTMLElement, host);
    setEditor(made);
    return () => made.dispose();
  }, [host]);
  useEffect(() => editor?.show(files, active, readOnly, locked), [editor, readOnly, files, active, locked]);
  useEffect(() => editor?.mark(marks), [editor, marks]);
  useEffect(() => editor?.gutter.show(gutter), [editor, gutter]);
  useEffect(() => target && editor?.goTo(target.line), [editor, target]);
  useEffect(() => request && editor?.perform(request.command), [editor, request]);

  return <div ref={element} style={{ height: '100%' }} />;
}
