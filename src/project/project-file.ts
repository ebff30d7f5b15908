/** `NAME.kernelpad.json`: a project with all its data, for what is too large or too precious for a link. */
import * as z from 'zod/mini';
import { formatBytes } from '../report/format';
import { fromBase64, toBase64 } from './bytes';
import { type Project, ProjectError, parseStored, refuseNewer, storedProject } from './project';
import type { Extras } from './shared';

export const PROJECT_FILE_SUFFIX = '.kernelpad.json';
const FILE_VERSION = 1;
/** As base64 this stays below the longest string that JavaScript engines hold. */
const MAX_DATA_BYTES = 300_000_000;
const MAX_FILE_BYTES = 500_000_000;

const header = z.object({ format: z.literal('kernelpad'), version: z.int() });
const schema = storedProject({ base64: z.string() });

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
  const stored = parseStored(schema, { ...project, data }, 'This project');
  return `${JSON.stringify({ format: 'kernelpad', version: FILE_VERSION, ...stored, ...extras }, null, 2)}\n`;
}

export const readProjectFile = (content: string | Uint8Array) => unpackProjectFile(content).project;

/** `stored` is the whole object, with its extras unchecked. */
export function unpackProjectFile(content: string | Uint8Array): { project: Project; stored: unknown } {
  const subject = 'This project file';
  if (content.length > MAX_FILE_BYTES) {
    throw new ProjectError(`${subject} is too large: the limit is ${formatBytes(MAX_FILE_BYTES)}.`);
  }
  let json: unknown;
  try {
    json = JSON.parse(typeof content === 'string' ? content.trimStart() : new TextDecoder().decode(content));
  } catch (error) {
    const cause = (error as SyntaxError).message;
    throw new ProjectError(`${subject} is cut short or damaged: it is not valid JSON in UTF-8 (${cause}).`);
  }
  const version = header.safeParse(json).data?.version;
  if (version === undefined) {
    throw new ProjectError('This is not a Kernelpad project file: it lacks "format": "kernelpad" and a "version".');
  }
  refuseNewer(version, FILE_VERSION, subject);

  const stored = parseStored(schema, json, subject);
  const data = stored.data.map(({ base64, ...file }) => {
    try {
      return { ...file, bytes: fromBase64(base64) };
    } catch {
      throw new ProjectError(`${subject} is damaged: the content of ${file.name} is not base64.`);
    }
  });
  return { project: { ...stored, data }, stored: json };
}
