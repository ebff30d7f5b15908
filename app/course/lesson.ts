/** Which lesson is open. A saved copy of one is known by its assignment's id. */
import { studentMark } from '../../src/assignment/names';
import { type Lesson, lessons } from '../../src/lessons/catalogue';
import type { Project } from '../../src/project/project';
import { useCheck } from '../assignment/store';
import { navigate } from '../state/opening';
import { useWorkspace } from '../state/workspace';
import { markPassed } from './progress';

const lessonOf = ({ files }: Pick<Project, 'files'>) =>
  lessons.find(({ id }) => `lesson:${id}` === studentMark(files)?.id);

export const useLesson = () => useWorkspace(({ project }) => lessonOf(project));

export const openLesson = ({ id }: Lesson) => navigate(`#lesson=${id}`);

useCheck.subscribe(({ own }, before) => {
  const lesson = own && own !== before.own && own.result?.verdict === 'pass' && lessonOf(own);
  if (lesson) markPassed(lesson.id);
});
