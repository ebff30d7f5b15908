/** The little of grading that is there before the rest loads. */
import { lazy } from 'react';
import { isTeachersCopy } from '../../src/assignment/names';
import { messageOf, notify } from '../state/notices';
import { useWorkspace } from '../state/workspace';
import { Deferred } from '../ui/deferred';
import { useGradingShown } from './shown';

const GradingDialog = lazy(() => import('./grading-dialog'));

export const isTeachers = ({ project: { files } } = useWorkspace.getState()) => isTeachersCopy(files);

export const openGrading = () =>
  import('./store').then((store) => store.showGrading()).catch((error) => notify('data', messageOf(error)));

/** Says whether the dropped files were submissions. */
export async function tookForGrading(files: File[], entries: FileSystemEntry[]): Promise<boolean> {
  if (!useGradingShown.getState() && !isTeachers()) return false;
  try {
    return await (await import('./dropping')).receiveSubmissions(files, entries);
  } catch (error) {
    notify('data', messageOf(error));
    return true;
  }
}

export const Grading = () =>
  useGradingShown() && (
    <Deferred what="the grading">
      <GradingDialog />
    </Deferred>
  );
