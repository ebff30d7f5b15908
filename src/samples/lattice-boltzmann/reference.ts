import type { Channel } from './lattice.wgsl';

export type Flow = { channel: Channel; solid: Uint32Array; steps: number };

const WEIGHTS = [16, 4, 4, 4, 4, 1, 1, 1, 1].map((weight) => weight / 36);
const RIGHT = [0, 1, -1, 0, 0, 1, -1, 1, -1];
const DOWN = [0, 0, 0, 1, -1, 1, -1, -1, 1];
const OPPOSITES = [0, 2, 1, 4, 3, 6, 5, 8, 7];

function equilibrium(d: number, density: number, ux: number, uy: number): number {
  const along = 3 * (RIGHT[d] * ux + DOWN[d] * uy);
  return WEIGHTS[d] * density * (1 + along + 0.5 * along * along - 1.5 * (ux * ux + uy * uy));
}

/** The steps of lattice.wgsl in f64, with a cell's populations side by side. */
export function simulate({ channel, solid, steps }: Flow, progress: (fraction: number) => void): Float32Array {
  const { width, height, speed, rate, force } = channel;
  const states = [0, 1].map(() => new Float64Array(9 * solid.length));
  for (let i = 0; i < states[0].length; i++) states[0][i] = equilibrium(i % 9, 1, speed, 0);
  const [velocity, f] = [new Float32Array(2 * solid.length), new Float64Array(9)];

  function advance(before: Float64Array, after: Float64Array, x: number, cell: number) {
    for (let d = 0; d < 9; d++) {
      const from = x - RIGHT[d];
      const source = cell - DOWN[d] * width - RIGHT[d] + (from < 0 ? width : from === width ? -width : 0);
      f[d] = before[solid[source] ? 9 * cell + OPPOSITES[d] : 9 * source + d];
    }
    const density = f[0] + f[1] + f[2] + f[3] + f[4] + f[5] + f[6] + f[7] + f[8];
    const ux = (f[1] - f[2] + f[5] - f[6] + f[7] - f[8]) / density;
    const uy = (f[3] - f[4] + f[5] - f[6] - f[7] + f[8]) / density;
    for (let d = 0; d < 9; d++)
      after[9 * cell + d] = f[d] + rate * (equilibrium(d, density, ux, uy) - f[d]) + 3 * WEIGHTS[d] * RIGHT[d] * force;
    velocity[2 * cell] = ux + force / 2;
    velocity[2 * cell + 1] = uy;
  }

  for (let step = 0; step < steps; step++) {
    for (let y = 0, cell = 0; y < height; y++) {
      for (let x = 0; x < width; x++, cell++)
        if (!solid[cell]) advance(states[step % 2], states[1 - (step % 2)], x, cell);
    }
    progress(step / steps);
  }
  return velocity;
}
