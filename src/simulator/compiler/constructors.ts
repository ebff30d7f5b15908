/** Value constructors, such as `vec3f(1, v.xy)`, `array(1, 2)` and `Particle()`. */
import { CompileError } from '../../wgsl/errors';
import { UnsupportedError } from '../errors';
import type { Body } from './body';
import { cast, concretize, convert, mismatch, toScalar, unify } from './conversions';
import { coerce, isCopyable, partAt, store } from './memory';
import { describe, isConstant, makeValue, type Operand, type Value } from './operands';
import {
  arrayType,
  commonScalar,
  concrete,
  leavesOf,
  matrixType,
  partsOf,
  type Scalar,
  type Type,
  vectorType,
  withScalar,
} from './types';
import type { Span } from './unit';

const MOST_ZEROS = 2 ** 20;

export function zero(type: Type): Value {
  if (!isCopyable(type)) throw new CompileError(`${type.name} can exist only in storage or workgroup memory.`);
  if (type.width > MOST_ZEROS) throw new UnsupportedError(`a value as large as ${type.name}`);
  const zeros = leavesOf(type).map(({ scalar }) => (scalar === 'bool' ? false : scalar === 'abstract-int' ? 0n : 0));
  return makeValue(type, zeros);
}

/** A loaded operand that must be a scalar, a vector, a matrix or a struct of them. */
export function plain(operand: Operand): Value {
  if (operand.form === 'value') return operand;
  throw mismatch('a plain value', describe(operand));
}

const refuse = (type: Type, args: Operand[]) =>
  new CompileError(`${type.name} cannot be made from (${args.map(describe).join(', ')}).`);

function composite(body: Body, span: Span, type: Type, args: Operand[]): Operand {
  const parts = partsOf(type);
  if (parts.length !== args.length) throw refuse(type, args);
  const values = args.map((arg, i) => coerce(arg, parts[i].type));
  if (!type.hasArray || values.every(isConstant))
    return makeValue(
      type,
      values.flatMap((value) => plain(value).atoms),
    );
  const slot = body.unit.slot('reference', type);
  for (const [i, part] of parts.entries()) store(body, span, partAt(slot, part.type, part.offset), values[i]);
  return { ...slot, form: 'stored' };
}

export function construct(body: Body, span: Span, type: Type, args: Operand[]): Operand {
  if (!args.length) return zero(type);
  if (type.kind === 'array' || type.kind === 'struct') return composite(body, span, type, args);
  const values = args.map(plain);
  const scalar = type.scalar as Scalar;
  const [first] = values;
  if (values.length === 1 && withScalar(first.type, scalar).name === type.name) return cast(body, first, scalar);
  const atoms = values.flatMap((value) => toScalar(value, scalar).atoms);
  if (type.kind === 'vector' && atoms.length === 1) return makeValue(type, Array(type.width).fill(atoms[0]));
  if (atoms.length !== type.width) throw refuse(type, args);
  return makeValue(type, atoms);
}

/** The type that `vec3(...)`, `mat2x2(...)` or `array(...)` makes. Undefined for any other name. */
export function inferredType(name: string, args: Operand[]): Type | undefined {
  if (name === 'array' && args[0]?.type) {
    const types = args.flatMap((arg) => arg.type ?? []);
    if (!types[0].scalar) return arrayType(types[0], args.length);
    const scalar = commonScalar(types);
    return arrayType(withScalar(types[0], args.every(isConstant) ? scalar : concrete(scalar)), args.length);
  }
  const [, count, columns, rows] = /^(?:vec([234])|mat([234])x([234]))$/.exec(name) ?? [];
  if (!count && !columns) return undefined;
  const scalar = args.length ? unify(args.map(plain)).scalar : 'abstract-int';
  if (count) return vectorType(Number(count), scalar);
  return matrixType(Number(columns), Number(rows), scalar === 'abstract-int' ? 'abstract-float' : scalar);
}

/** A loaded initializer as its declaration has it: of the stated type, or else without abstract numbers. */
export function initial(operand: Operand, type: Type | undefined): Operand {
  if (operand.form !== 'value') return type && operand.form === 'stored' ? coerce(operand, type) : operand;
  return type ? convert(operand, type) : concretize(operand);
}
