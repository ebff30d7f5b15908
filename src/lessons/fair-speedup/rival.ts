/** The CPU's side: the sum of each `width` values in a row. */
export function rival(values: ArrayLike<number>, width: number) {
  const sums = new Uint32Array(values.length - width + 1);
  // TODO: give the CPU a good algorithm.
  for (let i = 0; i < sums.length; i++) {
    for (let k = 0; k < width; k++) sums[i] += values[i + k];
  }
  return sums;
}
