/** Keeps a folder and the page that shows it alike, when both can be edited. */
import type { Project } from '../project';
import type { Outline } from './folder';

type Files = Project['files'];

export interface Snapshot {
  outline: Outline;
  /** Changes with the content of the data files. */
  dataStamp: string;
}

/** Without `from` the file is new, and without `to` it is deleted. */
export interface FileChange {
  name: string;
  from?: string;
  to?: string;
}

/** Deletions come last, so that a renamed file is never absent under both names. */
export function changesBetween(from: Files, to: Files): FileChange[] {
  return Object.keys({ ...to, ...from })
    .filter((name) => from[name] !== to[name])
    .map((name) => ({ name, from: from[name], to: to[name] }));
}

/**
 * Brings what changed on the disk since `base` into the page's files. Where both changed a file, the disk's text keeps
 * the name and the page's gets another, and an edit outlives a deletion.
 */
export function mergeFolder(base: Files, disk: Files, page: Files) {
  const files = { ...page };
  const conflicts: { name: string; keptAs: string }[] = [];
  for (const { name, from, to } of changesBetween(base, disk)) {
    const isEditedHere = page[name] !== undefined && page[name] !== from && page[name] !== to;
    if (to === undefined) {
      if (!isEditedHere) delete files[name];
      continue;
    }
    if (isEditedHere) {
      let keptAs = name;
      for (let number = 1; keptAs in { ...base, ...disk, ...files }; number++) {
        keptAs = name.replace(/(\.\w+)?$/, `_page${number}$1`);
      }
      files[keptAs] = page[name];
      conflicts.push({ name, keptAs });
    }
    files[name] = to;
  }
  return { files, conflicts };
}
