/** Takes the results, and nothing else, out of what people send: links, project files and the command line's JSON. */
import { formatBytes } from '../../report/format';
import { ProjectError } from '../project';
import { isProjectFileName } from '../project-text';
import { parseStored } from '../schema';
import type { Results, Shared } from '../shared';
import { openProjectFile } from '../sharing';
import { resultsSchema } from './extras';

const MAX_REPORT_BYTES = 20_000_000;

/** The links in pasted text, which may be wrapped, and have names or other words between them. */
export const linksIn = (text: string) => [...text.matchAll(/#url=\S+|#(?:v\d+|sample)=[^#]*/g)].map(([link]) => link);

export function resultsOf({ results, cautions }: Shared): Results {
  if (results?.report || results?.sweep) return results;
  throw new ProjectError(cautions.at(-1) ?? 'It holds no results. Ask for one made with "Include my results".');
}

/** A bare report or sweep is named after its file, and does not say which code it ran. */
export function resultsInFile(name: string, bytes: Uint8Array): Results {
  const author = name.replace(/(\.kernelpad)?\.json$/i, '');
  function fromProjectFile() {
    const results = resultsOf(openProjectFile(bytes));
    return { ...results, author: results.author ?? author };
  }
  if (isProjectFileName(name)) return fromProjectFile();
  if (bytes.length > MAX_REPORT_BYTES) throw new ProjectError(`A report may have ${formatBytes(MAX_REPORT_BYTES)}.`);
  let json: { axes?: unknown; format?: unknown } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    throw new ProjectError('This report is cut short or damaged: it is not valid JSON in UTF-8.');
  }
  if (json?.format) return fromProjectFile();
  return parseStored(resultsSchema, { author, code: '', [json?.axes ? 'sweep' : 'report']: json }, 'This report');
}
