import type { SourceLocation } from '../../src/report/report';
import { canOpen, goTo, useWorkspace } from '../state/workspace';

/** `file:line`, which leads there when it is one of the project's source files. */
export function Place({ file, line }: SourceLocation) {
  const isSource = useWorkspace((workspace) => file !== undefined && canOpen(workspace, file));
  if (!file) return null;
  const text = line ? `${file}:${line}` : file;
  if (!isSource) return <span className="place">{text}</span>;
  return (
    <button type="button" className="place" onClick={() => goTo({ file, line })}>
      {text}
    </button>
  );
}
