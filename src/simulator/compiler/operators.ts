/** Arithmetic, comparisons and bit operations on scalars, vectors and matrices. */
import { CompileError } from '../../wgsl/errors';
import type { Body, Template } from './body';
import { NARROW, toScalar, unify } from './conversions';
import { type Atom, isConstant, makeValue, type Value } from './operands';
import { isFloat, isInteger, matrixType, partsOf, type Scalar, vectorType, withScalar } from './types';

const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);

/** Undefined where the operator does not take this type. */
export function scalarOperator(operator: string, scalar: Scalar): Template | undefined {
  if (operator === '==' || operator === '!=') return (a, b) => `${a} ${operator}= ${b}`;
  const isBitwise = '&|^'.includes(operator);
  if (scalar === 'bool') return isBitwise && operator !== '^' ? (a, b) => `${a} ${operator.repeat(2)} ${b}` : undefined;
  if (COMPARISONS.has(operator)) return (a, b) => `${a} ${operator} ${b}`;
  const narrow = NARROW[scalar];
  const isShift = operator === '<<' || operator === '>>';
  if (isFloat(scalar)) {
    if (isBitwise || isShift) return undefined;
    if (operator === '%') return (a, b) => narrow(`${a} - ${narrow(`${b} * Math.trunc(${narrow(`${a} / ${b}`)})`)}`);
  } else if (scalar === 'abstract-int') {
    if (isShift) return (a, b) => `${a} ${operator} BigInt(${b})`;
  } else {
    if (operator === '*') return (a, b) => narrow(`imul(${a}, ${b})`);
    if (operator === '/') return (a, b) => `${b} === 0 ? ${a} : ${narrow(`${a} / ${b}`)}`;
    if (operator === '%') return (a, b) => `${b} === 0 ? 0 : ${narrow(`${a} % ${b}`)}`;
    if (operator === '>>' && scalar === 'u32') return (a, b) => `${a} >>> ${b}`;
  }
  return (a, b) => narrow(`${a} ${operator} ${b}`);
}

/** Applies a template to each component. A scalar among vectors is repeated. */
export function componentwise(body: Body, template: Template, values: Value[], result: Scalar): Value {
  const { type } = values.reduce((widest, value) => (value.type.width > widest.type.width ? value : widest));
  const fits = ({ type: other }: Value) => other.kind === 'scalar' || withScalar(other, result).name === shape.name;
  const shape = withScalar(type, result);
  if (type.hasArray || !type.scalar || !values.every(fits))
    throw new CompileError(`These types do not go together: ${values.map((value) => value.type.name).join(', ')}.`);
  const component = (i: number) => body.apply(template, ...values.map(({ atoms }) => atoms[i % atoms.length]));
  return makeValue(
    shape,
    Array.from({ length: type.width }, (_, i) => component(i)),
  );
}

export const partsOfValue = ({ type, atoms }: Value) =>
  partsOf(type).map((part) => makeValue(part.type, atoms.slice(part.first, part.first + part.type.width)));

export const sum = (body: Body, values: Value[]) => values.reduce((total, value) => binary(body, '+', total, value));

export const dot = (body: Body, a: Value, b: Value) => {
  const products = binary(body, '*', a, b);
  return products.type.kind === 'scalar' ? products : sum(body, partsOfValue(products));
};

/** Undefined where the shapes do not fit. */
function matrixProduct(body: Body, left: Value, right: Value, scalar: Scalar): Value | undefined {
  const [lefts, rights] = [left, right].map(partsOfValue);
  const atomsOf = (values: Value[]): Atom[] => values.flatMap((value) => value.atoms);
  if (lefts.length !== (right.type.kind === 'matrix' ? rights[0].type.width : rights.length)) return undefined;
  if (left.type.kind === 'vector')
    return makeValue(vectorType(rights.length, scalar), atomsOf(rights.map((column) => dot(body, left, column))));
  if (right.type.kind === 'vector') {
    const scaled = lefts.map((column, i) => binary(body, '*', column, rights[i]));
    return sum(body, scaled);
  }
  const columns = rights.map((column) => binary(body, '*', left, column));
  return makeValue(matrixType(columns.length, columns[0].type.width, scalar), atomsOf(columns));
}

/** All but `&&` and `||`. */
export function binary(body: Body, operator: string, a: Value, b: Value): Value {
  const refuse = () => new CompileError(`There is no operator ${a.type.name} ${operator} ${b.type.name}.`);
  const isShift = operator === '<<' || operator === '>>';
  const { scalar, values } = isShift ? unify([a], [b]) : unify([a, b]);
  const [left, right = toScalar(b, 'u32')] = values;
  const template = scalarOperator(operator, scalar);
  const kinds = [left.type.kind, right.type.kind];
  const isArithmetic = '+-*/%'.includes(operator);
  if (!template || (!isArithmetic && kinds[0] !== kinds[1])) throw refuse();
  if (isInteger(scalar) && isConstant(right)) {
    if ('/%'.includes(operator) && right.atoms.some((atom) => !atom)) throw new CompileError('This divides by zero.');
    if (isShift && scalar !== 'abstract-int' && right.atoms.some((atom) => Number(atom) > 31))
      throw new CompileError(`${scalar} cannot be shifted by more than 31 bits.`);
  }
  if (kinds.includes('matrix')) {
    if (operator === '*' && !kinds.includes('scalar')) {
      const product = matrixProduct(body, left, right, scalar);
      if (product) return product;
      throw refuse();
    }
    if (operator !== '*' && !('+-'.includes(operator) && kinds[0] === kinds[1])) throw refuse();
  }
  return componentwise(body, template, [left, right], COMPARISONS.has(operator) ? 'bool' : scalar);
}

export function unary(body: Body, operator: '-' | '!' | '~', value: Value): Value {
  const { scalar, name, kind } = value.type;
  const takes = { '-': scalar !== 'bool' && scalar !== 'u32', '!': scalar === 'bool', '~': isInteger(scalar) };
  if (!scalar || !takes[operator] || kind === 'matrix')
    throw new CompileError(`There is no operator ${operator}${name}.`);
  // Tables hold thousands of negative literals, which need no evaluation.
  if (operator === '-' && scalar === 'abstract-int' && kind === 'scalar')
    return makeValue(value.type, [-value.atoms[0]]);
  const narrow = isInteger(scalar) ? NARROW[scalar] : (x: string) => x;
  return componentwise(body, (x) => narrow(`${operator}${x}`), [value], scalar);
}
