/** The default check: walks two outputs together, and hands their numbers to `compareNumbers`. */
import type { Mismatch } from '../report/report';
import { asFlat } from '../wgsl/pack';
import { describeValue } from '../wgsl/scalars';
import { areWhole, type Compared, compareNumbers, type Tolerance } from './compare-numbers';
import { type CompareOptions, checkOptions } from './compare-options';
import { fieldPath, isRecord, type Shapes } from './values';

export type { CompareOptions, Tolerance };

export interface CheckResult {
  pass: boolean;
  /** With `pass: false`: nothing wrong was found, but the output cannot be judged. */
  unchecked?: boolean;
  /** What is wrong or, on a pass, how it was checked. */
  message?: string;
  mismatches?: Mismatch[];
}

/** Compares every field of `expected` with that of `actual`. */
export function compare(actual: unknown, expected: unknown, options: CompareOptions = {}): CheckResult {
  const { compared, ...result } = compareShaped(actual, expected, options, {});
  // Two empty arrays are alike. A reference without fields is a mistake.
  return compared || Object.keys(expected ?? {}).length || numbersOf(expected)
    ? result
    : { pass: false, message: 'There was nothing to compare.' };
}

const MOST_WATCHED = 200;
let watched: Compared[] | undefined;

/**
 * Also gives the comparisons that `check` made, be it the default one or an experiment's own.
 * @internal
 */
export async function watchingComparisons<Result>(check: () => Promise<Result>): Promise<[Result, Compared[]]> {
  const made: Compared[] = [];
  watched = made;
  try {
    return [await check(), made];
  } finally {
    watched = undefined;
  }
}

/**
 * With `pairs`, the lists of numbers are put there and not compared.
 * @internal
 */
export function compareShaped(
  actual: unknown,
  expected: unknown,
  options: CompareOptions,
  shapes: Shapes,
  pairs?: Compared[],
) {
  checkOptions(options, expected);
  const failures: string[] = [];
  const mismatches: Mismatch[] = [];
  const tolerances = new Set<string>();

  function numbers(path: string, got: unknown, wanted: NonNullable<ReturnType<typeof asFlat>>, tolerance: Tolerance) {
    const name = path || 'The output';
    const flat = numbersOf(got);
    if (!flat) return failures.push(`${name} is ${describeValue(got)}, but the reference has numbers.`);
    if (flat.data.length !== wanted.data.length) {
      return failures.push(`${name} has ${flat.data.length} values, but the reference has ${wanted.data.length}.`);
    }
    if (flat.shape?.length && wanted.shape?.length && String(flat.shape) !== String(wanted.shape)) {
      return failures.push(`${name} has shape [${flat.shape}], but the reference has [${wanted.shape}].`);
    }
    const shape = wanted.shape ?? flat.shape ?? shapes[path] ?? [wanted.data.length];
    // A tolerance for the whole output is meant for its floats. Whole numbers get one only by name.
    const isExact = path && !options.outputs?.[path] && areWhole(flat.data, wanted.data);
    const applied = isExact ? { unordered: tolerance.unordered } : tolerance;
    const compared = { name: path || 'output', actual: flat.data, expected: wanted.data, shape, tolerance: applied };
    if (pairs) return pairs.push(compared);
    const { rule, mismatch, hint } = compareNumbers(compared);
    if (watched && watched.length < MOST_WATCHED * (mismatch ? 2 : 1))
      watched.push({ ...compared, failed: Boolean(mismatch) });
    if (flat.data.length) tolerances.add(rule);
    if (!mismatch) return;
    mismatches.push(mismatch);
    const { differing, total, first } = mismatch;
    const count = total > 1 ? `${differing} of ${total} values of ${mismatch.output} differ. First: ` : '';
    return failures.push(`${count}${first.at} is ${first.actual}, expected ${first.expected}.${hint}`);
  }

  function walk(path: string, got: unknown, wanted: unknown, tolerance: Tolerance): unknown {
    const name = path || 'The output';
    if (wanted === undefined) return;
    if (got === undefined) return failures.push(`${name} is missing.`);
    const flat = numbersOf(wanted);
    if (flat) return numbers(path, got, flat, tolerance);
    if (Array.isArray(wanted)) return list(path, got, wanted, tolerance);
    if (wanted instanceof Map || wanted instanceof Set) {
      return walk(path, got instanceof Map || got instanceof Set ? [...got] : got, [...wanted], tolerance);
    }
    if (wanted instanceof ArrayBuffer)
      return walk(path, got instanceof ArrayBuffer ? new Uint8Array(got) : got, new Uint8Array(wanted), tolerance);
    if (!isRecord(wanted)) {
      tolerances.add('exact');
      return got === wanted || failures.push(`${name} is ${String(got)}, expected ${String(wanted)}.`);
    }
    if (!isRecord(got))
      return failures.push(
        `${name} is ${describeValue(got)}, but the reference has ${Object.keys(wanted).join(', ')}.`,
      );
    for (const [field, value] of Object.entries(wanted)) {
      const own = options.outputs?.[fieldPath(path, field)];
      if (own !== 'ignore') walk(fieldPath(path, field), got[field], value, { ...tolerance, ...own });
    }
  }

  /** A list of structs or rows is compared as one table for each field, so that mismatches are counted together. */
  function list(path: string, got: unknown, wanted: unknown[], tolerance: Tolerance): unknown {
    const name = path || 'The output';
    const width = numbersOf(wanted[0])?.data.length;
    const isTable = (rows: unknown[]) => rows.every((row) => numbersOf(row)?.data.length === width);
    const table = (rows: unknown[]) => ({
      data: rows.flatMap((row) => Array.from(numbersOf(row)?.data ?? [])),
      shape: [rows.length, width ?? 0],
    });
    if (width && isTable(wanted) && numbersOf(got)) return numbers(path, got, table(wanted), tolerance);
    if (!Array.isArray(got)) return failures.push(`${name} is ${describeValue(got)}, but the reference is a list.`);
    if (got.length !== wanted.length)
      return failures.push(`${name} has ${got.length} items, but the reference has ${wanted.length}.`);
    if (width && isTable(wanted) && isTable(got)) return numbers(path, table(got).data, table(wanted), tolerance);

    const ordered = (items: unknown[]) => (tolerance.unordered ? items.toSorted(byContents) : items);
    const [gotItems, wantedItems, inOrder] = [ordered(got), ordered(wanted), { ...tolerance, unordered: false }];
    const isStruct = (item: unknown): item is Record<string, unknown> =>
      isRecord(item) && item.constructor === Object && !asFlat(item);
    if (gotItems.every(isStruct) && wantedItems.every(isStruct)) {
      for (const field of new Set(wantedItems.flatMap(Object.keys))) {
        const own = options.outputs?.[fieldPath(path, field)];
        const column = (items: Record<string, unknown>[]) => items.map((item) => item[field]);
        if (own !== 'ignore')
          walk(fieldPath(path, field), column(gotItems), column(wantedItems), { ...inOrder, ...own });
      }
      return;
    }
    for (let i = 0; i < wanted.length && failures.length < 10; i++)
      walk(fieldPath(path, i), gotItems[i], wantedItems[i], inOrder);
    return;
  }

  walk('', actual, expected, options);
  const pass = failures.length === 0;
  const message = pass ? `Matches the reference: ${[...tolerances].join('; ')}.` : failures.join('\n');
  return { pass, message, mismatches, compared: !pass || tolerances.size > 0 };
}

function numbersOf(value: unknown): ReturnType<typeof asFlat> {
  if (typeof value === 'number') return { data: [value], shape: [] };
  if (Array.isArray(value)) return value.every((item) => typeof item === 'number') ? { data: value } : undefined;
  return asFlat(value);
}

function byContents(a: unknown, b: unknown): number {
  if (typeof a !== 'object' || typeof b !== 'object' || !a || !b)
    return a === b ? 0 : (a as number) < (b as number) ? -1 : 1;
  for (const field of Object.keys(a).sort()) {
    const order = byContents(Reflect.get(a, field), Reflect.get(b, field));
    if (order) return order;
  }
  return 0;
}
