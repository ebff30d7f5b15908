import type { Random } from 'kernelpad';

export interface Factors {
  sizes: { m: number; k: number; n: number };
  a: Float32Array;
  b: Float32Array;
}

/** Each column of a and each row of b is a wave, rounded to whole numbers so that every sum is exact in f32. */
export function waves({ m, k, n }: Factors['sizes'], random: Random): Factors {
  const wave = () => ({ turns: random.f32(k, 0, 60), phases: random.f32(k, 0, 2 * Math.PI) });
  const height = ({ turns, phases }: ReturnType<typeof wave>, step: number, at: number) =>
    Math.round(9 * Math.cos((turns[step] * at) / Math.max(m, n) + phases[step]));
  const [down, across] = [wave(), wave()];
  const a = new Float32Array(m * k).map((_, i) => height(down, i % k, Math.floor(i / k)));
  const b = new Float32Array(k * n).map((_, i) => height(across, Math.floor(i / n), i % n));
  return { sizes: { m, k, n }, a, b };
}

/** Adds up rows of b, four at a time, so that the inner loop runs along memory and seldom stores. */
export function multiply({ sizes: { m, k, n }, a, b }: Factors, progress: (fraction: number) => void): Float32Array {
  const c = new Float32Array(m * n);
  const sums = new Float64Array(n);
  for (let row = 0; row < m; row++) {
    sums.fill(0);
    let step = 0;
    for (; step + 4 <= k; step += 4) {
      const at = row * k + step;
      const [a0, a1, a2, a3] = [a[at], a[at + 1], a[at + 2], a[at + 3]];
      for (let j = 0, i = step * n; j < n; j++, i++)
        sums[j] += a0 * b[i] + a1 * b[i + n] + a2 * b[i + 2 * n] + a3 * b[i + 3 * n];
    }
    for (; step < k; step++) for (let j = 0; j < n; j++) sums[j] += a[row * k + step] * b[step * n + j];
    c.set(sums, row * n);
    progress(row / m);
  }
  return c;
}
