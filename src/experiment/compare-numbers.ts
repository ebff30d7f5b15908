import type { Difference, Mismatch } from '../report/report';
import { coordinatesOf } from '../report/sheet';

export interface Tolerance {
  /** A share of the expected value. */
  relative?: number;
  /** Added to that. By default, a tenth of `relative` times the median size of the non-zero values. */
  absolute?: number;
  /** Sorts both sides first, by rows where they have a shape. */
  unordered?: boolean;
  /** Lets NaN equal NaN. */
  allowNaN?: boolean;
}

const DEFAULT_RELATIVE = 1e-4;

type Values = ArrayLike<number>;

const isIntegerArray = (values: Values) => /Int|Uint/.test(values.constructor.name);
const isWholeList = (values: Values) => Array.isArray(values) && values.every(Number.isInteger);

/** Whether these are counts or ids, by their type or, lacking one, by their values. */
export const areWhole = (actual: Values, expected: Values) =>
  isIntegerArray(actual) || isIntegerArray(expected) || (isWholeList(actual) && isWholeList(expected));

/** The median size of the non-zero values. Unlike a mean, it lets no outlier excuse errors in the rest. */
function typicalSize(values: Values): number {
  const sizes: number[] = [];
  // An odd stride does not lock onto one component of interleaved vectors.
  const stride = values.length > 4096 ? Math.floor(values.length / 4096 / 6) * 6 + 1 : 1;
  for (let i = 0; i < values.length; i += stride)
    if (values[i] && Number.isFinite(values[i])) sizes.push(Math.abs(values[i]));
  return Float64Array.from(sizes).sort()[(sizes.length - 1) >> 1] ?? 0;
}

function sorted(values: Values, shape: readonly number[]): Values {
  const width = shape.length > 1 ? values.length / shape[0] : 1;
  if (width === 1 || !values.length) return Float64Array.from(values).sort();
  const rows = Uint32Array.from({ length: shape[0] }, (_, row) => row).sort((a, b) => {
    for (let k = 0; k < width; k++)
      if (values[a * width + k] !== values[b * width + k]) return values[a * width + k] - values[b * width + k];
    return 0;
  });
  return Float64Array.from(
    { length: values.length },
    (_, i) => values[rows[Math.floor(i / width)] * width + (i % width)],
  );
}

const position = (name: string, index: number, shape: readonly number[]) =>
  shape.length ? `${name}[${coordinatesOf(index, shape).join(', ')}]` : name;

/** Nine digits tell any two f32 values apart. */
const show = (value: number) => String(Number.isInteger(value) ? value : Number(value.toPrecision(9)));

/**
 * Two lists of one length.
 * @internal
 */
export interface Compared {
  name: string;
  actual: Values;
  expected: Values;
  shape: readonly number[];
  tolerance: Tolerance;
  failed?: boolean;
}

/**
 * Both lists in the order in which they are compared. `rule` says which tolerance holds.
 * @internal
 */
export function heldAgainst({ actual, expected, shape, tolerance }: Compared) {
  const isStated = tolerance.relative !== undefined || tolerance.absolute !== undefined;
  const isWhole = areWhole(actual, expected);
  const relative = tolerance.relative ?? (isWhole || isStated ? 0 : DEFAULT_RELATIVE);
  // Results that cancel to nearly nothing keep the rounding error of their typical terms.
  const absolute = tolerance.absolute ?? (isWhole ? 0 : (relative / 10) * typicalSize(expected));
  const short = (value: number) => Number(value.toPrecision(3)).toExponential();
  const terms = [relative && `${short(relative)} × |expected|`, absolute && short(absolute)].filter(Boolean);
  const rule = (terms.length ? `within ${terms.join(' + ')}` : 'exact') + (tolerance.unordered ? ', in any order' : '');

  const [got, wanted] = tolerance.unordered ? [sorted(actual, shape), sorted(expected, shape)] : [actual, expected];
  /** How far a value is beyond what is allowed: above zero only for a mismatch. */
  function excessAt(i: number): number {
    const a = got[i];
    const e = wanted[i];
    if (a === e || (tolerance.allowNaN && Number.isNaN(a) && Number.isNaN(e))) return 0;
    const error = Math.abs(a - e);
    const allowed = absolute + relative * Math.abs(e);
    return error < Infinity ? (error <= allowed ? 0 : error - allowed || Infinity) : Infinity;
  }
  return { got, wanted, rule, isWhole, excessAt };
}

/** @internal */
export function compareNumbers(compared: Compared) {
  const { name, shape, tolerance } = compared;
  const { got, wanted, rule, isWhole, excessAt } = heldAgainst(compared);
  let [differing, first, worst, worstExcess] = [0, -1, -1, -1];
  for (let i = 0; i < wanted.length; i++) {
    if (got[i] === wanted[i]) continue;
    const excess = excessAt(i);
    if (!excess) continue;
    if (differing++ === 0) first = i;
    if (excess > worstExcess) [worst, worstExcess] = [i, excess];
  }
  if (!differing) return { rule };

  const label = tolerance.unordered ? `sorted ${name}` : name;
  const at = (i: number): Difference => ({
    at: position(label, i, shape),
    expected: show(wanted[i]),
    actual: show(got[i]),
  });
  const mismatch: Mismatch = {
    output: name,
    differing,
    total: wanted.length,
    first: at(first),
    worst: at(worst),
    tolerance: rule,
  };
  return { rule, mismatch, hint: hintFor(name, got, wanted, worst, isWhole) };
}

/** For a mismatch that may be no fault of the kernel's. */
function hintFor(name: string, got: Values, wanted: Values, worst: number, isWhole: boolean): string {
  if (Number.isNaN(wanted[worst])) return ' The reference itself has NaN: look at its code, and at the input.';
  let [largest, largestError] = [0, 0];
  for (let i = 0; i < wanted.length; i++) {
    largest = Math.max(largest, Math.abs(wanted[i]));
    largestError = Math.max(largestError, Math.abs(got[i] - wanted[i]));
  }
  if (!(largestError < 1e-5 * largest) || isIntegerArray(got)) return '';
  const setting = isWhole ? 'relative: 1e-5' : `absolute: 1e${Math.ceil(Math.log10(2 * largestError))}`;
  const cause = isWhole ? 'Whole numbers are compared exactly.' : 'All errors are tiny beside the largest value.';
  const tolerance = name === 'output' ? `{ ${setting} }` : `{ outputs: { '${name}': { ${setting} } } }`;
  return ` ${cause} If this is f32 rounding, allow it with check: ${tolerance}.`;
}
