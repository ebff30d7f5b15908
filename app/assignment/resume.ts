/** Opening an assignment again leads to the student's saved copy of it. */
import { isCopyOf, isCopyOfOtherVersion, isUntouched, workToCarry } from '../../src/assignment/resume';
import { hashData } from '../../src/project/bytes';
import type { Project } from '../../src/project/project';
import { findSaved, loadSaved } from '../../src/project/saved';

const hasDataOf = (given: Project, { data }: Project) =>
  given.data.every(({ name, bytes }) =>
    data.some((file) => file.name === name && hashData(file.bytes) === hashData(bytes)),
  );

export async function savedCopyOf(given: Project) {
  const found = isUntouched(given.files) && (await findSaved((files) => isCopyOf(given.files, files)));
  const saved = found && (await loadSaved(found.id));
  if (!saved || !hasDataOf(given, saved.project)) return undefined;
  return { ...saved, origin: { kind: 'saved' as const, id: found.id } };
}

/** A changed assignment opens as a new copy, so that the earlier one is never written over. */
async function withEarlierWork(given: Project) {
  const earlier = isUntouched(given.files) && (await findSaved((files) => isCopyOfOtherVersion(given.files, files)));
  if (!earlier) return undefined;
  const work = workToCarry(given.files, earlier.files);
  const carried = Object.keys(work).length ? `Your ${Object.keys(work).join(' and ')} came along, and your` : 'Your';
  return {
    project: { ...given, files: { ...given.files, ...work } },
    cautions: [`This assignment has changed since you worked on it. ${carried} earlier copy is still under Saved.`],
  };
}

/** What to open in its place, if anything. Where storage is blocked there is nothing. */
export const resume = (given: Project) =>
  savedCopyOf(given)
    .then(async (saved) => saved ?? (await withEarlierWork(given)))
    .catch(() => undefined);
