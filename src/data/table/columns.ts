import { badFile } from '../errors';
import { encodingAdvice, LISTED, list, quote, UNREAD } from '../wording';
import { kindOf } from './cell';
import type { Layout } from './layout';

/** Names or zero-based numbers, as a list or as comma-separated text. */
export type ColumnChoice = string | readonly (string | number)[];

export function columnName({ header }: Layout, column: number): string {
  return header?.names[column] || `column ${column}`;
}

const fold = (name: string) =>
  name
    .normalize()
    .toLowerCase()
    .replace(/[\s_]+/g, ' ');

function findColumn(layout: Layout, wanted: string | number): number {
  const { file, width, header } = layout;
  if (typeof wanted === 'string' && header) {
    const where = (test: (name: string) => boolean) => header.names.flatMap((name, i) => (test(name) ? [i] : []));
    const exact = where((name) => name === wanted);
    const found = exact.length > 0 ? exact : where((name) => fold(name) === fold(wanted));
    if (found.length > 1)
      throw badFile(file, `has several columns named ${quote(wanted)}. Choose by number: ${list(found)}.`);
    if (found.length === 1) return found[0];
  }
  if (/^\d+$/.test(String(wanted)) && Number(wanted) < width) return Number(wanted);
  const names = header ? `are ${list(header.names.map(quote))}, numbered` : 'have no names, and are numbered';
  const fault = `has no column ${quote(String(wanted))}. Its columns ${names} 0 to ${width - 1}.`;
  throw badFile(file, [fault, ...encodingAdvice(header?.names)].join(' '));
}

/** Splits at commas, except those inside a name of the header. */
function splitChoice({ header }: Layout, choice: string): string[] {
  const parts = choice.split(',');
  const names = new Set(header?.names.map(fold));
  const mostParts = [...names].reduce((most, name) => Math.max(most, name.split(',').length), 1);
  const items: string[] = [];
  for (let start = 0; start < parts.length; ) {
    const joined = (length: number) =>
      parts
        .slice(start, start + length)
        .join()
        .trim();
    let length = Math.min(mostParts, parts.length - start);
    while (length > 1 && !names.has(fold(joined(length)))) length--;
    items.push(joined(length));
    start += length;
  }
  return items.filter(Boolean);
}

/** Says why a column that the user may think numeric is not. */
function nearMiss(layout: Layout, column: number): string[] {
  const { body } = layout;
  const row = body.find(({ kinds }) => kinds[column] === 'text');
  if (!row) return [];
  const text = row.cells[column];
  if (text.includes(UNREAD) && kindOf(text.replaceAll(UNREAD, '').trim()) === 'number') {
    return [`${columnName(layout, column)} has ${quote(text)} on line ${row.line}.`];
  }
  const hasUnit = /^[-+]?\d[\d.,]*\s?[\p{L}°][\p{L}/²³]{0,5}$/u.test(text);
  if (!hasUnit && !body.some(({ kinds }) => kinds[column] === 'number')) return [];
  const fix = hasUnit ? 'Move the unit to the header' : 'Correct or empty such cells';
  return [`${columnName(layout, column)} has ${quote(text)} on line ${row.line}. ${fix} to use that column.`];
}

/** The columns to read, and notes on those that the default leaves out. */
export function chooseColumns(
  layout: Layout,
  choice: ColumnChoice = [],
): { columns: number[]; notes: string[]; byDefault: boolean } {
  const { numeric, header, body } = layout;
  const wanted = typeof choice === 'string' ? splitChoice(layout, choice) : choice;
  if (wanted.length > 0)
    return { columns: wanted.map((item) => findColumn(layout, item)), notes: [], byDefault: false };

  const all = [...numeric.keys()];
  const notes: string[] = [];
  // pandas and R write their row numbers as a first column without a name.
  const hasIndex =
    header?.names[0] === '' &&
    numeric.lastIndexOf(true) > 0 &&
    numeric[0] &&
    body.every(({ cells }) => /^\d*$/.test(cells[0]));
  if (hasIndex) notes.push('Left out column 0, which has no name and holds row numbers.');
  const others = all.filter((i) => !numeric[i] && (header?.names[i] || body.some(({ cells }) => cells[i])));
  if (others.length > 0) notes.push(`Left out as not numeric: ${list(others.map((i) => columnName(layout, i)))}.`);
  notes.push(...others.slice(0, LISTED).flatMap((column) => nearMiss(layout, column)));
  return { columns: all.filter((i) => numeric[i] && !(hasIndex && i === 0)), notes, byDefault: true };
}
