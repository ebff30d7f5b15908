/** An experiment with its settings and data. */
import type { ParamValues } from '../report/params';
import type { AttachedFile } from '../report/request';

/** A data file that was too large for a link, and that the reader has to attach. */
export interface MissingFile {
  slot?: string;
  name: string;
  size: number;
  /** Such as `crc32:cbf43926`. */
  hash: string;
}

/** What a run is asked for besides the code. Only what the user chose is set. */
export interface Settings {
  params: ParamValues;
  preset?: string;
  seed?: number;
  variants?: string[];
  repeats?: number;
  loopBudget?: number;
}

export interface Project extends Settings {
  name: string;
  files: Record<string, string>;
  data: AttachedFile[];
  missingData?: MissingFile[];
}

/** A link, file or saved project that cannot be read or written. The message is for the user. */
export class ProjectError extends Error {
  override name = 'ProjectError';
}

/** A relative path that stays inside the experiment's folder. */
export const isFileName = (name: string) =>
  !/[\\\p{Cc}]/u.test(name) && name.split('/').every((part) => !['', '.', '..', '__proto__'].includes(part));

export function refuseNewer(version: number, known: number, subject: string): void {
  if (version > known) {
    throw new ProjectError(
      `${subject} was made by a newer Kernelpad (format ${version}; this one reads up to ${known}). Update Kernelpad to open it.`,
    );
  }
}
