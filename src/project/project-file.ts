/** Reads `NAME.kernelpad.json`: a project with all its data, for what is too large or too precious for a link. */
import * as z from 'zod/mini';
import { formatBytes } from '../report/format';
import { fromBase64 } from './bytes';
import { type Project, ProjectError, refuseNewer } from './project';
import { FILE_VERSION } from './project-text';
import { parseStored, storedProject } from './schema';

const MAX_FILE_BYTES = 500_000_000;

const header = z.object({ format: z.literal('kernelpad'), version: z.int() });
const schema = storedProject({ base64: z.string() });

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
