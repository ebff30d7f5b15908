/** Conversions between scalar types: those that WGSL makes unasked, and those that are written out. */
import { CompileError } from '../../wgsl/errors';
import { NUMBERS } from '../runtime/numbers';
import type { Body, Template } from './body';
import { type Atom, isConstant, makeValue, type Value } from './operands';
import { commonScalar, concrete, convertsTo, isAbstract, isFloat, type Scalar, type Type, withScalar } from './types';

/** Brings any JavaScript number into the range and precision of a scalar type. */
export const NARROW: Record<Scalar, Template> = {
  bool: (x) => `!!(${x})`,
  i32: (x) => `(${x}) | 0`,
  u32: (x) => `(${x}) >>> 0`,
  f32: (x) => `fround(${x})`,
  f16: (x) => `half(${x})`,
  'abstract-int': (x) => x,
  'abstract-float': (x) => x,
};

const RANGES = { i32: [-(2 ** 31), 2 ** 31 - 1], u32: [0, 2 ** 32 - 1] };

/** A float saturates at the largest integer that its own type can hold. */
const F32_RANGES = { i32: [-(2 ** 31), 2 ** 31 - 128], u32: [0, 2 ** 32 - 256] };

/** An abstract number as another type. */
export function materialize(atom: Atom, to: Scalar): Atom {
  const number = Number(atom);
  const result = to === 'f32' ? Math.fround(number) : to === 'f16' ? NUMBERS.half(number) : number;
  const fits = to === 'i32' || to === 'u32' ? NUMBERS.clamp(number, RANGES[to][0], RANGES[to][1]) === number : true;
  if (fits && Number.isFinite(result)) return result;
  throw new CompileError(`${atom} does not fit in ${to}.`);
}

function castAtom(body: Body, atom: Atom, from: Scalar, to: Scalar): Atom {
  if (isAbstract(from) && convertsTo(from, to)) return materialize(atom, to);
  if (isFloat(from) && (to === 'i32' || to === 'u32')) {
    const range = (from === 'f32' ? F32_RANGES : RANGES)[to];
    return body.apply((x) => NARROW[to](`clamp(${x}, ${range})`), atom);
  }
  return body.apply((x) => NARROW[to](from === 'bool' ? `${x} ? 1 : 0` : x), atom);
}

/** As `f32(x)` and `vec3u(v)` do. */
export function cast(body: Body, value: Value, to: Scalar): Value {
  const from = value.type.scalar;
  if (!from || from === to) return value;
  return makeValue(
    withScalar(value.type, to),
    value.atoms.map((atom) => castAtom(body, atom, from, to)),
  );
}

export const mismatch = (wanted: string, got: string) => new CompileError(`This needs ${wanted}, but got ${got}.`);

/** Converted tables are kept, so that each lies in memory once however often it is indexed. */
const converted = new WeakMap<Atom[], Value>();

/** To a type that it has, or that its abstract numbers convert to. */
export function convert(value: Value, type: Type): Value {
  if (value.type.name === type.name) return value;
  const [from, to] = [value.type.scalar, type.scalar];
  if (!from || !to || !convertsTo(from, to) || withScalar(value.type, to).name !== type.name)
    throw mismatch(type.name, value.type.name);
  const known = converted.get(value.atoms);
  if (known?.type.name === type.name) return known;
  const result = makeValue(
    type,
    value.atoms.map((atom) => materialize(atom, to)),
  );
  converted.set(value.atoms, result);
  return result;
}

export const toScalar = (value: Value, scalar: Scalar) => convert(value, withScalar(value.type, scalar));

export const concretize = (value: Value) => (value.type.scalar ? toScalar(value, concrete(value.type.scalar)) : value);

/** Gives values one scalar type. That stays abstract only if they and the `others` are all constants. */
export function unify(values: Value[], others: Value[] = []): { scalar: Scalar; values: Value[] } {
  const common = commonScalar(values.map((value) => value.type));
  const scalar = [...values, ...others].every(isConstant) ? common : concrete(common);
  return { scalar, values: values.map((value) => toScalar(value, scalar)) };
}
