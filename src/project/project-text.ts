/** Writes `NAME.kernelpad.json`. That is how work is rescued when all else fails, so the page has this from the start. */
import { formatBytes } from '../report/format';
import { toBase64 } from './bytes';
import { type Project, ProjectError } from './project';
import type { Extras } from './shared';

export const PROJECT_FILE_SUFFIX = '.kernelpad.json';
export const FILE_VERSION = 1;
/** As base64 this stays below the longest string that JavaScript engines hold. */
const MAX_DATA_BYTES = 300_000_000;

/** Browsers number a repeated download as `a.kernelpad (1).json`. */
export const isProjectFileName = (name: string) => /\.kernelpad( ?\(\d+\))?\.json$/i.test(name);

export function writeProjectFile(project: Project, extras: Extras = {}): string {
  const size = project.data.reduce((sum, file) => sum + file.bytes.length, 0);
  if (size > MAX_DATA_BYTES) {
    throw new ProjectError(
      `The data is ${formatBytes(size)}, and a project file holds ${formatBytes(MAX_DATA_BYTES)}. Remove it and send it apart.`,
    );
  }
  const data = project.data.map(({ bytes, ...file }) => ({ ...file, base64: toBase64(bytes) }));
  return `${JSON.stringify({ format: 'kernelpad', version: FILE_VERSION, ...project, data, ...extras }, null, 2)}\n`;
}
