/** C's format strings, for WGSL's values. A conversion applies to each component of a vector or a matrix. */

export type PrintedScalar = 'bool' | 'i32' | 'u32' | 'f32' | 'f16';

/** A scalar has one column of one row, and a vector one column. */
export interface PrintedType {
  scalar: PrintedScalar;
  columns: number;
  rows: number;
}

export interface Conversion {
  /** As written, such as `%.2f`. */
  text: string;
  flags: string;
  width: number;
  precision?: number;
  letter: string;
}

export type Format = (string | Conversion)[];

const LONGEST_FIELD = 99;
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', '"': '"', '\\': '\\' };

/** From the text between the quotes. Gives a message where that is no format. */
export function parseFormat(source: string): Format | string {
  const format: Format = [];
  const tokens = source.matchAll(/%%|%([-+ 0#]*)(\d*)(?:\.(\d*))?(.?)|\\(.)|[^%\\]+/gs);
  for (const [text, flags, width, digits, letter, escaped] of tokens) {
    if (escaped && !ESCAPES[escaped]) return `${text} is not an escape. There are \\n, \\t, \\" and \\\\.`;
    if (letter === undefined) {
      format.push(text === '%%' ? '%' : escaped ? ESCAPES[escaped] : text);
      continue;
    }
    if (!/[diuxXbfegv]/.test(letter)) {
      return `${text} is not a conversion. Use %d, %u, %x or %b for integers, %f, %e or %g for floats, %v for any value, and %% for a percent sign.`;
    }
    const precision = digits === undefined ? undefined : Number(digits);
    if (Math.max(Number(width), precision ?? 0) > LONGEST_FIELD)
      return `${text} asks for more than ${LONGEST_FIELD} places.`;
    format.push({ text, flags, width: Number(width), precision, letter });
  }
  return format;
}

export const conversionsOf = (format: Format) => format.filter((part) => typeof part !== 'string');

export const isForFloats = ({ letter }: Conversion) => 'feg'.includes(letter);

export const suits = (conversion: Conversion, scalar: PrintedScalar) =>
  conversion.letter === 'v' || isForFloats(conversion) === (scalar[0] === 'f');

/** The fewest digits that tell an f32 from its neighbours. */
export function shortestF32(value: number): string {
  if (Object.is(value, -0)) return '-0';
  for (let digits = 1; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

/** C rounds an exact tie to the even digit, where `toFixed` rounds it up. */
const rounded = (size: number, options: Intl.NumberFormatOptions) =>
  size.toLocaleString('en', { useGrouping: false, roundingMode: 'halfEven', ...options });

function fixed(size: number, places: number): string {
  if (size >= 1e21) return `${BigInt(size)}${(0).toFixed(places).slice(1)}`;
  const isTie = (size * 2 ** (places + 1)) % 2 === 1 && places <= 20;
  return isTie ? rounded(size, { minimumFractionDigits: places, maximumFractionDigits: places }) : size.toFixed(places);
}

const exponential = (size: number, places: number) => size.toExponential(places).replace(/e([+-])(\d)$/, 'e$10$2');

function floatDigits(size: number, { letter, precision = 6 }: Conversion): string {
  if (letter === 'f') return fixed(size, precision);
  if (letter === 'e') return exponential(size, precision);
  const places = Math.max(0, precision - 1);
  const exponent = Number(size.toExponential(places).split('e')[1]);
  const digits = exponent < -4 || exponent > places ? exponential(size, places) : fixed(size, places - exponent);
  return digits.replace(/(\.\d*?)0*(e|$)/, '$1$2').replace(/\.(e|$)/, '$1');
}

function convert(conversion: Conversion, scalar: PrintedScalar, component: number): string {
  const { flags, width, precision, letter } = conversion;
  const radix = { x: 16, X: 16, b: 2, u: 10 }[letter];
  const value = radix ? component >>> 0 : component;
  const size = Math.abs(value);
  let prefix = value < 0 || Object.is(value, -0) ? '-' : flags.includes('+') ? '+' : flags.includes(' ') ? ' ' : '';
  let digits: string;
  if (!Number.isFinite(value)) digits = Number.isNaN(value) ? 'nan' : 'inf';
  else if (scalar[0] === 'f' && letter === 'v' && precision === undefined) digits = shortestF32(size);
  else if (scalar[0] === 'f') digits = floatDigits(size, conversion);
  else if (scalar === 'bool' && letter === 'v') digits = String(Boolean(value));
  else digits = size.toString(radix).padStart(precision ?? 0, '0');
  if (flags.includes('#') && radix && radix !== 10) prefix += `0${letter}`;
  if (letter === 'X') digits = digits.toUpperCase();
  if (flags.includes('-')) return (prefix + digits).padEnd(width);
  if (flags.includes('0') && Number.isFinite(value)) return prefix + digits.padStart(width - prefix.length, '0');
  return (prefix + digits).padStart(width);
}

/** `numbers` are the components of all values in order: a bool as 0 or 1, and a matrix by columns. */
export function printText({ format, values }: { format: Format; values: PrintedType[] }, numbers: ArrayLike<number>) {
  let [value, component] = [0, 0];
  const list = (length: number, item: () => string) =>
    length > 1 ? `(${Array.from({ length }, item).join(', ')})` : item();
  const parts = format.map((part) => {
    if (typeof part === 'string') return part;
    const { scalar, columns, rows } = values[value++];
    return list(columns, () => list(rows, () => convert(part, scalar, numbers[component++])));
  });
  return parts.join('').replace(/\n$/, '');
}
