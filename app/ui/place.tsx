import type { PropsWithChildren } from 'react';
import type { SourceLocation } from '../../src/report/report';
import { canOpen, goTo, useWorkspace } from '../state/workspace';

/** `file:line` or its children, which leads there when it is one of the project's source files. */
export function Place({ file, line, children }: PropsWithChildren<SourceLocation>) {
  const isSource = useWorkspace((workspace) => file !== undefined && canOpen(workspace, file));
  if (!file) return null;
  const text = children ?? (line ? `${file}:${line}` : file);
  if (!isSource) return <span className="place">{text}</span>;
  return (
    <button type="button" className="place" onClick={() => goTo({ file, line })}>
      {text}
    </button>
  );
}
