/** Income is z·k^ALPHA, for productivity z and capital k. Next year counts BETA times as much as this one. */
export const [ALPHA, BETA] = [0.36, 0.9];

const evenly = (length: number, middle: number, width: number) =>
  Float32Array.from({ length }, (_, i) => middle + (length > 1 ? width * (i / (length - 1) - 0.5) : 0));

/** States have a row for each z and a column for each k. `odds` are those of going from one z to another, times BETA. */
export function growthModel(levels: number, shocks: number) {
  const [capital, productivity] = [evenly(levels, 0.19, 0.26), evenly(shocks, 1, 0.7)];
  const income = Float32Array.from([...productivity].flatMap((z) => Array.from(capital, (k) => z * k ** ALPHA)));
  const odds = [...productivity].flatMap((z) => {
    const weights = Array.from(productivity, (next) => Math.exp(-(((next - (0.2 + 0.8 * z)) / 0.1) ** 2)));
    const total = weights.reduce((a, b) => a + b);
    return weights.map((weight) => (BETA * weight) / total);
  });
  return { capital, productivity, income, odds: Float32Array.from(odds) };
}

/** What each choice of capital is expected to be worth, under each z: the matrix product of `odds` and `value`. */
export function futureOf({ odds, capital, productivity }: ReturnType<typeof growthModel>, value: Float32Array) {
  const [levels, shocks] = [capital.length, productivity.length];
  return value.map((_, state) => {
    const [z, k] = [Math.floor(state / levels), state % levels];
    let sum = 0;
    for (let next = 0; next < shocks; next++) sum += odds[z * shocks + next] * value[next * levels + k];
    return sum;
  });
}

type Arrays = Record<'capital' | 'income' | 'future' | 'value' | 'policy', Float32Array>;

/** Bellman's equation for a range of states: the best of what is consumed now plus what is kept for later. */
export function improveOnCpu({ capital, income, future, value, policy }: Arrays, start: number, end: number) {
  for (let state = start; state < end; state++) {
    const row = state - (state % capital.length);
    let best = -Infinity;
    for (let next = 0; next < capital.length && capital[next] < income[state]; next++) {
      const worth = Math.log(income[state] - capital[next]) + future[row + next];
      if (worth <= best) continue;
      best = worth;
      policy[state] = capital[next];
    }
    value[state] = best;
  }
}
