import { CompileError } from '../../wgsl/errors';
import { SUFFIXES } from '../../wgsl/layout';
import { materialize } from './conversions';
import { makeValue, type Value } from './operands';
import { type Scalar, scalarType } from './types';

/** In hexadecimal, `f` is a digit unless it follows an exponent. */
const HEXADECIMAL_FLOAT = /^0x([\da-f]*)\.?([\da-f]*)(?:p([+-]?\d+)([fh]?))?$/i;

export function literal(text: string): Value {
  if (text === 'true' || text === 'false') return makeValue(scalarType('bool'), [text === 'true']);
  const typed = (number: number | bigint, suffix: string, abstract: Scalar) =>
    makeValue(scalarType(SUFFIXES[suffix] ?? abstract), [suffix ? materialize(number, SUFFIXES[suffix]) : number]);
  const integer = /^(0x[\da-f]+|\d+)([iu]?)$/i.exec(text);
  if (integer) {
    if (BigInt(integer[1]) >= 2n ** 63n) throw new CompileError(`${text} does not fit in 64 bits.`);
    return typed(BigInt(integer[1]), integer[2], 'abstract-int');
  }
  const [, whole, fraction, exponent = '0', suffix = ''] = HEXADECIMAL_FLOAT.exec(text) ?? [];
  if (whole === undefined) return typed(Number.parseFloat(text), /[fh]?$/.exec(text)?.[0] ?? '', 'abstract-float');
  const number = Number(BigInt(`0x${whole}${fraction}`)) * 2 ** (Number(exponent) - 4 * fraction.length);
  return typed(number, suffix, 'abstract-float');
}
