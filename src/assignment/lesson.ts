import type { Project } from '../project/project';
import { studentCopy } from './copies';
import type { Files } from './names';

interface Lesson {
  number: number;
  title: string;
  loadFiles(): Promise<Files>;
}

/** A lesson as it is given out. Run starts from the experiment's defaults, which suit the device, and not from a case. */
export async function lessonProject({ number, title, loadFiles }: Lesson): Promise<Project> {
  const project = { name: `Lesson ${number}: ${title}`, files: await loadFiles(), params: {}, data: [] };
  return { ...studentCopy(project, { keepSolution: true }), params: {} };
}
