import { lessonProject } from '../../src/assignment/lesson';
import { lessons } from '../../src/lessons/catalogue';

export async function loadLesson(id: string) {
  const lesson = lessons.find((each) => each.id === id);
  if (!lesson) throw new Error(`There is no lesson named "${id}".`);
  return { project: await lessonProject(lesson), origin: { kind: 'lesson' as const, id }, vetted: true };
}
