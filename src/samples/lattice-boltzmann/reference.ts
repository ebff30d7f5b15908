import type { Channel } from './lattice.wgsl';

export type Flow = { channel: Channel; solid: Uint32Array; steps: number };

/** The step of lattice.wgsl in f64, with a cell's populations side by side and the directions written out. */
function advance({ channel, solid }: Flow, before: Float64Array, after: Float64Array, velocity: Float32Array): void {
  const { width, rate, force } = channel;
  for (let cell = 0, at = 0; cell < solid.length; cell++, at += 9) {
    if (solid[cell]) continue;
    const left = cell % width === 0 ? cell + width - 1 : cell - 1;
    const right = cell % width === width - 1 ? cell - width + 1 : cell + 1;
    const f1 = before[solid[left] ? at + 2 : 9 * left + 1];
    const f2 = before[solid[right] ? at + 1 : 9 * right + 2];
    const f3 = before[solid[cell - width] ? at + 4 : 9 * (cell - width) + 3];
    const f4 = before[solid[cell + width] ? at + 3 : 9 * (cell + width) + 4];
    const f5 = before[solid[left - width] ? at + 6 : 9 * (left - width) + 5];
    const f6 = before[solid[right + width] ? at + 5 : 9 * (right + width) + 6];
    const f7 = before[solid[left + width] ? at + 8 : 9 * (left + width) + 7];
    const f8 = before[solid[right - width] ? at + 7 : 9 * (right - width) + 8];
    const density = before[at] + f1 + f2 + f3 + f4 + f5 + f6 + f7 + f8;
    const ux = (f1 - f2 + f5 - f6 + f7 - f8) / density;
    const uy = (f3 - f4 + f5 - f6 - f7 + f8) / density;
    const still = 1 - 1.5 * (ux * ux + uy * uy);
    const share = (rate * density) / 36;
    after[at] = (1 - rate) * before[at] + 16 * share * still;
    after[at + 1] = (1 - rate) * f1 + 4 * share * (still + moving(ux)) + force / 3;
    after[at + 2] = (1 - rate) * f2 + 4 * share * (still + moving(-ux)) - force / 3;
    after[at + 3] = (1 - rate) * f3 + 4 * share * (still + moving(uy));
    after[at + 4] = (1 - rate) * f4 + 4 * share * (still + moving(-uy));
    after[at + 5] = (1 - rate) * f5 + share * (still + moving(ux + uy)) + force / 12;
    after[at + 6] = (1 - rate) * f6 + share * (still + moving(-ux - uy)) - force / 12;
    after[at + 7] = (1 - rate) * f7 + share * (still + moving(ux - uy)) + force / 12;
    after[at + 8] = (1 - rate) * f8 + share * (still + moving(uy - ux)) - force / 12;
    velocity[2 * cell] = ux + force / 2;
    velocity[2 * cell + 1] = uy;
  }
}

/** The part of an equilibrium that comes from the velocity along its direction. */
const moving = (along: number) => along * (3 + 4.5 * along);

export function simulate(flow: Flow, progress: (fraction: number) => void): Float32Array {
  const [cells, { speed }] = [flow.solid.length, flow.channel];
  const along = [0, 1, -1, 0, 0, 1, -1, 1, -1].map((right) => 1 - 1.5 * speed ** 2 + moving(right * speed));
  const start = [16, 4, 4, 4, 4, 1, 1, 1, 1].map((weight, d) => (weight / 36) * along[d]);
  const [velocity, ...states] = [new Float32Array(2 * cells), new Float64Array(9 * cells), new Float64Array(9 * cells)];
  for (let i = 0; i < 9 * cells; i++) states[0][i] = start[i % 9];
  for (let step = 0; step < flow.steps; step++) {
    advance(flow, states[step % 2], states[1 - (step % 2)], velocity);
    progress(step / flow.steps);
  }
  return velocity;
}
