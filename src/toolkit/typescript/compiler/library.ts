/** The functions of `Math` and `std`, and the constructors. */
import { namedLayout, type ScalarLayout } from '../../../wgsl/layout';
import { evaluate } from './cpu';
import { HELPERS } from './helpers';
import {
  arithmetic,
  bitsOf,
  commonScalar,
  power,
  type Rounding,
  roundedQuotient,
  truncated,
  unified,
  withSign,
} from './operators';
import { BOOL, F32, I32, isFloat, isInteger, isNumber, isVector, refuse, scalarOf, U32 } from './types';
import { builtin, cast, eachComponent, folded, looseNumber, make, narrowed, type Value } from './value';

interface Entry {
  /** Undefined where any number of arguments will do. */
  arity?: number;
  call(args: Value[], at: string): Value;
}

type Formula = (...components: string[]) => string;

/** A function of each component. `float` makes integers floats first. */
function each(name: string, arity: number, float: boolean, formula: Formula = (...xs) => `Math.${name}(${xs})`): Entry {
  return {
    arity,
    call(values) {
      const common = withSign(commonScalar(values));
      const scalar = float ? F32 : common;
      const { type, args } = unified(values, scalar);
      const cpu = eachComponent(type, args, (...components) => narrowed(scalar, formula(...components)));
      const codes = args.map(({ gpu }) => gpu);
      const gpu = Object.hasOwn(HELPERS, name) ? `$helper.${name}(${codes})` : builtin(name, type, ...codes);
      const rounded =
        !float && args.every((arg) => arg.rounded || (arg.constant !== undefined && Number.isInteger(arg.constant)));
      return folded({ type, cpu, gpu, rounded: rounded && isFloat(type) }, args);
    },
  };
}

const rounding = (name: Rounding): Entry => ({
  arity: 1,
  call([value], at) {
    if (value.quotient) return roundedQuotient(name, value, at);
    if (isInteger(scalarOf(value.type))) return value;
    return { ...each(name, 1, true).call([value], at), rounded: !isVector(value.type) };
  },
});

const pairwise = (entry: Entry): Entry => ({
  call: ([first, ...rest], at) =>
    rest.length ? rest.reduce((a, b) => entry.call([a, b], at), first) : refuse('This needs two numbers or more.'),
});

/** A function of whole vectors, which `formula` gets as `a` and `b`. */
const geometric = (
  name: string,
  arity: number,
  gives: 'vector' | 'number',
  formula: (axes: number[], scalar: ScalarLayout) => string,
): Entry => ({
  arity,
  call(values) {
    if (!values.every(({ type }) => isVector(type) && (name !== 'cross' || type.count === 3)))
      refuse(
        `std.${name} needs ${name === 'cross' ? 'vec3f' : 'vectors'}, but got ${values.map(({ type }) => type.name).join(' and ')}.`,
      );
    const scalar = name === 'dot' ? commonScalar(values) : F32;
    const { type: vector, args } = unified(values, scalar);
    const type = gives === 'vector' ? vector : scalar;
    const axes = [0, 1, 2, 3].slice(0, isVector(vector) ? vector.count : 0);
    const cpu = `((a, b) => ${formula(axes, scalar)})(${args.map((arg) => arg.cpu)})`;
    return { type, cpu, gpu: builtin(name, type, ...args.map((arg) => arg.gpu)) };
  },
});

const norm = (axes: number[], component: (k: number) => string) =>
  `Math.sqrt(${axes.map((k) => `(${component(k)}) ** 2`).join(' + ')})`;

const onBits = (name: string, cpu: string): Entry => ({
  arity: 1,
  call([value], at) {
    const bits = cast(bitsOf(value, at), U32);
    return folded({ type: I32, cpu: `${cpu}(${bits.cpu})`, gpu: make(I32, builtin(name, U32, bits.gpu)) }, [bits]);
  },
});

const conversion = (scalar: ScalarLayout): Entry => ({
  arity: 1,
  call([value], at) {
    if (!isNumber(value.type) && value.type !== BOOL)
      refuse(`${scalar.name}(...) needs a number, but got ${value.type.name}.`);
    // Writing f32 around a quotient asks for the float.
    return isFloat(scalar) ? { ...cast(value, F32), quotient: undefined } : truncated(value, scalar, at);
  },
});

const vectorConstructor = (name: string): Entry => ({
  call(values, at) {
    const type = namedLayout(name);
    const scalar = scalarOf(type);
    const count = Number(name[3]);
    commonScalar(values.filter((value) => !isNumber(scalarOf(value.type))));
    const args = (values.length ? values : [looseNumber(0)]).map((value) =>
      isFloat(scalar) ? cast(value, F32) : truncated(value, scalar, at),
    );
    const parts = args.flatMap(({ type: part }, index) =>
      isVector(part) ? Array.from({ length: part.count }, (_, k) => `v${index}[${k}]`) : [`v${index}`],
    );
    if (parts.length !== 1 && parts.length !== count)
      refuse(`${name} needs 0, 1 or ${count} numbers, but got ${parts.length}.`);
    const components = Array.from({ length: count }, (_, k) => parts[k] ?? parts[0]);
    const cpu = `((${args.map((_, index) => `v${index}`)}) => [${components}])(${args.map((arg) => arg.cpu)})`;
    return { type, cpu, gpu: make(type, ...args.map((arg) => arg.gpu)) };
  },
});

const floats = (names: string) => Object.fromEntries(names.split(' ').map((name) => [name, each(name, 1, true)]));

const SHARED: Record<string, Entry> = {
  ...floats('sin cos exp log sqrt'),
  abs: each('abs', 1, false),
  min: pairwise(each('min', 2, false)),
  max: pairwise(each('max', 2, false)),
  floor: rounding('floor'),
  ceil: rounding('ceil'),
};

const MATH: Record<string, Entry> = {
  ...SHARED,
  ...floats('tan asin acos atan sinh cosh tanh asinh acosh atanh log2 log10 cbrt'),
  atan2: each('atan2', 2, true),
  hypot: pairwise(each('hypot', 2, true)),
  trunc: rounding('trunc'),
  round: rounding('round'),
  sign: {
    arity: 1,
    call: ([value], at) =>
      value.type.name === 'u32' ? MATH.min.call([value, looseNumber(1)], at) : each('sign', 1, false).call([value], at),
  },
  pow: { arity: 2, call: ([base, exponent]) => power(base, exponent) },
  fround: conversion(F32),
  clz32: onBits('countLeadingZeros', 'Math.clz32'),
  imul: {
    arity: 2,
    call(values, at) {
      const bits = values.map((value) => bitsOf(value, at));
      const scalar = commonScalar(bits.filter(({ loose }) => !loose));
      return arithmetic('*', cast(bits[0], scalar), cast(bits[1], scalar), at);
    },
  },
};

const STD: Record<string, Entry> = {
  ...SHARED,
  // WGSL's own leaves open what a low end above the high end gives.
  clamp: { arity: 3, call: ([x, low, high], at) => SHARED.min.call([SHARED.max.call([x, low], at), high], at) },
  fract: each('fract', 1, true, (x) => `((x) => x - Math.floor(x))(${x})`),
  mix: each('mix', 3, true, (a, b, t) => `((a, b, t) => a * (1 - t) + b * t)(${a}, ${b}, ${t})`),
  countOneBits: onBits('countOneBits', '$.countOneBits'),
  dot: geometric('dot', 2, 'number', (axes, scalar) =>
    narrowed(
      scalar,
      axes.map((k) => (isFloat(scalar) ? `a[${k}] * b[${k}]` : `Math.imul(a[${k}], b[${k}])`)).join(' + '),
    ),
  ),
  length: geometric('length', 1, 'number', (axes) =>
    narrowed(
      F32,
      norm(axes, (k) => `a[${k}]`),
    ),
  ),
  distance: geometric('distance', 2, 'number', (axes) =>
    narrowed(
      F32,
      norm(axes, (k) => `a[${k}] - b[${k}]`),
    ),
  ),
  normalize: geometric(
    'normalize',
    1,
    'vector',
    (axes) => `((n) => [${axes.map((k) => narrowed(F32, `a[${k}] / n`))}])(${norm(axes, (k) => `a[${k}]`)})`,
  ),
  cross: geometric(
    'cross',
    2,
    'vector',
    (axes) =>
      `[${axes.map((k) => narrowed(F32, `a[${(k + 1) % 3}] * b[${(k + 2) % 3}] - a[${(k + 2) % 3}] * b[${(k + 1) % 3}]`))}]`,
  ),
};

function entryOf(name: string): Entry | undefined {
  const [owner, member] = name.split('.');
  if (member) return (owner === 'Math' ? MATH : STD)[member];
  return name.startsWith('vec') ? vectorConstructor(name) : conversion(namedLayout(name) as ScalarLayout);
}

/** `name` is as in `Math.sin`, `std.dot` and `vec3f`. */
export function callLibrary(name: string, args: Value[], at: string): Value {
  const entry = entryOf(name) ?? refuse(`${name} is not supported in a 'use gpu' function.`);
  if (entry.arity !== undefined && entry.arity !== args.length)
    refuse(`${name} needs ${entry.arity} argument${entry.arity > 1 ? 's' : ''}, but got ${args.length}.`);
  if (!name.startsWith('Math.')) return entry.call(args, at);
  for (const arg of args)
    if (!isNumber(arg.type)) refuse(`${name} needs numbers, but got ${arg.type.name}. For vectors, use std.`);
  if (name === 'Math.fround' || !args.every(({ loose }) => loose)) return entry.call(args, at);
  const keepsPoint = !/floor|ceil|trunc|round|imul|clz32/.test(name) && args.some(({ loose }) => loose === 'float');
  return looseNumber(evaluate(`${name}(${args.map(({ constant }) => constant)})`) as number, keepsPoint);
}
