/** JavaScript's operators on 32-bit numbers. Integers wrap, and everything else means what it does in JavaScript. */
import type { Layout, ScalarLayout } from '../../../wgsl/layout';
import { evaluate } from './cpu';
import {
  BITS,
  BOOL,
  F32,
  fits,
  I32,
  isFloat,
  isInteger,
  isNumber,
  isVector,
  refuse,
  scalarOf,
  U32,
  vectorOf,
} from './types';
import {
  both,
  builtin,
  cast,
  converted,
  eachComponent,
  folded,
  literal,
  looseNumber,
  MIXED,
  make,
  narrowed,
  type Value,
} from './value';

/** The type in which numbers, or vectors' components, meet. */
export function commonScalar(values: Value[]): ScalarLayout {
  const other = values.find(({ type }) => !isNumber(scalarOf(type)));
  if (other) refuse(`This needs a number, but got ${other.type.name}.`);
  if (values.some(({ type, loose }) => loose !== 'whole' && isFloat(scalarOf(type)))) return F32;
  const typed = values.filter(({ loose }) => !loose).map(({ type }) => scalarOf(type));
  const constants = values.filter(({ loose }) => loose);
  const holdsAll = (type: ScalarLayout) => constants.every(({ constant }) => fits(constant as number, type));
  if (!typed.length) return [I32, U32].find(holdsAll) ?? F32;
  const huge = constants.find(({ type }) => isFloat(type));
  if (huge) refuse(`${huge.constant} does not fit 32 bits. Convert the other number with f32(...) to work in floats.`);
  return typed.every(({ name }) => name === typed[0].name) && holdsAll(typed[0]) ? typed[0] : BITS;
}

export const withSign = (type: ScalarLayout) => (type === BITS ? refuse(MIXED) : type);

/** Brings numbers and vectors to one type. A single number among vectors is repeated, though only on the GPU. */
export function unified(values: Value[], scalar: ScalarLayout): { type: Layout; args: Value[] } {
  const vector = values.map(({ type }) => type).find(isVector);
  if (!vector) return { type: scalar, args: values.map((value) => converted(value, scalar)) };
  const type = vectorOf(vector.count, withSign(scalar));
  const args = values.map((value) => {
    if (isVector(value.type)) return converted(isFloat(scalar) ? cast(value, F32) : value, type);
    const single = converted(value, scalar);
    return { ...single, gpu: make(type, single.gpu) };
  });
  return { type, args };
}

/** `at` is the file and the line, as arguments for the CPU's checks. */
export function arithmetic(operator: string, left: Value, right: Value, at: string): Value {
  const operands = [left, right];
  const integers = operands.every(({ type }) => isInteger(type));
  const scalar =
    operator === '/' && operands.every(({ type }) => isNumber(scalarOf(type))) ? F32 : commonScalar(operands);
  if (operator === '%') withSign(scalar);
  const { type, args } = unified(operands, scalar);
  const cpu = eachComponent(type, args, (a, b) => {
    // A product of 32-bit integers passes 2^53, where JavaScript's own drops the low bits.
    if (operator === '*' && !isFloat(scalar)) return narrowed(scalar, `Math.imul(${a}, ${b})`);
    return narrowed(scalar, `${a} ${operator} ${operator === '%' && !isFloat(scalar) ? `$.divisor(${b}, ${at})` : b}`);
  });
  const gpu = `(${args[0].gpu} ${operator} ${args[1].gpu})`;
  const quotient = operator === '/' && integers ? ([left, right] as [Value, Value]) : undefined;
  const rounded = operator !== '/' && operands.every((value) => value.rounded || isInteger(value.type));
  return folded({ type, cpu, gpu, quotient, rounded: rounded && isFloat(type) }, args);
}

export type Rounding = 'floor' | 'ceil' | 'trunc' | 'round';

/** Rounds a quotient of integers exactly, which a GPU's floats would not: they may put 6 / 3 just under 2. */
export function roundedQuotient(rounding: Rounding, { quotient }: Value, at: string): Value {
  if (!Array.isArray(quotient))
    return refuse(
      'This quotient of integers was stored as an f32, so rounding it is not exact. Round it where it is divided: Math.floor(a / b).',
    );
  const scalar = withSign(commonScalar(quotient));
  const [a, b] = quotient.map((value) => converted(value, scalar));
  const cpu = narrowed(scalar, `Math.${rounding}(${a.cpu} / $.divisor(${b.cpu}, ${at}))`);
  const plain = rounding === 'trunc' || (rounding === 'floor' && scalar.name === 'u32');
  const gpu = plain
    ? builtin('/', scalar, a.gpu, b.gpu)
    : `$helper.${rounding}_quotient_${scalar.name}(${a.gpu}, ${b.gpu})`;
  return folded({ type: scalar, cpu, gpu }, [a, b]);
}

/** What `i32(x)`, `u32(x)` and `x | 0` do. */
export const truncated = (value: Value, scalar: ScalarLayout, at: string) =>
  cast(value.quotient ? roundedQuotient('trunc', value, at) : value, scalar);

/** As in JavaScript, an operator on bits drops a fraction. */
export function bitsOf(value: Value, at: string, scalar = I32): Value {
  if (!isNumber(value.type)) refuse(`This needs an integer, but got ${value.type.name}.`);
  if (value.loose) return isInteger(value.type) ? value : looseNumber((value.constant as number) | 0);
  if (value.quotient) return roundedQuotient('trunc', value, at);
  return isFloat(value.type) ? cast(value, scalar) : value;
}

function shift(operator: string, left: Value, right: Value, at: string): Value {
  const bits = bitsOf(left, at, operator === '>>>' ? U32 : I32);
  if (operator === '>>' && bits.type.name !== 'i32')
    refuse("JavaScript's >> takes the top bit of a u32 for a sign. Write >>> for a u32, or convert it with i32(...).");
  const type = operator === '>>>' ? U32 : (bits.type as ScalarLayout);
  const value = cast(bits, type);
  let count = cast(bitsOf(right, at), U32);
  // Both sides use the low five bits of the count, but WGSL refuses a constant that has more.
  if (count.constant !== undefined) count = literal(U32, Number(count.constant) & 31);
  if (count.constant === 0) return value;
  const code = both`(${value} ${operator} ${count})`;
  return folded({ type, cpu: narrowed(type, code.cpu), gpu: code.gpu }, [value, count]);
}

function bitwise(operator: string, left: Value, right: Value, at: string): Value {
  const operands = [bitsOf(left, at), bitsOf(right, at)];
  if (operator === '|' && right.loose && right.constant === 0) return cast(operands[0], I32);
  const typed = operands.filter(({ loose }) => !loose);
  // A mask says nothing of the sign, unless it takes the top bit away.
  const masked =
    operator === '&' &&
    operands.some(({ loose, constant }) => loose && Number(constant) >= 0 && Number(constant) < 2 ** 31);
  const common = commonScalar(typed);
  const type = common === BITS && masked ? I32 : common;
  const [a, b] = operands.map((value) => cast(value, type));
  const code = both`(${a} ${operator} ${b})`;
  return folded({ type, cpu: narrowed(type, code.cpu), gpu: code.gpu }, [a, b]);
}

function comparison(written: string, left: Value, right: Value): Value {
  const operator = /^[=!]=$/.test(written) ? `${written}=` : written;
  const operands = [left, right];
  const equality = operator.length === 3;
  if (equality && left.type === BOOL && right.type === BOOL)
    return folded({ type: BOOL, ...both`(${left} ${operator} ${right})` }, operands);
  const scalar = commonScalar(operands);
  if (scalar === BITS && !operands.some(({ type }) => type === BITS)) {
    // An i32 and a u32 are compared as the numbers that they are.
    const [signed, unsigned] = left.type.name === 'i32' ? operands : [right, left];
    const order = `$helper.compare_i32_u32(${signed.gpu}, ${unsigned.gpu})`;
    const zero = literal(I32, 0).gpu;
    const gpu = left.type.name === 'i32' ? `(${order} ${operator} ${zero})` : `(${zero} ${operator} ${order})`;
    return folded({ type: BOOL, cpu: `(${left.cpu} ${operator} ${right.cpu})`, gpu }, operands);
  }
  const [a, b] = operands.map((value) => converted(value, equality ? scalar : withSign(scalar)));
  return folded({ type: BOOL, ...both`(${a} ${operator} ${b})` }, [a, b]);
}

export function power(base: Value, exponent: Value): Value {
  const scalar = commonScalar([base, exponent]);
  const type = exponent.loose && Number(exponent.constant) < 0 ? F32 : withSign(scalar);
  if (!isFloat(type) && !exponent.loose && exponent.type.name !== 'u32')
    refuse(
      'A power of integers may be a fraction. Write 1 << k for a power of two, or convert the base with f32(...).',
    );
  const [a, b] = [converted(base, type), converted(exponent, isFloat(type) ? F32 : U32)];
  const cpu = narrowed(type, `${isFloat(type) ? 'Math.pow' : '$.power'}(${a.cpu}, ${b.cpu})`);
  const gpu =
    b.constant === 2 ? `$helper.square_${type.name}(${a.gpu})` : `$helper.pow_${type.name}(${a.gpu}, ${b.gpu})`;
  return folded({ type, cpu, gpu }, [a, b]);
}

export const VECTOR_METHODS: Record<string, string> = { add: '+', sub: '-', mul: '*', div: '/' };

export function binary(operator: string, left: Value, right: Value, at: string): Value {
  if (isVector(left.type) || isVector(right.type)) {
    const method = Object.keys(VECTOR_METHODS).find((name) => VECTOR_METHODS[name] === operator);
    refuse(
      `JavaScript has no ${operator} for vectors. ${method ? `Write a.${method}(b).` : 'Use it on their components.'}`,
    );
  }
  if (left.loose && right.loose) {
    const result = evaluate(`(${left.constant}) ${operator} (${right.constant})`) as number | boolean;
    if (typeof result === 'boolean') return literal(BOOL, result);
    return looseNumber(result, !/[<>&|^]/.test(operator) && (left.loose === 'float' || right.loose === 'float'));
  }
  if (/^[-+*/%]$/.test(operator)) return arithmetic(operator, left, right, at);
  if (/^(<<|>>>?)$/.test(operator)) return shift(operator, left, right, at);
  if (/^[&|^]$/.test(operator)) return bitwise(operator, left, right, at);
  return operator === '**' ? power(left, right) : comparison(operator, left, right);
}

export function condition(value: Value): Value {
  return value.type === BOOL ? value : binary('!==', value, looseNumber(0), '');
}

export function unary(operator: string, value: Value, at: string): Value {
  if (operator === '!') return folded({ type: BOOL, ...both`(!${condition(value)})` }, [value]);
  if (isVector(value.type)) refuse(`JavaScript has no ${operator} for vectors. To negate one, write a.mul(-1).`);
  if (operator === '~') return binary('^', value, looseNumber(-1), at);
  if (operator === '+') return value.type === BOOL ? cast(value, I32) : converted(value, commonScalar([value]));
  if (value.loose) return looseNumber(-Number(value.constant), value.loose === 'float');
  const type = commonScalar([value]);
  // The negative of a u32 has a sign in JavaScript, and none in the two's complement of bit tricks.
  if (!isFloat(type)) return arithmetic('-', literal(I32, 0), value, at);
  return folded({ type, rounded: value.rounded, ...both`(-${value})` }, [value]);
}
