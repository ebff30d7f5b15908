/** The CPU's side: the sum of each `width` values in a row. */
export function rival(values: ArrayLike<number>, width: number) {
  const sums = new Uint32Array(values.length - width + 1);
  for (let k = 0; k < width; k++) sums[0] += values[k];
  for (let i = 1; i < sums.length; i++) {
    sums[i] = sums[i - 1] - values[i - 1] + values[i + width - 1];
  }
  return sums;
}
