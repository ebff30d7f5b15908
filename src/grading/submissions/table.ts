/** A class as a table of names and links. */
import Papa from 'papaparse';
import type { DataFile } from '../../data/file';
import { readText } from '../../data/text';
import { encodingAdvice } from '../../data/wording';
import { ProjectError } from '../../project/project';
import { type ColumnChoice, findColumns } from './columns';
import { hasAddress, linksIn, readAnswer } from './links';
import { checkCount, type Submission, type Wanted } from './submission';

/** Commas come last, as names have them. */
const DELIMITERS = ['\t', ';', ',', '|'];
/** Rows of Canvas and Moodle that are no one's. */
const NO_STUDENT = /^(points possible|overall average|group average)$/i;

/** How many rows have the most usual number of cells, if that is more than one. */
function evenness(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const { length } of rows) if (length > 1) counts.set(length, (counts.get(length) ?? 0) + 1);
  return Math.max(0, ...counts.values());
}

/** Papa's own guess goes by the first ten rows, which a title or a link in HTML leads astray. */
function parse(file: DataFile): string[][] {
  const text = readText(file);
  if (!text.trim()) throw new ProjectError(`${file.name} is empty.`);
  const readings = DELIMITERS.map((delimiter) => {
    // Papa takes a quote after a space for text.
    const tidy = text.replace(new RegExp(`(?<=[${delimiter}]) +(?="[^"\n]*" *([${delimiter}]|$))`, 'gm'), '');
    const { data, errors } = Papa.parse<string[]>(tidy, { delimiter, newline: '\n' });
    return { data, errors, score: evenness(data) - (errors.length ? 0.5 : 0) };
  });
  const { data, errors } = readings.reduce((best, each) => (each.score > best.score ? each : best));
  if (errors.length) {
    const row = (errors[0].row ?? 0) + 1;
    throw new ProjectError(
      `${file.name}, row ${row}: a quote is not closed, so the rows after it cannot be told apart.`,
    );
  }
  return data.map((row) => row.map((cell) => cell.trim()));
}

/** One for each link, in the table's order, and one for each student without a link. */
export async function readTable(file: DataFile, wanted: Wanted, choice: ColumnChoice = {}): Promise<Submission[]> {
  const rows = parse(file);
  checkCount(rows.filter((row) => row.some(Boolean)).length - 1, file.name);
  const { header, width, links, names, id, submitted } = findColumns(file.name, rows, choice);
  const submissions: Submission[] = [];
  for (const [index, row] of rows.entries()) {
    if (index <= header || !row.some(Boolean) || String(row) === String(rows[header])) continue;
    const at = links.find((i) => linksIn(row[i] ?? '').length || hasAddress(row[i] ?? '')) ?? links[0];
    // A name such as Lovelace, Ada that was typed without quotes pushes the link along.
    const isPushed =
      width > 0 && row.length === width + 1 && at === links[0] + 1 && names.length === 1 && names[0] < at;
    const answer = row[at] ?? '';
    if (isPushed) row.splice(names[0], 2, `${row[names[0]]}, ${row[names[0] + 1]}`);
    const name = names
      .map((i) => row[i] ?? '')
      .join(' ')
      .replace(/\s+/g, ' ')
      .trim();
    const student = { id: row[id ?? -1] || undefined, submitted: row[submitted ?? -1] || undefined };
    if (!answer && (NO_STUDENT.test(name) || !/[\p{L}\p{N}]/u.test(name + (student.id ?? '')))) continue;
    const source = `row ${index + 1}`;
    for (const content of await readAnswer(answer, wanted)) {
      const note = [content.note, !name && 'The table has no name in this row.', ...encodingAdvice([name])]
        .filter(Boolean)
        .join(' ');
      submissions.push({ name: name || content.signed || student.id || source, ...student, source, ...content, note });
    }
  }
  return submissions;
}
