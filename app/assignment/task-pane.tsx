import { ListChecks, RotateCcw, Send } from 'lucide-react';
import { lazy, Suspense, useEffect, useState } from 'react';
import type { Assignment } from '../../src/assignment';
import { counted } from '../../src/report/format';
import Readme from '../code/readme';
import { useLesson } from '../course/lesson';
import { Onward } from '../course/steps';
import { README, useWorkspace } from '../state/workspace';
import { IconButton } from '../ui/icon-button';
import { COMMAND_KEY } from '../ui/keys';
import { CaseList, Score } from './case-list';
import { check } from './checking';
import { Help, replaceWork } from './help';
import { Split } from './split';
import { useCheck } from './store';

const HandInDialog = lazy(() => import('./hand-in-dialog'));

function checkOnShortcut(event: KeyboardEvent) {
  if (event.key !== 'Enter' || !event.shiftKey || !(event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  event.stopPropagation();
  useCheck.setState({ pane: 'Task' });
  if (!event.repeat) void check();
}

export function TaskPane({ assignment }: { assignment: Assignment }) {
  const task = useWorkspace(({ project }) => project.files[README]);
  const { own, running, failure } = useCheck();
  const [handingIn, setHandingIn] = useState(false);
  const lesson = useLesson();
  const { student, cases } = assignment;
  useEffect(() => {
    addEventListener('keydown', checkOnShortcut, true);
    return () => removeEventListener('keydown', checkOnShortcut, true);
  }, []);

  const bar = (
    <>
      <button
        type="button"
        className="button primary"
        onClick={check}
        aria-keyshortcuts="Control+Shift+Enter Meta+Shift+Enter"
      >
        <ListChecks />
        Check
        <span className="shortcut" aria-hidden>
          {`${COMMAND_KEY} ⇧ ↵`}
        </span>
      </button>
      <Score label="Check" checked={own} busy={running === 'own'} />
      {student && (
        <>
          <IconButton
            icon={RotateCcw}
            label="Start again from the starter"
            onClick={() => replaceWork(student.starter, 'The starter is back.')}
          />
          {lesson ? (
            <Onward lesson={lesson} />
          ) : (
            <button type="button" className="button" onClick={() => setHandingIn(true)}>
              <Send />
              Hand in
            </button>
          )}
        </>
      )}
    </>
  );
  const results = (
    <>
      {failure && (
        <p className="objection" role="alert">
          {failure}
        </p>
      )}
      <CaseList label="Cases" cases={cases} checked={own} busy={running === 'own'} />
      {Boolean(student?.privatePoints) && (
        <p className="muted">
          Private cases, which only your teacher can run, are worth {counted(student?.privatePoints ?? 0, 'more point')}
          .
        </p>
      )}
    </>
  );
  return (
    <Split name="Check" bar={bar} results={results}>
      <Readme text={task ?? 'This assignment has no `README.md` to say what the task is.'} />
      <Help assignment={assignment} />
      <Suspense>{handingIn && <HandInDialog onClose={() => setHandingIn(false)} />}</Suspense>
    </Split>
  );
}
