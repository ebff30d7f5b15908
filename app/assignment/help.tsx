import { Eye, Lightbulb } from 'lucide-react';
import { useState } from 'react';
import { type Assignment, type Files, solutionName, solutionOf } from '../../src/assignment';
import Readme from '../code/readme';
import { offerUndo } from '../state/notices';
import { openTab, replaceFiles, useWorkspace } from '../state/workspace';
import { keepFocus } from '../ui/keep-focus';
import { useCheck } from './store';

/** Puts other text in the editable files, with a way back. */
export function replaceWork(replacement: Files, message: string): void {
  const put = (files: Files) => replaceFiles({ ...useWorkspace.getState().project.files, ...files });
  const { files } = useWorkspace.getState().project;
  const changed = Object.keys(replacement).filter((name) => files[name] !== replacement[name]);
  if (!changed.length) return;
  put(replacement);
  openTab(changed[0]);
  offerUndo(message, () => put(Object.fromEntries(changed.map((name) => [name, files[name] ?? '']))));
}

/** The hints one at a time and, in a lesson, the solution. */
export function Help({ assignment: { hints, student } }: { assignment: Assignment }) {
  const files = useWorkspace(({ project }) => project.files);
  const shown = useCheck(({ hintsShown }) => hintsShown);
  const [revealed, setRevealed] = useState(false);
  const solution = student && solutionOf(files);
  const solved = Object.entries(solution ?? {}).filter(([name]) => solutionName(name) in files);
  return (
    <div className="help">
      <ol aria-label="Hints" aria-live="polite">
        {hints.slice(0, shown).map((hint, i) => (
          <li key={i}>
            <Lightbulb />
            <Readme text={hint} />
          </li>
        ))}
      </ol>
      <div className="help-buttons">
        {shown < hints.length && (
          <button
            type="button"
            className="button"
            ref={keepFocus}
            onClick={() => useCheck.setState({ hintsShown: shown + 1 })}
          >
            <Lightbulb />
            Show hint {shown + 1} of {hints.length}
          </button>
        )}
        {solution && (
          <button type="button" className="button" aria-expanded={revealed} onClick={() => setRevealed(!revealed)}>
            <Eye />
            {revealed ? 'Hide' : 'Show'} the solution
          </button>
        )}
      </div>
      {revealed && (
        <section aria-label="Solution">
          {solved.map(([name, text]) => (
            <figure key={name}>
              <figcaption className="muted">{name}</figcaption>
              <pre>{text}</pre>
            </figure>
          ))}
          <button
            type="button"
            className="button"
            onClick={() => replaceWork(Object.fromEntries(solved), 'The solution has replaced your code.')}
          >
            Put it in the editor
          </button>
        </section>
      )}
    </div>
  );
}
