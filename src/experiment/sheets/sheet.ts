/** Answers the page's questions about a table, with windows that are small whatever its size. */
import {
  type Area,
  type Cell,
  type Cells,
  coordinatesOf,
  elementCount,
  type HeatMap,
  type Question,
  type Questions,
  type SheetInfo,
} from '../../report/sheet';
import { heatMapOf, regionAround } from './heat-map';
import type { Table } from './table';

const MOST_NAMED_FIELDS = 64;
const LONGEST_SIDE = 256;

const span = (first: number, wanted: number, total: number) =>
  Array.from({ length: Math.max(0, Math.min(wanted, LONGEST_SIDE, total - first)) }, (_, i) => first + i);

export class Sheet implements Questions {
  readonly #length: number;
  /** A lone struct has a row for each field, and a grid of scalars a column for each index of its last axis. */
  readonly #layout: 'record' | 'grid' | 'list';
  readonly #width: number;
  #marked?: number;
  #lastMap?: { key: string; map: HeatMap };

  constructor(
    private readonly table: Table,
    private readonly parts?: SheetInfo['parts'],
  ) {
    const { shape, fields } = table;
    this.#length = elementCount(shape) * fields;
    this.#layout = !shape.length ? 'record' : fields === 1 && shape.length > 1 ? 'grid' : 'list';
    this.#width = { record: 1, grid: shape.at(-1) || 1, list: fields }[this.#layout];
  }

  answer([name, ...args]: Question): unknown {
    return Reflect.apply(this[name], this, args);
  }

  info(): SheetInfo {
    const { type, shape, fields, fieldName, other, note } = this.table;
    const fieldNames = span(0, MOST_NAMED_FIELDS, fields).map(fieldName);
    this.#marked ??= other ? countMarked(other.differs, this.#length) : 0;
    const compared = other && { kind: other.kind, marked: this.#marked };
    return { type, shape, fields, fieldNames, width: this.#width, other: compared, note, parts: this.parts };
  }

  cells({ row, rows, column, columns }: Area): Cells {
    const { name, shape, fieldName } = this.table;
    const layout = this.#layout;
    const shown = span(column, columns, this.#width);
    const heading = (field: number) => fieldName(field).replace(/^\./, '');
    const rowName = (at: number) =>
      layout === 'record'
        ? heading(at) || name
        : coordinatesOf(at, layout === 'grid' ? shape.slice(0, -1) : shape).join(', ');
    return {
      row,
      column,
      columnNames: shown.map((at) => (layout === 'grid' ? String(at) : layout === 'list' ? heading(at) : '')),
      rows: span(row, rows, this.#length / this.#width).map((at) => ({
        name: rowName(at),
        cells: shown.map((offset) => this.#cell(at * this.#width + offset)),
      })),
    };
  }

  at(position: number) {
    const { name, shape, fields, fieldName } = this.table;
    const index = shape.length ? `[${coordinatesOf(Math.floor(position / fields), shape).join(', ')}]` : '';
    return { ...this.#cell(position), name: name + index + fieldName(position % fields) };
  }

  seek(from: number, step: 1 | -1): number | undefined {
    const differs = this.table.other?.differs;
    const length = this.#length;
    for (let i = 0, at = from; differs && i < length; i++) {
      at += step;
      if (at >= length || at < 0) at = step > 0 ? 0 : length - 1;
      if (differs(at)) return at;
    }
    return undefined;
  }

  heatMap(position: number, zoom: number): HeatMap {
    const { shape, fields } = this.table;
    const region = regionAround(Math.floor(position / fields), shape, zoom);
    const key = JSON.stringify([region, position % fields]);
    if (this.#lastMap?.key !== key) this.#lastMap = { key, map: heatMapOf(this.table, region, position % fields) };
    // An answer's arrays are moved to the page.
    return structuredClone(this.#lastMap.map);
  }

  #cell(position: number): Cell {
    const { value, show, other, fields } = this.table;
    const field = position % fields;
    return {
      text: show(value(position), field),
      other: other && show(other.value(position), field),
      isMarked: other?.differs(position) ?? false,
    };
  }
}

function countMarked(differs: (position: number) => boolean, length: number): number {
  let count = 0;
  for (let position = 0; position < length; position++) if (differs(position)) count++;
  return count;
}
