/** Finds a student's earlier work on an assignment that they open again. */
import { type Files, studentMark } from './names';

const same = (a: Files, b: Files) => Object.keys({ ...a, ...b }).every((name) => a[name] === b[name]);

const asGiven = (files: Files) => ({ ...files, ...studentMark(files)?.starter });

/** Someone's work, or what they handed in, opens as it is. */
export function isUntouched(files: Files): boolean {
  const mark = studentMark(files);
  return mark !== undefined && mark.name === undefined && same(files, asGiven(files));
}

export const isCopyOf = (given: Files, files: Files) => same(given, asGiven(files));

export function isCopyOfOtherVersion(given: Files, files: Files): boolean {
  const mark = studentMark(files);
  return mark?.id !== undefined && mark.name === undefined && mark.id === studentMark(given)?.id;
}

/** The edited files whose starters are the same in both versions. */
export function workToCarry(given: Files, earlier: Files): Files {
  const starters = Object.entries(studentMark(given)?.starter ?? {});
  const old = studentMark(earlier)?.starter ?? {};
  const kept = starters.filter(([name, text]) => old[name] === text && (earlier[name] ?? text) !== text);
  return Object.fromEntries(kept.map(([name]) => [name, earlier[name]]));
}
