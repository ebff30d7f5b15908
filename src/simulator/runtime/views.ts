import type { Leaf, Scalar } from '../compiler/types';
import { NUMBERS } from './numbers';

/** Bytes as each kind of scalar. Generated code knows them by these letters. */
export interface Views {
  i: Int32Array;
  u: Uint32Array;
  f: Float32Array;
  h: Uint16Array;
}

export function viewsOf({ buffer, byteOffset, byteLength }: Uint8Array): Views {
  const words = Math.floor(byteLength / 4);
  return {
    i: new Int32Array(buffer, byteOffset, words),
    u: new Uint32Array(buffer, byteOffset, words),
    f: new Float32Array(buffer, byteOffset, words),
    h: new Uint16Array(buffer, byteOffset, Math.floor(byteLength / 2)),
  };
}

const LETTERS: Partial<Record<Scalar, keyof Views>> = { f32: 'f', u32: 'u', f16: 'h' };

/** A bool is a word that is 0 or 1. */
export const viewOf = (scalar: Scalar) => LETTERS[scalar] ?? 'i';

export function writeScalar(views: Views, { scalar, offset }: Leaf, value: number): void {
  if (scalar === 'f16') views.h[offset / 2] = NUMBERS.halfBits(value);
  else views[viewOf(scalar)][offset / 4] = value;
}

export function readScalar(views: Views, { scalar, offset }: Leaf): number | boolean {
  if (scalar === 'f16') return NUMBERS.fromHalfBits(views.h[offset / 2]);
  const value = views[viewOf(scalar)][offset / 4];
  return scalar === 'bool' ? value !== 0 : value;
}
