/** ESRI ASCII grids (.asc): a header of keys and values, then the cells, northern row first. */
import { DataError, type DataFile } from './file';
import { readText } from './text';

/** Where a grid lies, in the units of its map. The file does not say what those are. */
export interface GridPlacement {
  /** The outer edges of the first column and of the last row. */
  west: number;
  south: number;
  cellWidth: number;
  cellHeight: number;
}

export interface EsriGrid extends GridPlacement {
  /** Cells without data are NaN. */
  data: Float64Array;
  shape: [rows: number, columns: number];
}

const MAX_CELLS = 2 ** 26;
const NO_DATA = -9999;
const HEADER_KEY = /^(ncols|nrows|[xy]ll(corner|center)|cellsize|dx|dy|nodata_value)$/i;
const DECIMAL = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/i;
const PERHAPS_GROUPED = /^[+-]?[1-9]\d{0,2},\d{3}$/;

/** Splits a file at white space: writers disagree on where lines end, so lines mean nothing. */
class Words {
  private readonly text: string;
  private readonly pattern = /\S+/g;
  private match: RegExpExecArray | null;
  private withComma?: string;
  private withPoint?: string;

  constructor(private readonly file: DataFile) {
    this.text = readText(file);
    this.match = this.pattern.exec(this.text);
  }

  get characters(): number {
    return this.text.length;
  }

  get current(): string | undefined {
    return this.match?.[0];
  }

  next(): void {
    this.match = this.pattern.exec(this.text);
  }

  takeNumber(): number {
    const word = this.current ?? '';
    const value = DECIMAL.test(word) ? Number(word.replace(',', '.')) : Number.NaN;
    if (!Number.isFinite(value) && !/^[+-]?nan$/i.test(word)) {
      throw this.error(`has "${word.slice(0, 40)}" where a number should be. Separate plain numbers with spaces.`);
    }
    this.checkDecimalMark(word);
    this.next();
    return value;
  }

  /** In a file that has points too, a comma may be grouping thousands. */
  private checkDecimalMark(word: string): void {
    if (PERHAPS_GROUPED.test(word)) this.withComma = word;
    else if (word.includes('.')) this.withPoint = word;
    if (this.withComma && this.withPoint) {
      throw this.error(`has both "${this.withPoint}" and "${this.withComma}". Use one decimal mark, and no grouping.`);
    }
  }

  error(complaint: string): DataError {
    const line = this.text.slice(0, this.match?.index).split('\n').length;
    return new DataError(`${this.file.name} ${complaint}`, { file: this.file.name, line });
  }
}

function readHeader(words: Words) {
  const header = new Map<string, number>();
  while (words.current && HEADER_KEY.test(words.current)) {
    const key = words.current.toLowerCase();
    if (header.has(key)) throw words.error(`has ${key} twice in its header.`);
    words.next();
    header.set(key, words.takeNumber());
  }
  if (!header.size) {
    throw words.error('is not an ESRI ASCII grid, which starts with lines such as "ncols 200" and "nrows 100".');
  }

  const field = (key: string, kind = 'a number', accepts: (value: number) => boolean = Number.isFinite) => {
    const value = header.get(key);
    if (value === undefined)
      throw words.error(`has no ${key} in its header, before "${words.current?.slice(0, 40) ?? ''}".`);
    if (!accepts(value)) throw words.error(`has ${key} ${value}, which must be ${kind}.`);
    return value;
  };
  const count = (key: string) => field(key, 'a whole number above 0', (value) => Number.isInteger(value) && value > 0);
  const side = (key: string) => field(header.has(key) ? key : 'cellsize', 'above 0', (value) => value > 0);
  const edge = (axis: string, cell: number) =>
    header.has(`${axis}llcenter`) ? field(`${axis}llcenter`) - cell / 2 : field(`${axis}llcorner`);

  const [columns, rows, cellWidth, cellHeight] = [count('ncols'), count('nrows'), side('dx'), side('dy')];
  const placement = { west: edge('x', cellWidth), south: edge('y', cellHeight), cellWidth, cellHeight };
  return { rows, columns, placement, noData: header.get('nodata_value') };
}

export function readEsriGrid(file: DataFile): EsriGrid {
  const words = new Words(file);
  const { rows, columns, placement, noData } = readHeader(words);
  const size = `${columns} columns and ${rows} rows`;
  if (rows * columns > MAX_CELLS) {
    const message = `${file.name} has ${size}; the limit is ${MAX_CELLS.toLocaleString('en')} cells.`;
    throw new DataError(message, { file: file.name, kind: 'limit' });
  }

  // A value takes a character at least, so a header alone cannot claim much memory.
  const cells = rows * columns;
  const data = new Float64Array(Math.min(cells, words.characters));
  for (let cell = 0; cell < cells; cell++) {
    if (!words.current) throw words.error(`ends after ${cell} values, but its ${size} need ${cells}.`);
    const value = words.takeNumber();
    data[cell] = value === noData ? Number.NaN : value;
  }
  if (words.current) throw words.error(`goes on after the ${data.length} values of its ${size}.`);
  return { data, shape: [rows, columns], ...placement };
}

/** The bytes of an .asc file. NaN is written as "no data". */
export function toEsriGrid(grid: GridPlacement & { data: ArrayLike<number>; shape: readonly number[] }): Uint8Array {
  const { data, west, south, cellWidth, cellHeight } = grid;
  const [rows, columns] = grid.shape;
  if (data.length !== rows * columns)
    throw new Error(`${data.length} values do not fill a grid of ${rows} × ${columns}.`);
  const values = Float64Array.from(data);
  const noData = values.includes(NO_DATA) ? 'nan' : String(NO_DATA);
  // Nine digits identify an f32, where the shortest form of the same value as an f64 can take seventeen.
  const shorten = data instanceof Float32Array ? (value: number) => Number(value.toPrecision(9)) : Number;

  const lines = [`ncols ${columns}`, `nrows ${rows}`, `xllcorner ${west}`, `yllcorner ${south}`];
  lines.push(cellWidth === cellHeight ? `cellsize ${cellWidth}` : `dx ${cellWidth}\ndy ${cellHeight}`);
  lines.push(`NODATA_value ${noData}`);
  for (let start = 0; start < values.length; start += columns) {
    const row = values.subarray(start, start + columns);
    lines.push(Array.from(row, (value) => (Number.isFinite(value) ? shorten(value) : noData)).join(' '));
  }
  return new TextEncoder().encode(`${lines.join('\n')}\n`);
}
