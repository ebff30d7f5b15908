/** Whom a teacher shares an assignment with. Unless they choose otherwise it is the students. */
import { useMemo, useState } from 'react';
import { isTeachersCopy, studentCopy } from '../../src/assignment';
import type { Project } from '../../src/project';
import { messageOf } from '../state/notices';
import { Segmented } from '../ui/segmented';

const AUDIENCES = {
  'For students': 'Without the solution, the private cases and your results.',
  'Full copy, for grading': 'With the solution and the private cases. Keep it from the students.',
};
type Audience = keyof typeof AUDIENCES;

/** `project` is absent with an `objection`. `choice` is the control, which other projects do without. */
export function useAudience(whole: Project) {
  const [audience, setAudience] = useState<Audience>('For students');
  const isTeachers = isTeachersCopy(whole.files);
  const forStudents = isTeachers && audience === 'For students';
  const { project, objection } = useMemo(() => {
    try {
      return { project: forStudents ? studentCopy(whole) : whole };
    } catch (error) {
      return { objection: messageOf(error) };
    }
  }, [whole, forStudents]);
  const choice = isTeachers && (
    <>
      <Segmented
        label="Audience"
        options={Object.keys(AUDIENCES) as Audience[]}
        value={audience}
        onChange={setAudience}
      />
      <p className={objection ? 'objection' : undefined}>{objection ?? AUDIENCES[audience]}</p>
    </>
  );
  return { project, forStudents, choice, audience };
}
