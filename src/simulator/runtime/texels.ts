/** Reads and writes the texels of the plain colour formats. */
import { BindingError } from '../../wgsl/errors';
import { arrayTypeOf, type Numbers } from '../../wgsl/scalars';
import { unflatten } from '../engine/locate';
import { UnsupportedError } from '../errors';
import type { Texture } from '../interface';
import { NUMBERS } from './numbers';

export function formatOf(name: string) {
  const [, order, bits, kind] = /^(r|rg|rgba|bgra)(8|16|32)(unorm|snorm|uint|sint|float)$/.exec(name) ?? [];
  if (!order) throw new UnsupportedError(`the texture format ${name}`);
  const signed = kind[0] === 's';
  const isHalf = kind === 'float' && bits === '16';
  return {
    channels: order.length,
    bytes: (order.length * Number(bits)) / 8,
    scalar: kind === 'uint' ? 'u32' : kind === 'sint' ? 'i32' : 'f32',
    held: `${kind === 'float' && !isHalf ? 'f' : signed ? 'i' : 'u'}${bits}` as Parameters<typeof arrayTypeOf>[0],
    isSwapped: order === 'bgra',
    encoding: isHalf ? 'half' : kind.endsWith('norm') ? 'normalized' : kind === 'float' ? 'float' : 'integer',
    lowest: signed ? -(2 ** (Number(bits) - 1)) : 0,
    highest: 2 ** (Number(bits) - Number(signed)) - 1,
  } as const;
}

export class Texels {
  readonly width: number;
  readonly height: number;
  readonly depth: number;
  readonly format: ReturnType<typeof formatOf>;
  readonly #bytes: Uint8Array;
  readonly #values: Numbers;

  constructor(name: string, { bytes, format, size }: Texture) {
    [this.width, this.height, this.depth] = size;
    this.format = formatOf(format);
    const texels = this.width * this.height * this.depth;
    if (bytes.length < texels * this.format.bytes)
      throw new BindingError(`'${name}' needs ${texels * this.format.bytes} bytes, but has ${bytes.length}.`);
    this.#bytes = bytes;
    this.#values = new (arrayTypeOf(this.format.held))(bytes.buffer, bytes.byteOffset, texels * this.format.channels);
  }

  #at(texel: number, channel: number): number {
    return texel * this.format.channels + (this.format.isSwapped && channel < 3 ? 2 - channel : channel);
  }

  load(texel: number, channel: number): number {
    const { channels, encoding, highest } = this.format;
    if (channel >= channels) return channel === 3 ? 1 : 0;
    const value = this.#values[this.#at(texel, channel)];
    if (encoding === 'normalized') return Math.max(value / highest, -1);
    return encoding === 'half' ? NUMBERS.fromHalfBits(value) : value;
  }

  store(texel: number, channel: number, value: number): void {
    const { encoding, lowest, highest } = this.format;
    let held = value;
    if (encoding === 'half') held = NUMBERS.halfBits(value);
    else if (encoding === 'integer') held = NUMBERS.clamp(value, lowest, highest);
    else if (encoding === 'normalized') held = NUMBERS.roundEven(NUMBERS.clamp(value, lowest ? -1 : 0, 1) * highest);
    this.#values[this.#at(texel, channel)] = held;
  }

  /** The coordinates of the texel that the race check has at this address, such as `[3, 4]`. */
  pathTo(address: number): string {
    const texel = Math.floor(address / Math.max(4, this.format.bytes));
    const [x, y, z] = unflatten(texel, [this.width, this.height, this.depth]);
    return this.depth > 1 ? `[${x}, ${y}, ${z}]` : `[${x}, ${y}]`;
  }

  /** Up to four of a texel's bytes, by which the race check compares stores. */
  word(texel: number, word: number): number {
    const { bytes } = this.format;
    let bits = 0;
    for (let i = 0; i < Math.min(bytes, 4); i++) bits |= this.#bytes[texel * bytes + 4 * word + i] << (8 * i);
    return bits;
  }
}
