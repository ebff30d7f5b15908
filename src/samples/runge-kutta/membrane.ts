/** A square net of masses, each tied by springs to its four neighbours, or to the frame. */
import type { Random } from 'kernelpad';

export interface Membrane {
  side: number;
  steps: number;
  h: number;
  /** The height and the velocity of each mass, row by row. */
  start: Float32Array;
}

export function raindrops(side: number, random: Random): Float32Array {
  const y = new Float32Array(2 * side * side);
  for (let drop = 0; drop < 3 + side / 64; drop++) {
    const [top, left] = [random.int(0, side - 1), random.int(0, side - 1)];
    for (let row = Math.max(0, top - 24); row < Math.min(side, top + 25); row++) {
      for (let column = Math.max(0, left - 24); column < Math.min(side, left + 25); column++) {
        const distance = Math.hypot(row - top, column - left);
        y[2 * (row * side + column)] += Math.cos(0.6 * distance) * Math.exp(-((distance / 8) ** 2));
      }
    }
  }
  return y;
}

/** The springs' force on the mass whose height is y[i]. */
function force(y: ArrayLike<number>, i: number, row: number, column: number, side: number): number {
  const across = (column > 0 ? y[i - 2] : 0) + (column < side - 1 ? y[i + 2] : 0);
  const along = (row > 0 ? y[i - 2 * side] : 0) + (row < side - 1 ? y[i + 2 * side] : 0);
  return across + along - 4 * y[i];
}

export function integrate({ side, steps, h, start }: Membrane, progress: (fraction: number) => void): Float32Array {
  const [y, sum, a, b] = Array.from({ length: 4 }, () => Float64Array.from(start));

  /** Takes the slope at `at`, adds its share to the step's sum, and puts the next stage's point in `next`. */
  function stage(at: Float64Array, share: number, next: Float64Array, reach: number) {
    for (let row = 0, i = 0; row < side; row++) {
      for (let column = 0; column < side; column++, i += 2) {
        const velocity = at[i + 1];
        const acceleration = force(at, i, row, column, side);
        sum[i] += share * velocity;
        sum[i + 1] += share * acceleration;
        next[i] = y[i] + reach * velocity;
        next[i + 1] = y[i + 1] + reach * acceleration;
      }
    }
  }

  for (let step = 0; step < steps; step++) {
    stage(y, h / 6, a, h / 2);
    stage(a, h / 3, b, h / 2);
    stage(b, h / 3, a, h);
    stage(a, h / 6, b, 0);
    y.set(sum);
    progress(step / steps);
  }
  return Float32Array.from(y);
}

export function energy(y: Float32Array, side: number): number {
  let twice = 0;
  for (let row = 0, i = 0; row < side; row++) {
    for (let column = 0; column < side; column++, i += 2)
      twice += y[i + 1] ** 2 - y[i] * force(y, i, row, column, side);
  }
  return twice / 2;
}
