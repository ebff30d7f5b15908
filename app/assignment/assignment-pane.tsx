import './assignment.css';
import { Tabs } from 'radix-ui';
import { lazy, type PropsWithChildren, useMemo } from 'react';
import { ASSIGNMENT_FILE, readAssignment, studentMark } from '../../src/assignment';
import { useLesson } from '../course/lesson';
import { LessonSteps } from '../course/steps';
import { messageOf } from '../state/notices';
import { useWorkspace } from '../state/workspace';
import { Deferred } from '../ui/deferred';
import { Place } from '../ui/place';
import { type Pane, useCheck } from './store';
import { TaskPane } from './task-pane';

const SetUpPane = lazy(() => import('./set-up/set-up-pane'));

/** `children` are the run's pane, which stays mounted for the sake of its picture. */
export default function AssignmentPane({ children }: PropsWithChildren) {
  const text = useWorkspace(({ project }) => project.files[ASSIGNMENT_FILE]);
  const opening = useWorkspace((workspace) => workspace.opening);
  const student = useWorkspace(({ project }) => studentMark(project.files));
  const lesson = useLesson();
  const panes: Pane[] = student ? ['Task', 'Run'] : ['Setup', 'Task', 'Run'];
  const pane = useCheck((check) => panes.find((each) => each === check.pane) ?? panes[0]);
  const { assignment, mistake } = useMemo(() => {
    try {
      return { assignment: readAssignment({ [ASSIGNMENT_FILE]: text }) };
    } catch (error) {
      return { mistake: messageOf(error) };
    }
  }, [text]);
  const broken = (
    <p className="empty" role="alert">
      {mistake}
      <Place file={ASSIGNMENT_FILE} />
    </p>
  );
  const note = student ? assignment?.student?.name && `Handed in by ${assignment.student.name}` : "Teacher's copy";

  return (
    <Tabs.Root className="assignment" value={pane} onValueChange={(next) => useCheck.setState({ pane: next as Pane })}>
      <div className="tab-bar">
        <Tabs.List className="tab-list" aria-label="Assignment">
          {panes.map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {name === 'Run' ? 'Run and inspect' : name}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        {lesson ? <LessonSteps lesson={lesson} /> : <span className="muted ellipsis">{note}</span>}
      </div>
      {!student && (
        <Tabs.Content value="Setup" forceMount inert={pane !== 'Setup'} tabIndex={-1}>
          <Deferred what="the set-up">{assignment ? <SetUpPane assignment={assignment} /> : broken}</Deferred>
        </Tabs.Content>
      )}
      <Tabs.Content value="Task" forceMount inert={pane !== 'Task'} tabIndex={-1}>
        {assignment ? <TaskPane key={opening} assignment={assignment} /> : broken}
      </Tabs.Content>
      <Tabs.Content value="Run" forceMount inert={pane !== 'Run'} tabIndex={-1}>
        {children}
      </Tabs.Content>
    </Tabs.Root>
  );
}
