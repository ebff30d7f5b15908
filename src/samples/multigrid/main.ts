import { experiment, type Gpu, param, view } from 'kernelpad';
import { coarseCycle, coarsen, correct, type Grid, relax } from './cycle.wgsl';
import { type Poisson, residualLeft, solve } from './reference';

/** Grids with a side of up to `merged` are left to one workgroup. */
const vCycles = (merged: number) => ({
  setup({ side, cycles, b: charges }: Poisson, gpu: Gpu) {
    const pointsFrom = (side: number): number => (side < 3 ? 0 : side ** 3 + pointsFrom((side + 1) / 2));
    const split = Math.ceil(pointsFrom(side) / 2);
    const [u, result] = [gpu.zeros('f32', 2 * split), gpu.zeros('f32', [side, side, side])];
    u.write(charges);
    const b = gpu.map('u[2 * (i % split) + i / split]', { u, split }, { lazy: false });
    function cycle(grid: Grid): unknown {
      if (grid.side <= merged) return gpu.run(coarseCycle, { grid, u, b }, { workgroups: 1 });
      const [inner, half] = [grid.side - 2, (grid.side - 1) / 2];
      for (const colour of [0, 1, 0, 1]) gpu.run(relax, { grid, colour, u, b }, { threads: [half, inner, inner] });
      if (grid.side === 3) return;
      gpu.run(coarsen, { grid, u, b }, { threads: [half - 1, half - 1, half - 1] });
      cycle({ side: half + 1, start: grid.start + grid.side ** 3 });
      gpu.run(correct, { grid, u }, { threads: [half, inner, inner] });
      for (const colour of [0, 1, 0, 1]) gpu.run(relax, { grid, colour, u, b }, { threads: [half, inner, inner] });
    }
    const once = gpu.record(() => cycle({ side, start: 0 }));
    return () => {
      u.clear();
      once.replay(cycles);
      return { u: gpu.map('u[i / 2 + i % 2 * split]', { u, split }, { into: result }) };
    };
  },
  run: <Output>(solveFromZero: () => Output) => solveFromZero(),
});

export default experiment({
  params: {
    levels: param.int(7, { min: 2, max: 8, help: 'The finest grid has 2 to this power cells along each edge.' }),
    cycles: param.int(4, { min: 1, max: 20 }),
  },
  presets: { test: { levels: 4, cycles: 2 }, small: { levels: 5 }, full: { levels: 8, cycles: 2 } },
  input({ params: { levels, cycles }, random }): Poisson {
    const [side, quarter] = [2 ** levels + 1, 2 ** levels / 4];
    const b = new Float32Array(side ** 3);
    // Upright rods of charge, of each sign in turn.
    for (let rod = 0; rod < 12; rod++) {
      const foot = random.int(1, side - 2) * side + random.int(1, side - 2);
      for (let z = quarter; z <= 3 * quarter; z++) b[z * side * side + foot] += (-1) ** rod;
    }
    return { side, cycles, b };
  },
  cpu: (problem) => ({ u: solve(problem) }),
  gpu: { everyLevel: vCycles(0), coarseMerged: vCycles(9) },
  check: { absolute: 1e-5 },
  summary: ({ u }, { input }) => ({ unknowns: (input.side - 2) ** 3, 'residual left': residualLeft(u, input) }),
  view({ u }, { input: { side } }) {
    const middle = u.slice((side - 1) / 2, (side + 1) / 2);
    return view.heightField(middle, { shape: [side, side], caption: 'The potential halfway up the cube.' });
  },
  // For each point of every grid, four sweeps move 12 bytes, and each way between two grids about 9.
  work: ({ b, cycles }) => ({ bytes: (8 / 7) * 66 * b.length * cycles, operations: (8 / 7) * 80 * b.length * cycles }),
});
