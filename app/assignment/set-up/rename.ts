import { type Files, isAssignment, readAssignment, solutionName, withAssignment } from '../../../src/assignment';
import { moveFile } from '../../../src/editor/move-file';

/** In an assignment, a file's solution and its mark as editable follow it. */
export function moveWithSolution(before: Files, from: string, to: string): Files {
  const files = moveFile(before, from, to);
  if (!isAssignment(files)) return files;
  const assignment = readAssignment(files);
  const editable = assignment.editable?.map((name) => (name === from ? to : name));
  const hasSolution = solutionName(from) in files && !(solutionName(to) in files);
  return withAssignment(hasSolution ? moveFile(files, solutionName(from), solutionName(to)) : files, {
    ...assignment,
    editable,
  });
}
