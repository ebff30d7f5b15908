import { lazy, type PropsWithChildren } from 'react';
import { isAssignment } from '../../src/assignment/names';
import { useWorkspace } from '../state/workspace';
import { Deferred } from '../ui/deferred';
// It must hear of a run that starts before the pane has loaded.
import './store';

const AssignmentPane = lazy(() => import('./assignment-pane'));

/** For an assignment, the run's pane becomes one of several. */
export function WithTask({ children }: PropsWithChildren) {
  const hasTask = useWorkspace(({ project }) => isAssignment(project.files));
  if (!hasTask) return children;
  return (
    <Deferred what="the task">
      <AssignmentPane>{children}</AssignmentPane>
    </Deferred>
  );
}
