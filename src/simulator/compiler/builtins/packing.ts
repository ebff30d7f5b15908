/** The builtins that reinterpret bits, or pack several numbers into a word. */
import type { Template } from '../body';
import { plain } from '../constructors';
import { concretize, convert, NARROW, toScalar } from '../conversions';
import { type Atom, makeValue } from '../operands';
import { type Scalar, scalarType, vectorType } from '../types';
import { type Builtin, type Builtins, type Call, refuse } from './builtin';

const U32 = scalarType('u32');

const packed = (bits: number, encode: Template): Template => {
  const field = (x: string, i: number) => `(((${encode(x)}) & ${2 ** bits - 1}) << ${i * bits})`;
  return (...args) => `(${args.map(field).join(' | ')}) >>> 0`;
};

const field = (word: string, i: number, bits: number, signed: boolean) =>
  `(${word} << ${32 - bits * (i + 1)} ${signed ? '>>' : '>>>'} ${32 - bits})`;

const pack = (count: number, scalar: Scalar, encode: Template): Builtin => [
  1,
  ({ body, args }) => {
    const { atoms } = convert(plain(args[0]), vectorType(count, scalar));
    return makeValue(U32, [body.apply(packed(32 / count, encode), ...atoms)]);
  },
];

const unpack = (count: number, scalar: Scalar, signed: boolean, decode: Template): Builtin => [
  1,
  ({ body, args }) => {
    const [word] = convert(plain(args[0]), U32).atoms;
    const part = (i: number) => body.apply((x) => NARROW[scalar](decode(field(x, i, 32 / count, signed))), word);
    return makeValue(
      vectorType(count, scalar),
      Array.from({ length: count }, (_, i) => part(i)),
    );
  },
];

function normalized(count: number, signed: boolean): Builtins {
  const name = `${count}x${32 / count}${signed ? 's' : 'u'}norm`;
  const top = 2 ** (32 / count - Number(signed)) - 1;
  return {
    [`pack${name}`]: pack(count, 'f32', (x) => `Math.floor(0.5 + fround(${top} * clamp(${x}, ${signed ? -1 : 0}, 1)))`),
    [`unpack${name}`]: unpack(count, 'f32', signed, (x) => `Math.max(${x} / ${top}, -1)`),
  };
}

function bytes(scalar: 'i32' | 'u32'): Builtins {
  const signed = scalar === 'i32';
  const letter = signed ? 'I' : 'U';
  const products: Template = (a, b) =>
    [0, 1, 2, 3].map((i) => `${field(a, i, 8, signed)} * ${field(b, i, 8, signed)}`).join(' + ');
  return {
    [`pack4x${letter}8`]: pack(4, scalar, (x) => x),
    [`pack4x${letter}8Clamp`]: pack(4, scalar, (x) => `clamp(${x}, ${signed ? '-128, 127' : '0, 255'})`),
    [`unpack4x${letter}8`]: unpack(4, scalar, signed, (x) => x),
    [`dot4${letter}8Packed`]: [
      2,
      ({ body, args }) => {
        const words = args.flatMap((arg) => convert(plain(arg), U32).atoms);
        return makeValue(scalarType(scalar), [body.apply((a, b) => NARROW[scalar](products(a, b)), ...words)]);
      },
    ],
  };
}

function bitcast(call: Call) {
  const { body, template: type } = call;
  const given = plain(call.args[0]);
  const value =
    given.type.scalar === 'abstract-int' && type?.scalar === 'u32' ? toScalar(given, 'u32') : concretize(given);
  const [from, to] = [value.type, type].map(
    (side) => (side?.kind === 'scalar' || side?.kind === 'vector') && side.scalar,
  );
  const bitsOf = (scalar: Scalar, width: number) => width * (scalar === 'f16' ? 16 : 32);
  if (!type || !from || !to || [from, to].includes('bool') || bitsOf(from, value.type.width) !== bitsOf(to, type.width))
    throw refuse(call);
  if (from === to) return value;
  const halves = packed(16, (x) => `halfBits(${x})`);
  const words = value.atoms.flatMap((atom, i): Atom[] => {
    if (from === 'f16') return i % 2 ? [] : [body.apply(halves, atom, value.atoms[i + 1])];
    return [from === 'f32' ? body.apply((x) => `floatBits(${x})`, atom) : atom];
  });
  const atoms = words.flatMap((word) => {
    if (to === 'f16') return [0, 1].map((i) => body.apply((x) => `fromHalfBits(${field(x, i, 16, false)})`, word));
    return body.apply(to === 'f32' ? (x) => `fromFloatBits(${x})` : NARROW[to], word);
  });
  return makeValue(type, atoms);
}

export const PACKING: Builtins = {
  bitcast: [1, bitcast],
  ...normalized(4, true),
  ...normalized(4, false),
  ...normalized(2, true),
  ...normalized(2, false),
  ...bytes('i32'),
  ...bytes('u32'),
  pack2x16float: pack(2, 'f32', (x) => `halfBits(${x})`),
  unpack2x16float: unpack(2, 'f32', false, (x) => `fromHalfBits(${x})`),
};
