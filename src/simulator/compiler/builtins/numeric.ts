/** The builtins that work on each component alone. Each is computed in double precision, and rounded once. */
import type { Template } from '../body';
import { plain } from '../constructors';
import { concretize, NARROW, toScalar } from '../conversions';
import { makeValue, type Value } from '../operands';
import { componentwise } from '../operators';
import { isFloat, isInteger, type Scalar, structType } from '../types';
import { areAlike, type Builtin, type Builtins, type Call, type Family, operands, refuse } from './builtin';

function each(family: Family, count: number, templateFor: (scalar: Scalar) => Template): Builtin {
  return [
    count,
    (call) => {
      const { scalar, values } = operands(call, family);
      // Only mix takes a scalar among vectors, as its last argument.
      if (!areAlike(call.name === 'mix' && values[2].type.kind === 'scalar' ? values.slice(0, 2) : values))
        throw refuse(call);
      return componentwise(call.body, (...args) => NARROW[scalar](templateFor(scalar)(...args)), values, scalar);
    },
  ];
}

const float = (template: Template) => each('float', template.length, () => template);
const bits = (template: Template) => each('integer', 1, () => template);

/** Of a number and a NaN, these give the number. */
export const extreme =
  (comparison: '<' | '>', scalar: Scalar): Template =>
  (a, b) =>
    `(${b} ${comparison} ${a}${isFloat(scalar) ? ` || ${a} !== ${a}` : ''} ? ${b} : ${a})`;

/** With two last arguments that are u32 whatever the others are. */
function bitField(count: number, templateFor: (scalar: Scalar) => Template): Builtin {
  return [
    count + 2,
    (call) => {
      const { scalar, values } = operands(call, 'integer', count);
      const range = call.args.slice(count).map((arg) => toScalar(plain(arg), 'u32'));
      const template: Template = (...args) => NARROW[scalar](templateFor(scalar)(...args));
      return componentwise(call.body, template, [...values, ...range], scalar);
    },
  ];
}

/** For the builtins that split a float into a struct of two. */
function split(second: string, scalarOf: Scalar | undefined, parts: [Template, Template]): Builtin {
  return [
    1,
    (call) => {
      const value = concretize(operands(call, 'float').values[0]);
      const scalar = value.type.scalar as Scalar;
      const [a, b] = parts.map((part, i) => componentwise(call.body, part, [value], (i && scalarOf) || scalar));
      const fields = [
        { name: 'fract', type: a.type },
        { name: second, type: b.type },
      ];
      return makeValue(structType(`__${call.name}_result_${value.type.name}`, fields), [...a.atoms, ...b.atoms]);
    },
  ];
}

function boolean(call: Call, index: number): Value {
  const value = plain(call.args[index]);
  if (value.type.scalar !== 'bool' || value.type.hasArray) throw refuse(call);
  return value;
}

const logical = (operator: string): Builtin => [
  1,
  (call) => {
    const { type, atoms } = boolean(call, 0);
    const result = call.body.apply((...args) => args.join(operator), ...atoms);
    return makeValue(type.kind === 'vector' ? type.element : type, [result]);
  },
];

const SAME_IN_JAVASCRIPT =
  'acos acosh asin asinh atan atanh ceil cos cosh exp floor log log2 sin sinh sqrt tan tanh trunc';

export const NUMERIC: Builtins = {
  ...Object.fromEntries(SAME_IN_JAVASCRIPT.split(' ').map((name) => [name, float((x) => `Math.${name}(${x})`)])),
  atan2: float((y, x) => `Math.atan2(${y}, ${x})`),
  degrees: float((x) => `${x} * ${180 / Math.PI}`),
  radians: float((x) => `${x} * ${Math.PI / 180}`),
  exp2: float((x) => `2 ** ${x}`),
  // A GPU takes exp2(y * log2(x)), which has no value for a negative x.
  pow: float((x, y) => `${x} < 0 ? NaN : ${x} ** ${y}`),
  fma: float((a, b, c) => `${a} * ${b} + ${c}`),
  fract: float((x) => `${x} - Math.floor(${x})`),
  inverseSqrt: float((x) => `1 / Math.sqrt(${x})`),
  mix: float((a, b, t) => `${a} * (1 - ${t}) + ${b} * ${t}`),
  round: float((x) => `roundEven(${x})`),
  saturate: float((x) => `clamp(${x}, 0, 1)`),
  step: float((edge, x) => `${edge} <= ${x} ? 1 : 0`),
  smoothstep: float((low, high, x) => {
    const t = `clamp((${x} - ${low}) / (${high} - ${low}), 0, 1)`;
    return `${t} ** 2 * (3 - 2 * ${t})`;
  }),
  quantizeToF16: float((x) => `half(${x})`),

  abs: each('number', 1, (scalar) => (x) => (scalar === 'abstract-int' ? `${x} < 0 ? -${x} : ${x}` : `Math.abs(${x})`)),
  sign: each(
    'number',
    1,
    (scalar) => (x) => (scalar === 'abstract-int' ? `BigInt(Math.sign(Number(${x})))` : `Math.sign(${x})`),
  ),
  min: each('number', 2, (scalar) => extreme('<', scalar)),
  max: each('number', 2, (scalar) => extreme('>', scalar)),
  clamp: each('number', 3, (scalar) => (x, low, high) => extreme('<', scalar)(extreme('>', scalar)(x, low), high)),

  countLeadingZeros: bits((x) => `Math.clz32(${x})`),
  countTrailingZeros: bits((x) => `${x} === 0 ? 32 : 31 - Math.clz32(${x} & (~${x} + 1))`),
  countOneBits: bits((x) => `countOnes(${x})`),
  firstLeadingBit: bits((x) => `31 - Math.clz32(${x} < 0 ? ~${x} : ${x})`),
  firstTrailingBit: bits((x) => `31 - Math.clz32(${x} & (~${x} + 1))`),
  reverseBits: bits((x) => `reverseBits(${x})`),
  extractBits: bitField(
    1,
    (scalar) =>
      (...args) =>
        `extractBits(${args}, ${scalar === 'i32'})`,
  ),
  insertBits: bitField(
    2,
    () =>
      (...args) =>
        `insertBits(${args})`,
  ),

  frexp: split('exp', 'i32', [(x) => `${x} / 2 ** exponentOf(${x})`, (x) => `exponentOf(${x})`]),
  modf: split('whole', undefined, [(x) => `${x} - Math.trunc(${x})`, (x) => `Math.trunc(${x})`]),
  ldexp: [
    2,
    (call) => {
      const { scalar, values } = operands(call, 'float', 1);
      const exponent = plain(call.args[1]);
      if (!isInteger(exponent.type.scalar)) throw refuse(call);
      const template: Template = (x, e) => NARROW[scalar](`${x} * 2 ** ${e}`);
      return componentwise(call.body, template, [...values, toScalar(exponent, 'i32')], scalar);
    },
  ],

  all: logical(' && '),
  any: logical(' || '),
  select: [
    3,
    (call) => {
      const { scalar, values } = operands(call, 'any', 2);
      if (!areAlike(values) || boolean(call, 2).type.width > values[0].type.width) throw refuse(call);
      return componentwise(
        call.body,
        (no, yes, test) => `${test} ? ${yes} : ${no}`,
        [...values, boolean(call, 2)],
        scalar,
      );
    },
  ],
};
