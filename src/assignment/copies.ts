/** The teacher's copy of an assignment, the students' copy, and what is handed in. */
import { type Project, ProjectError } from '../project/project';
import { type Assignment, pointsOf, readAssignment, withAssignment } from './assignment';
import { ASSIGNMENT_FILE, type Files, isSolution, solutionName } from './names';

const only = (files: Files, keeps: (name: string) => boolean): Files =>
  Object.fromEntries(Object.entries(files).filter(([name]) => keeps(name)));

/** The files of the experiment itself. */
export const experimentFiles = (files: Files) => only(files, (name) => name !== ASSIGNMENT_FILE && !isSolution(name));

export function editableFiles(files: Files, { editable }: Assignment): string[] {
  const names = Object.keys(experimentFiles(files));
  return names.filter((name) => (editable ? editable.includes(name) : name.endsWith('.wgsl')));
}

/** Throws where the assignment could not be worked on or graded. */
export function readWholeAssignment(files: Files): Assignment {
  const assignment = readAssignment(files);
  const editable = editableFiles(files, assignment);
  const absent = assignment.editable?.find((name) => !editable.includes(name));
  if (absent) throw new ProjectError(`${ASSIGNMENT_FILE} lists ${absent} as editable, but the experiment lacks it.`);
  if (!editable.length) throw new ProjectError('This assignment has no file that students may edit.');
  if (!assignment.cases.length) throw new ProjectError('This assignment has no case.');
  return assignment;
}

/** The solution's files under the names of their starters, or undefined where there is none. */
export function solutionOf(files: Files): Files | undefined {
  const editable = editableFiles(files, readAssignment(files));
  if (!editable.some((name) => solutionName(name) in files)) return undefined;
  return Object.fromEntries(editable.map((name) => [name, files[solutionName(name)] ?? files[name]]));
}

function refuseSolvedStarter(files: Files, editable: string[]): void {
  const solved = editable.filter((name) => solutionName(name) in files);
  if (solved.length && solved.every((name) => files[name].trim() === files[solutionName(name)].trim())) {
    const where = solved.join(' or ');
    throw new ProjectError(`The starter is still the solution. Take out of ${where} what students are to write.`);
  }
}

/** Without the private cases and, unless it is a lesson, without the solution. */
export function studentCopy(project: Project, { keepSolution = false } = {}): Project {
  const assignment = readWholeAssignment(project.files);
  const editable = editableFiles(project.files, assignment);
  const cases = assignment.cases.filter((each) => !each.private);
  if (!assignment.student && !keepSolution) refuseSolvedStarter(project.files, editable);
  if (!cases.length) throw new ProjectError('Every case is private. Students need at least one to check their work.');
  const student = assignment.student ?? {
    starter: only(project.files, (name) => editable.includes(name)),
    privatePoints: pointsOf(assignment.cases.filter((each) => each.private)),
  };
  const hints = assignment.hints.filter((hint) => hint.trim());
  const files = keepSolution ? project.files : experimentFiles(project.files);
  const { name, data, missingData, loopBudget } = project;
  // The teacher's own settings may be those of a private case, so a run starts from the last public one.
  const { params = {}, preset } = cases.at(-1) ?? {};
  return {
    name,
    files: withAssignment(files, { ...assignment, editable, cases, hints, student }),
    data,
    missingData,
    loopBudget,
    params,
    preset,
    variants: assignment.variant ? [assignment.variant] : undefined,
  };
}

export function handIn(project: Project, name: string): Project {
  const copy = studentCopy(project);
  const assignment = readAssignment(copy.files);
  const student = assignment.student && { ...assignment.student, name };
  return { ...copy, files: withAssignment(copy.files, { ...assignment, student }) };
}
