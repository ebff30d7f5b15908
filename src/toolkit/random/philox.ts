/** The twin of `kernelpad::random` in WGSL, for CPU references. What a seed gives must never change. */

/** The upper half of a 64-bit product. */
function upperProduct(a: number, b: number): number {
  const middle = (Math.imul(a >>> 16, b & 0xffff) + (Math.imul(a & 0xffff, b & 0xffff) >>> 16)) | 0;
  const carried = (Math.imul(a & 0xffff, b >>> 16) + (middle & 0xffff)) | 0;
  return (Math.imul(a >>> 16, b >>> 16) + (middle >>> 16) + (carried >>> 16)) | 0;
}

/** Philox4x32-10: four random words for each counter of four words and key of two. */
export function philox(counter: ArrayLike<number>, key: ArrayLike<number>, into = new Uint32Array(4)): Uint32Array {
  let x = counter[0] | 0;
  let y = counter[1] | 0;
  let z = counter[2] | 0;
  let w = counter[3] | 0;
  let firstKey = key[0] | 0;
  let secondKey = key[1] | 0;
  for (let round = 0; round < 10; round++) {
    const mixed = upperProduct(x, 0xd2511f53 | 0) ^ w ^ secondKey;
    w = Math.imul(x, 0xd2511f53 | 0);
    x = upperProduct(z, 0xcd9e8d57 | 0) ^ y ^ firstKey;
    y = Math.imul(z, 0xcd9e8d57 | 0);
    z = mixed;
    firstKey = (firstKey + (0x9e3779b9 | 0)) | 0;
    secondKey = (secondKey + (0xbb67ae85 | 0)) | 0;
  }
  into[0] = x;
  into[1] = y;
  into[2] = z;
  into[3] = w;
  return into;
}

/** Draws the same numbers as the functions of these names in WGSL. */
export class RandomStream {
  readonly #key: Uint32Array;
  readonly #counter: Uint32Array;
  readonly #words = new Uint32Array(4);
  #used = 4;

  /** @internal */
  constructor(seed: number, index: number, turn: number) {
    this.#key = Uint32Array.of(seed, 0);
    this.#counter = Uint32Array.of(0, 0, index, turn);
  }

  /** 32 random bits. */
  nextU32(): number {
    if (this.#used === 4) {
      philox(this.#counter, this.#key, this.#words);
      this.#counter[0]++;
      this.#used = 0;
    }
    return this.#words[this.#used++];
  }

  /** From 0 up to, but not including, `bound`. */
  nextBelow(bound: number): number {
    return upperProduct(this.nextU32(), checkedWord('bound', bound)) >>> 0;
  }

  /** In [0, 1), in steps of 2^-24. */
  nextUniform(): number {
    return (this.nextU32() >>> 8) / 2 ** 24;
  }

  /** With mean 0 and standard deviation 1. It differs from a GPU's as much as that GPU's `log` and `cos` are off. */
  nextNormal(): number {
    const radius = Math.sqrt(-2 * Math.log(1 - this.nextUniform()));
    return Math.fround(radius * Math.cos((this.nextUniform() - 0.5) * 2 * Math.PI));
  }
}

/** A typed array would wrap or cut other numbers, and two streams would then be one. */
function checkedWord(name: string, value: number): number {
  if (value === value >>> 0) return value;
  throw new RangeError(`A random stream's ${name} must be a whole number from 0 to 2^32 - 1, but is ${value}.`);
}

/** An independent stream for each `index`, such as an invocation's, and each `turn`, such as a time step. */
export function randomStream(seed: number, index: number, turn = 0): RandomStream {
  return new RandomStream(checkedWord('seed', seed), checkedWord('index', index), checkedWord('turn', turn));
}
