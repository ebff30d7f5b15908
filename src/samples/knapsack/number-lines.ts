/** Files that hold nothing but numbers, in the layouts of the public benchmark collections. */
import { DataError, type DataFile, readText } from 'kernelpad';
import { count } from './problem';

export interface Line {
  /** Counted from 1. */
  line: number;
  fields: string[];
}

export interface Listing {
  /** How the file was understood, for the user. */
  layout: string;
  profits: Float64Array;
  weights: Float64Array;
  capacity?: number;
  /** For a table, the line that each item is on. */
  tableLines?: Uint32Array;
}

export const isNumber = (field: string) => /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(field);

/** Leaves out empty lines and `#` comments. */
export function linesOf(file: DataFile): Line[] {
  return readText(file)
    .split('\n')
    .map((text, index) => ({ line: index + 1, fields: text.replace(/#.*/, '').match(/[^\s,;"]+/g) ?? [] }))
    .filter(({ fields }) => fields.length > 0);
}

/** The numbers of a line that must hold one for each of `names`. */
function numbersOf(file: DataFile, { line, fields }: Line, names: string[]): number[] {
  const where = { file: file.name, line };
  if (fields.length !== names.length) {
    const expected = `Line ${line} should be "${names.join(' ')}", but has ${fields.length} value(s).`;
    throw new DataError(`${expected} Write decimals with a point, and no thousands separators.`, where);
  }
  return fields.map((field, index) => {
    const value = Number(field);
    if (isNumber(field) && value >= 0 && Number.isFinite(value)) return value;
    throw new DataError(`The ${names[index]} on line ${line} is "${field}", but must be a number from 0 up.`, where);
  });
}

/** A file with one number on each line. */
export const readList = (file: DataFile, name: string) =>
  Float64Array.from(linesOf(file), (line) => numbersOf(file, line, [name])[0]);

/** Nothing in these files says which number is the profit. It comes first unless `weightFirst`. */
export function readListing(file: DataFile, lines: Line[], weightFirst: boolean): Listing {
  const pair = weightFirst ? ['weight', 'profit'] : ['profit', 'weight'];
  const { header, names, items, capacityLine } = split(lines, pair);
  const [n, capacityInHeader] = numbersOf(file, lines[0], header);
  if (capacityLine === undefined && items.length - 1 === n && isSelection(items[n], n)) items.pop();

  const rows = items.map((item) => numbersOf(file, item, names));
  const capacity = capacityLine ? numbersOf(file, capacityLine, ['capacity'])[0] : capacityInHeader;
  if (rows.length !== n) {
    throw new DataError(
      `Line ${lines[0].line} was read as "${header.join(' ')}" and promises ${count(n)} items, but ` +
        `${count(rows.length)} follow. If this is a plain table, put a header such as "profit,weight" above it.`,
      { file: file.name, line: lines[0].line },
    );
  }

  const column = (name: string) => Float64Array.from(rows, (row) => row[names.indexOf(name)]);
  const capacityPlace = capacityLine ? `, and the capacity on line ${capacityLine.line}` : '';
  return {
    layout: `"${header.join(' ')}", then "${names.join(' ')}" on each line${capacityPlace}`,
    profits: column('profit'),
    weights: column('weight'),
    capacity,
  };
}

/** The first two lines tell the three layouts apart. */
function split(lines: Line[], pair: string[]) {
  if (lines[0].fields.length > 1 || lines.length === 1) {
    return { header: ['count', 'capacity'], names: pair, items: lines.slice(1) };
  }
  if (lines[1].fields.length === 1) {
    return { header: ['count'], names: pair, items: lines.slice(2), capacityLine: lines[1] };
  }
  const names = lines[1].fields.length === 2 ? pair : ['id', ...pair];
  return { header: ['count'], names, items: lines.slice(1, -1), capacityLine: lines.at(-1) };
}

/** Pisinger's instances are often passed on with a solution on their last line. */
const isSelection = ({ fields }: Line, n: number) =>
  fields.length === n && fields.every((field) => field === '0' || field === '1');
