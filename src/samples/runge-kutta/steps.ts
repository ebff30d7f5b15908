import type { Gpu, GpuArray, Pictures } from 'kernelpad';
import type { Membrane } from './membrane';

/** A mass's height changes by its velocity, and its velocity by the pull of four springs. */
const SLOPE = 'vec2f(y.y, y(-1, 0).x + y(1, 0).x + y(0, -1).x + y(0, 1).x - 4 * y.x)';

/** Two states, and for each the recording of a step from it to the other. */
function prepare(gpu: Gpu, { side, h, start }: Membrane, lazy: boolean) {
  const shape = [side, side];
  const states = [gpu.array(start, { type: 'vec2f', shape }), gpu.zeros('vec2f', shape)];
  const points = [0, 1, 2].map(() => gpu.zeros('vec2f', shape));
  // A lazy slope is never stored: it is worked out inside each kernel that uses it.
  const slope = (y: GpuArray) => gpu.stencil(SLOPE, { y }, { boundary: 0, lazy });
  const turns = states.map((y, turn) =>
    gpu.record(() => {
      const along = (k: GpuArray, h: number, into: GpuArray) => gpu.map('y + h * k', { y, k, h }, { into });
      const k1 = slope(y);
      const k2 = slope(along(k1, h / 2, points[0]));
      const k3 = slope(along(k2, h / 2, points[1]));
      const k4 = slope(along(k3, h, points[2]));
      gpu.map('y + h / 6 * (k1 + 2 * k2 + 2 * k3 + k4)', { y, h, k1, k2, k3, k4 }, { into: states[1 - turn] });
    }),
  );
  return { states, turns };
}

/** The state lives on the host, and visits the GPU for each step. */
export async function copying(membrane: Membrane, gpu: Gpu) {
  const { states, turns } = prepare(gpu, membrane, false);
  const y = membrane.start;
  for (let step = 0; step < membrane.steps; step++) {
    if (step > 0) states[0].write(y);
    turns[0].replay();
    await states[1].read(y);
  }
  return { y };
}

/** The state stays on the GPU until the end. */
export const resident =
  ({ lazy }: { lazy: boolean }, picture: (y: GpuArray, membrane: Membrane) => Pictures) =>
  async (membrane: Membrane, gpu: Gpu) => {
    const { states, turns } = prepare(gpu, membrane, lazy);
    for (let step = 0; step < membrane.steps; step++) {
      if (step % 2 === 0) await gpu.frame(() => picture(states[0], membrane));
      turns[step % 2].replay();
    }
    return { y: await states[membrane.steps % 2].read(membrane.start) };
  };
