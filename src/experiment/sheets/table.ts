import type { Comparison } from '../../report/sheet';

/** The numbers behind a sheet, by position. */
export interface Table {
  name: string;
  type: string;
  shape: readonly number[];
  fields: number;
  /** What follows an element's name, such as `.velocity.x`. */
  fieldName(field: number): string;
  value(position: number): number;
  show(value: number, field: number): string;
  other?: { kind: Comparison; value(position: number): number; differs(position: number): boolean };
  note?: string;
}
