/** What is kept of one hand-in: whose it is, and the editable files alone. */
import { editableFiles, type Files, isAssignment, readAssignment, readWholeAssignment } from '../../assignment';
import { type Project, ProjectError } from '../../project/project';
import { formatBytes } from '../../report/format';

export interface Student {
  name: string;
  /** A number, user name or mail address, which tells namesakes apart. */
  id?: string;
  /** As the course system wrote it. */
  submitted?: string;
  /** Such as `row 12`, or a path in the folder. */
  source: string;
}

export interface Content {
  files?: Files;
  /** Why there is nothing to run. */
  fault?: string;
  /** The address of a project file that has not been fetched. */
  hosted?: string;
  /** The name typed at Hand in. */
  signed?: string;
  note?: string;
}

export type Submission = Student & Content;

/** What the readers need to know of the assignment. */
export interface Wanted {
  id?: string;
  editable: string[];
}

const MOST_SUBMISSIONS = 10_000;
const MOST_CHARACTERS = 1_000_000;

export function wantedBy({ files }: Pick<Project, 'files'>): Wanted {
  const assignment = readWholeAssignment(files);
  const { name, privatePoints } = assignment.student ?? {};
  if (name !== undefined || privatePoints) {
    const flaw = privatePoints ? 'lacks the private cases' : 'was handed in';
    throw new ProjectError(`This is a student's copy of the assignment, which ${flaw}. Grade with the teacher's own.`);
  }
  return { id: assignment.id, editable: editableFiles(files, assignment) };
}

export function checkCount(count: number, where: string): void {
  if (count > MOST_SUBMISSIONS)
    throw new ProjectError(`${where} has ${count} submissions, and one grading takes ${MOST_SUBMISSIONS}.`);
}

/** A student may have done anything to this file, and it has no bearing on the grade. */
function labelOf(files: Files) {
  try {
    return isAssignment(files) ? readAssignment(files) : undefined;
  } catch {
    return undefined;
  }
}

export function contentOf(all: Files, { id, editable }: Wanted): Content {
  const label = labelOf(all);
  const signed = label?.student?.name?.slice(0, 200);
  const taken = editable.filter((name) => Object.hasOwn(all, name));
  const large = taken.find((name) => all[name].length > MOST_CHARACTERS);
  const absent = editable.filter((name) => !taken.includes(name));
  const notes = [
    id && label?.id && label.id !== id && 'It was made from another assignment.',
    taken.length && absent.length && `It lacks ${absent.join(', ')}, so the starter is used for that.`,
  ];
  const about = { signed, note: notes.filter(Boolean).join(' ') };
  if (!taken.length) return { ...about, fault: `It has none of the files to hand in: ${editable.join(', ')}.` };
  if (large) return { ...about, fault: `${large} is larger than ${formatBytes(MOST_CHARACTERS)}.` };
  return { ...about, files: Object.fromEntries(taken.map((name) => [name, all[name]])) };
}

/** Whatever goes wrong in reading one hand-in stays in its row. */
export async function attempt(read: () => Content[] | Promise<Content[]>): Promise<Content[]> {
  try {
    return await read();
  } catch (error) {
    return [{ fault: (error as Error).message.replace(/ Ask for it again.*/, '').slice(0, 1000) }];
  }
}
