/** What the tables of builtin functions share. */
import { CompileError } from '../../../wgsl/errors';
import type { Body } from '../body';
import { plain } from '../constructors';
import { toScalar, unify } from '../conversions';
import { describe, isConstant, type Operand, type Value } from '../operands';
import { concrete, isFloat, isInteger, type Scalar, type Type } from '../types';
import type { Span } from '../unit';

export interface Call {
  body: Body;
  span: Span;
  name: string;
  /** Loaded. */
  args: Operand[];
  template?: Type;
}

/** How many arguments it takes, and how it is compiled. */
export type Builtin = [number | number[], (call: Call) => Operand | null];

export type Builtins = Record<string, Builtin>;

export const refuse = ({ name, args }: Call) =>
  new CompileError(`${name} cannot take (${args.map(describe).join(', ')}).`);

/** Whether they are scalars or vectors of one type. */
export const areAlike = (values: Value[]) =>
  values.every(({ type }) => type.kind !== 'matrix' && type.name === values[0].type.name);

export type Family = 'float' | 'number' | 'integer' | 'any';

/** The first `count` arguments, with one scalar type of the family. Integers are made concrete. */
export function operands(call: Call, family: Family, count = call.args.length): { scalar: Scalar; values: Value[] } {
  const all = call.args.map(plain);
  const given = all.slice(0, count);
  let { scalar } = unify(given);
  if (family === 'float' && given.every(({ type }) => type.scalar?.startsWith('abstract'))) scalar = 'abstract-float';
  if (family === 'integer' || !all.every(isConstant)) scalar = concrete(scalar);
  const fits = { float: isFloat(scalar), integer: isInteger(scalar), number: scalar !== 'bool', any: true };
  if (!fits[family] || given.some(({ type }) => type.hasArray)) throw refuse(call);
  return { scalar, values: given.map((value) => toScalar(value, scalar)) };
}
