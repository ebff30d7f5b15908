/** What the generated JavaScript calls, as `$`, where an operation needs more than an operator. */
import { KernelpadError } from '../../../gpu/errors';

const clamp = (value: number, low: number, high: number) => Math.min(Math.max(value, low), high);

const support = {
  // WGSL stops at the last float inside the range.
  i32Of: (value: number) => clamp(value, -(2 ** 31), 2 ** 31 - 128) | 0,
  u32Of: (value: number) => clamp(value, 0, 2 ** 32 - 256) >>> 0,

  index(index: number, length: number, array: string, file: string, line: number): number {
    if (index >= 0 && index < length) return index;
    const message = `On the CPU, this used index ${index} of ${array}, whose length is ${length}. Test the index first.`;
    throw new KernelpadError('out-of-bounds', message, { file, line });
  },

  divisor(value: number, file: string, line: number): number {
    if (value !== 0) return value;
    const message = 'This divides an integer by zero, for which a GPU would give a meaningless number.';
    throw new KernelpadError('exception', message, { file, line });
  },

  power(base: number, exponent: number): number {
    let result = 1;
    for (let square = base, rest = exponent; rest; rest >>>= 1, square = Math.imul(square, square))
      if (rest & 1) result = Math.imul(result, square);
    return result;
  },

  countOneBits(value: number): number {
    let count = 0;
    for (let rest = value; rest; rest &= rest - 1) count++;
    return count;
  },

  store(array: number[], offset: number, vector: number[]): void {
    for (let k = 0; k < vector.length; k++) array[offset + k] = vector[k];
  },

  atomic(array: number[], index: number, value: number, combine: (a: number, b: number) => number): number {
    const old = array[index];
    array[index] = combine(old, value);
    return old;
  },
};

export const evaluate = (expression: string, declarations = ''): unknown =>
  new Function('$', `'use strict';\n${declarations}\nreturn ${expression};`)(support);
