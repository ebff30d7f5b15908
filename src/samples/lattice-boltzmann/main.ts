import { experiment, type Gpu, param, view } from 'kernelpad';
import { advance, fill } from './lattice.wgsl';
import { type Flow, simulate } from './reference';

/** Whether a point is inside, in heights of the channel from the obstacle's centre. */
const OBSTACLES = {
  plate: (x: number, y: number) => Math.abs(x + y) < 0.16 && Math.abs(x - y) < 0.04,
  cylinder: (x: number, y: number) => Math.hypot(x, y - 0.03) < 0.09,
  none: () => false,
};

const SPIN = 'select((u(1, 0).y - u(-1, 0).y - u(0, 1).x + u(0, -1).x) / 2, -1, solid == 1)';

const laidOut = (BY_DIRECTION: boolean) => async (flow: Flow, gpu: Gpu) => {
  const { channel, steps } = flow;
  const shape = [channel.height, channel.width];
  const [solid, velocity, spin] = [
    gpu.array(flow.solid, { shape }),
    gpu.zeros('vec2f', shape),
    gpu.zeros('f32', shape),
  ];
  const states = [0, 1].map(() => gpu.zeros('f32', 9 * solid.length));
  const threads: [number, number] = [channel.width, channel.height];
  const takeStep = (turn: number, KEEPS_VELOCITY: boolean) => {
    const bindings = { channel, solid, velocity, before: states[turn], after: states[1 - turn] };
    gpu.run(advance, bindings, { threads, constants: { BY_DIRECTION, KEEPS_VELOCITY } });
  };
  const turns = [0, 1].map((turn) => gpu.record(() => takeStep(turn, false)));
  const picture = () =>
    view.heatmap(gpu.stencil(SPIN, { u: velocity, solid }, { into: spin }), {
      label: 'Vorticity',
      colormap: 'diverging',
      range: [-0.03, 0.03],
      noData: -1,
      caption: 'The fluid moves to the right. The two colours turn in opposite senses.',
    });

  gpu.run(fill, { channel, after: states[0] }, { threads, constants: { BY_DIRECTION } });
  for (let step = 0; step < steps; step++) {
    const isShown = (steps - 1 - step) % 25 === 0;
    if (isShown) takeStep(step % 2, true);
    else turns[step % 2].replay();
    if (isShown) await gpu.frame(picture);
  }
  return { velocity };
};

export default experiment({
  params: {
    width: param.int(384, { min: 4, max: 3072, scale: 'log', unit: 'cells' }),
    height: param.int(128, { min: 8, max: 1024, scale: 'log', unit: 'cells', help: 'With the two walls.' }),
    steps: param.int(1800, { min: 1, max: 20_000, scale: 'log' }),
    viscosity: param.float(0.012, { min: 0.01, max: 0.5, scale: 'log' }),
    obstacle: param.choice('plate', ['plate', 'cylinder', 'none']),
  },
  presets: {
    test: { width: 67, height: 15, steps: 4 },
    small: { width: 64, height: 28, steps: 300 },
    full: { width: 3072, height: 1024, steps: 30 },
  },
  input({ params: { width, height, steps, viscosity, obstacle } }): Flow {
    const solid = new Uint32Array(width * height).map((_, cell) => {
      const [x, y] = [cell % width, Math.floor(cell / width)];
      return Number(y === 0 || y === height - 1 || OBSTACLES[obstacle]((x - width / 6) / height, y / height - 0.5));
    });
    // This force keeps up the starting speed, as a mean, in an empty channel.
    const speed = 0.1;
    const force = (12 * viscosity * speed) / (height - 2) ** 2;
    return { channel: { width, height, speed, rate: 1 / (3 * viscosity + 0.5), force }, solid, steps };
  },
  cpu: (flow, { progress }) => ({ velocity: simulate(flow, progress) }),
  gpu: { byCell: laidOut(false), byDirection: laidOut(true) },
  check: { absolute: 2e-4 },
  summary: ({ velocity }) => ({
    'fastest flow to the right': velocity.reduce((a, u, i) => (i % 2 ? a : Math.max(a, u))),
  }),
  // A step reads and writes nine floats a cell, and reads whether it is solid.
  work: ({ solid, steps }) => ({ bytes: 76 * solid.length * steps, operations: 120 * solid.length * steps }),
});
