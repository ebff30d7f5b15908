/**
 * A checked expression, written twice with every conversion spelled out: as JavaScript that does the GPU's arithmetic,
 * and as the JavaScript that TypeGPU turns into WGSL. On the CPU a vector is an array.
 */
import type { Layout, ScalarLayout } from '../../../wgsl/layout';
import { evaluate } from './cpu';
import type { Variable } from './scope';
import { BITS, BOOL, F32, fits, I32, isFloat, isInteger, isVector, refuse, sameType, U32, vectorOf } from './types';

export interface Code {
  cpu: string;
  gpu: string;
}

/** Something that is stored: a variable, or a part of one. */
export interface Reference {
  root: Variable;
  /** The members on the way from the root, with '' for an index. */
  path: string[];
  /** What the CPU assigns to. */
  target: string;
  /** For a vector in a typed array, `target` is the array and this is where the vector starts. */
  offset?: string;
  /** For an atomic, its pointer on the GPU. */
  address?: string;
}

export interface Value extends Code {
  type: Layout;
  constant?: number | boolean;
  /** A constant that takes the type of what it meets. `float` was written with a point, and stays a float. */
  loose?: 'whole' | 'float';
  /** A float that has been rounded, so that it can stand for an integer. */
  rounded?: boolean;
  /** The integers that this is the quotient of, or 'stored' once they are gone. */
  quotient?: [Value, Value] | 'stored';
  /** Of an object or array literal. */
  parts?: Record<string, Value>;
  reference?: Reference;
}

/** Fills a template once for each side. */
export function both(strings: TemplateStringsArray, ...parts: (Code | string)[]): Code {
  const side = (key: keyof Code) =>
    String.raw({ raw: strings }, ...parts.map((part) => (typeof part === 'string' ? part : part[key])));
  return { cpu: side('cpu'), gpu: side('gpu') };
}

export const joined = (codes: Code[], separator: string): Code => ({
  cpu: codes.map(({ cpu }) => cpu).join(separator),
  gpu: codes.map(({ gpu }) => gpu).join(separator),
});

const typeKey = (type: Layout) => (type === BITS ? 'u32' : type.name);

/** A WGSL constructor or conversion. */
export const make = (type: Layout, ...args: string[]) => `$make('${typeKey(type)}', ${args})`;

/** A WGSL builtin function. */
export const builtin = (name: string, type: Layout, ...args: string[]) =>
  `$builtin('${typeKey(type)}', '${name}', ${args})`;

/** Brings the result of JavaScript's arithmetic into a type's range. */
export const narrowed = ({ scalar }: ScalarLayout, code: string) =>
  scalar === 'f32' ? `Math.fround(${code})` : `((${code}) ${scalar === 'i32' ? '|' : '>>>'} 0)`;

export function literal(type: ScalarLayout, constant: number | boolean): Value {
  if (!Number.isFinite(Number(constant)))
    refuse(`This is ${constant} as an f32, and WGSL has no such constant. The largest f32 is about 3.4e38.`);
  return { type, constant, cpu: `(${constant})`, gpu: `$literal('${typeKey(type)}', '${constant}')` };
}

/** Its code is that of its type by default. Until it is used it keeps all of JavaScript's precision. */
export function looseNumber(constant: number, float = false): Value {
  const type = float ? F32 : ([I32, U32].find((integer) => fits(constant, integer)) ?? F32);
  const loose = float || !Number.isInteger(constant) ? 'float' : 'whole';
  return { ...literal(type, type === F32 ? Math.fround(constant) : constant), constant, loose };
}

/** Works out a single number now, if it comes from constants. WGSL's rules for constants are not those of its code. */
export function folded(value: Value, operands: Value[]): Value {
  if (value.type.kind !== 'scalar' || operands.some(({ constant }) => constant === undefined)) return value;
  const { rounded, quotient } = value;
  return { ...literal(value.type, evaluate(value.cpu) as number), rounded, quotient };
}

/** Applies `cpu` to each component of vectors of one type, or once to single numbers. */
export function eachComponent(type: Layout, args: Value[], cpu: (...components: string[]) => string): string {
  if (!isVector(type)) return cpu(...args.map((arg) => arg.cpu));
  const names = args.map((_, index) => `v${index}`);
  const components = Array.from({ length: type.count }, (_, k) =>
    cpu(...args.map((arg, index) => (isVector(arg.type) ? `v${index}[${k}]` : names[index]))),
  );
  return `((${names}) => [${components}])(${args.map((arg) => arg.cpu)})`;
}

/** A copy on the CPU, with floats rounded, as they may come from outside. */
export function copied(type: Layout, code: string): string {
  if (type.kind === 'scalar') return isFloat(type) ? narrowed(F32, code) : code;
  if (type.kind === 'struct')
    return `((s) => ({${type.members.map(({ name, layout }) => `${name}: ${copied(layout, `s.${name}`)}`)}}))(${code})`;
  if (!isVector(type)) return `Array.from(${code}, (e) => ${copied(type.element, 'e')})`;
  return eachComponent(type, [{ type, cpu: code, gpu: '' }], (component) => copied(type.element, component));
}

/** The value on its own, to be kept: nothing else refers to it. */
export function owned({ reference, ...value }: Value): Value {
  if (!reference || value.type.kind === 'scalar') return value;
  return { type: value.type, cpu: copied(value.type, value.cpu), gpu: make(value.type, value.gpu) };
}

export const MIXED =
  'This mixes i32 and u32 where the sign matters. Convert one of them, or the result, with i32(...) or u32(...).';

/** What `f32(x)`, `i32(x)` and `u32(x)` do, to a number or to each component of a vector. */
export function cast(value: Value, scalar: ScalarLayout): Value {
  if (value.loose) {
    const constant = value.constant as number;
    if (isFloat(scalar)) return literal(F32, Math.fround(constant));
    if (value.loose === 'whole' && isInteger(value.type))
      return literal(scalar, evaluate(narrowed(scalar, `${constant}`)) as number);
  }
  const from = (isVector(value.type) ? value.type.element : value.type) as ScalarLayout;
  const type = isVector(value.type) ? vectorOf(value.type.count, scalar) : scalar;
  if (from.name === scalar.name) return value;
  if (from === BITS && isFloat(scalar)) refuse(MIXED);
  const cpu = eachComponent(type, [value], (x) =>
    isFloat(from) ? `$.${scalar.scalar}Of(${x})` : narrowed(scalar, from === BOOL ? `+${x}` : x),
  );
  return folded({ type, cpu, gpu: make(type, value.gpu), rounded: isFloat(scalar) }, [value]);
}

/** Builds a struct or an array from its parts, in order. */
export function aggregate(type: Layout, parts: Record<string, Value>): Value {
  const slots =
    type.kind === 'struct'
      ? type.members
      : Object.keys(parts).map((name) => ({ name, layout: (type as { element: Layout }).element }));
  const values = slots.map(({ name, layout }) => owned(converted(parts[name], layout)));
  const cpu =
    type.kind === 'struct'
      ? `({${slots.map(({ name }, index) => `${name}: ${values[index].cpu}`)}})`
      : `[${values.map((value) => value.cpu)}]`;
  return { type, parts, cpu, gpu: make(type, ...values.map((value) => value.gpu)) };
}

function hasPartsOf({ parts, type: from }: Value, type: Layout): boolean {
  if (from.kind === 'array' && type.kind === 'array') return Boolean(parts) && from.count === type.count;
  if (!parts || from.kind !== 'struct' || type.kind !== 'struct') return false;
  return from.members.length === type.members.length && type.members.every(({ name }) => Object.hasOwn(parts, name));
}

/** Converts where nothing is lost that JavaScript would keep, and refuses otherwise. */
export function converted(value: Value, type: Layout): Value {
  const from = value.type;
  if (type.kind === 'scalar' && isFloat(type) && (isInteger(from) || isFloat(from))) return cast(value, type);
  if (type.kind === 'scalar' && isInteger(type)) {
    if (value.loose && !fits(value.constant as number, type) && !(type === BITS && isInteger(from)))
      refuse(`${value.constant} is no ${typeKey(type)}. Write ${typeKey(type)}(...) to convert it.`);
    if (value.loose || value.rounded || from === BITS || (type === BITS && isInteger(from)))
      return cast(value.loose ? looseNumber(value.constant as number) : value, type);
  }
  if (sameType(from, type)) return value;
  if (hasPartsOf(value, type)) return aggregate(type, value.parts ?? {});
  const conversion =
    type.kind === from.kind && /^([fiu]32|vec)/.test(type.name) ? ` Write ${type.name}(...) to convert it.` : '';
  const division = value.quotient ? ' As in JavaScript, / gives a fraction: Math.floor(a / b) divides integers.' : '';
  const members = type.kind === 'struct' ? ` Its members are ${type.members.map(({ name }) => name).join(', ')}.` : '';
  return refuse(`This is ${from.name}, where ${type.name} is needed.${division || conversion || members}`);
}
