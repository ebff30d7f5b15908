/**
 * Windows onto an array that stays in the sandbox. Its elements have a shape, and each has one or more fields, which
 * are single numbers. A position counts those numbers: `element * fields + field`.
 */

export interface SheetInfo {
  /** As WGSL writes it. */
  type: string;
  shape: readonly number[];
  fields: number;
  /** Those of the first fields. */
  fieldNames: string[];
  /** Positions in a row of the table. */
  width: number;
  /** What stands beside the values, and how many of them are marked as differing from it. */
  other?: { kind: Comparison; marked: number };
  note?: string;
  /** The arrays of a struct, which are shown one at a time, and the one that this is. */
  parts?: { names: string[]; shown: string };
}

/** `changed` by a dispatch, a `mismatch` by the judge's tolerance, or just `different` from the reference. */
export type Comparison = 'changed' | 'mismatch' | 'different';

export interface Cell {
  text: string;
  other?: string;
  isMarked: boolean;
}

export interface Area {
  row: number;
  rows: number;
  column: number;
  columns: number;
}

export interface Cells {
  row: number;
  column: number;
  columnNames: string[];
  rows: { name: string; cells: Cell[] }[];
}

/** A rectangle of elements, averaged in blocks. Element (x, y) of it is `origin + y * pitch + x`. */
export interface HeatMap {
  origin: number;
  pitch: number;
  /** In elements, as is `block`. */
  size: [number, number];
  block: [number, number];
  columns: number;
  /** By block, row by row. NaN where a value is not finite. A flat array may end inside the last row. */
  means: Float64Array;
  /** By block: the first marked element, or -1. */
  marks: Float64Array;
  /** Of the finite values. */
  range?: [string, string];
  notFinite: number;
}

/** What the page can ask of a sheet. */
export interface Questions {
  info(): SheetInfo;
  cells(area: Area): Cells;
  at(position: number): Cell & { name: string };
  /** The nearest marked position after or before this one, going round at the ends. */
  seek(from: number, step: 1 | -1): number | undefined;
  /** Of the field and the slice that hold `position`. Each step of `zoom` quarters the sides. */
  heatMap(position: number, zoom: number): HeatMap;
}

export type Question = { [Name in keyof Questions]: [Name, ...Parameters<Questions[Name]>] }[keyof Questions];

export const elementCount = (shape: readonly number[]) => shape.reduce((a, b) => a * b, 1);

export function coordinatesOf(element: number, shape: readonly number[]): number[] {
  return shape.map((length, axis) => Math.floor(element / elementCount(shape.slice(axis + 1))) % length);
}

/** From a flat index, or one for each axis: `1200`, `1,200`, `3, 17` or `y[3, 17]`. Gives the element, or a message. */
export function parseIndex(text: string, shape: readonly number[]): number | string {
  const inner = (/[[(](.*)[\])]/.exec(text)?.[1] ?? text).trim();
  const isGrouped = shape.length < 2 && /^\d{1,3}([, _]\d{3})+$/.test(inner);
  const indices = isGrouped ? [inner.replace(/\D/g, '')] : inner.split(/\s*(?:,|\]\[)\s*|\s+/);
  const axes = indices.length === 1 ? [elementCount(shape)] : shape;
  if (indices.length === axes.length && indices.every((index, i) => /^\d+$/.test(index) && Number(index) < axes[i])) {
    return indices.reduce((element, index, i) => element * axes[i] + Number(index), 0);
  }
  const byAxes = shape.length > 1 ? `, or one for each axis up to ${shape.map((length) => length - 1).join(', ')}` : '';
  return `Give an index from 0 to ${elementCount(shape) - 1}${byAxes}.`;
}
