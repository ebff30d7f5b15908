import { ClipboardCheck, GraduationCap, MonitorCheck } from 'lucide-react';
import { isAssignment, studentMark } from '../../src/assignment/names';
import { isTeachers, openGrading } from '../grading/entry';
import { Section } from '../sidebar/section';
import { messageOf, notify } from '../state/notices';
import { useWorkspace } from '../state/workspace';

const makeAssignment = () =>
  import('./set-up/edits').then((edits) => edits.makeAssignment()).catch((error) => notify('saving', messageOf(error)));

export function TeachList() {
  const canBecomeOne = useWorkspace(({ project, origin }) => origin !== undefined && !isAssignment(project.files));
  const canGrade = useWorkspace(isTeachers);
  if (useWorkspace(({ project }) => studentMark(project.files))) return null;
  return (
    <Section title="Teach">
      <ul>
        {canBecomeOne && (
          <li className="row">
            <button type="button" className="row-main" onClick={makeAssignment}>
              <GraduationCap className="file-icon" />
              Make an assignment
            </button>
          </li>
        )}
        {canGrade && (
          <li className="row">
            <button type="button" className="row-main" onClick={openGrading}>
              <ClipboardCheck className="file-icon" />
              Grade a class
            </button>
          </li>
        )}
        <li className="row">
          <button type="button" className="row-main" onClick={() => open('./selftest.html', '_blank', 'noopener')}>
            <MonitorCheck className="file-icon" />
            Browser self-test
          </button>
        </li>
      </ul>
    </Section>
  );
}
