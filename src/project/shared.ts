/** What a link or a project file can hold besides the project. None of it is the reader's own, so none is saved as theirs. */
import type { Report } from '../report/report';
import type { Sweep } from '../report/sweep/sweep';
import { crcOfText } from './bytes';
import type { Project } from './project';
import type { Sizing } from './sizing';

/** Someone's results. Nothing proves that they were measured. */
export interface Results {
  /** As they typed it. */
  author?: string;
  /** The `codeMark` and `dataMark` of what they ran. */
  code: string;
  data?: string;
  report?: Report;
  sweep?: Sweep;
}

export interface Extras {
  /** The open tab of the results, such as `Timing`. */
  panel?: string;
  sizing?: Sizing;
  results?: Results;
}

export interface Shared extends Extras {
  project: Project;
  /** The id of the built-in sample that a short link names, while that is the code which the link was made with. */
  sample?: string;
  /** What the reader should be told, such as that the sample has changed since. */
  cautions: string[];
}

/** The samples of this release. */
export type Catalogue = { id: string; title: string; loadFiles(): Promise<Project['files']> }[];

const markOf = (parts: unknown[]) => crcOfText(JSON.stringify(parts));

/** Tells one state of the code from another, whatever its line ends and its prose. Links hold it, so it never changes. */
export function codeMark(files: Project['files']): string {
  const names = Object.keys(files).filter((name) => !name.endsWith('.md'));
  return markOf(names.sort().map((name) => [name, files[name].replaceAll('\r\n', '\n')]));
}

/** From the names and sizes of the data files, attached or asked for. */
export function dataMark({ data, missingData = [] }: Project): string | undefined {
  const sized = [...data.map(({ name, bytes }) => ({ name, size: bytes.length })), ...missingData];
  return sized.length ? markOf(sized.map(({ name, size }) => `${size} ${name}`).sort()) : undefined;
}

export const isStale = (results: Results, { files }: Project) => results.code !== codeMark(files);
