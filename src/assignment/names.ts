/** The names of an assignment's own files. */
export type Files = Record<string, string>;

export const ASSIGNMENT_FILE = 'assignment.json';

export const isAssignment = (files: Files) => Object.hasOwn(files, ASSIGNMENT_FILE);

/** `scan.solution.wgsl` for `scan.wgsl`. It lies beside its starter, so that its imports hold. */
export const solutionName = (file: string) => file.replace(/(\.[^./]+)?$/, '.solution$1');

export const isSolution = (file: string) => /\.solution(\.[^./]+)?$/i.test(file);

/** What marks a student's copy. */
export interface StudentMark {
  id?: string;
  /** The editable files as they were given. */
  starter: Files;
  /** Present in what was handed in. */
  name?: string;
}

let last: { text?: string; mark?: StudentMark } = {};

/** A quick look that never throws, for what the page decides before the rest of this folder has loaded. */
export function studentMark(files: Files): StudentMark | undefined {
  const text = files[ASSIGNMENT_FILE];
  if (text === last.text) return last.mark;
  last = { text };
  try {
    const { id, student } = JSON.parse(text.trim());
    last.mark = { id, name: student.name, starter: Object.fromEntries(Object.entries(student.starter)) };
  } catch {
    // It is a teacher's copy, or `readAssignment` will say what is wrong.
  }
  return last.mark;
}

export const isTeachersCopy = (files: Files) => isAssignment(files) && !studentMark(files);

export function isLocked(files: Files, name: string): boolean {
  const mark = studentMark(files);
  return mark !== undefined && !Object.hasOwn(mark.starter, name);
}

/** A student has no use for the cases' file or the task's pictures, and sees a lesson's solution only by asking. */
export const isConcealed = (files: Files, name: string) =>
  studentMark(files) !== undefined && (name === ASSIGNMENT_FILE || name.endsWith('.svg') || isSolution(name));
