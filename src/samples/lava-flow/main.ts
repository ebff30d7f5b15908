import { experiment, param, toEsriGrid } from 'kernelpad';
import { check } from './check';
import { validate } from './comparisons';
import { summarise, thicknessOf } from './measures';
import { AT_START, DEFAULT_COOLING, DEFAULT_RELAXATION, type Eruption, NEVER } from './model';
import { pictures } from './pictures';
import { reference } from './reference';
import { saveState } from './saved-state';
import { loadScenario } from './scenario';
import { MAX_SIDE } from './terrain';
import { textbook } from './textbook';
import { threads } from './threads';
import { tuned } from './tuned';

export default experiment({
  params: {
    hours: param.float(2, {
      label: 'Duration',
      min: 0.01,
      max: 10_000,
      scale: 'log',
      unit: 'h',
      help: 'The simulated time.',
    }),
    steps: param.int(0, {
      label: 'Steps',
      min: 0,
      max: 10_000_000,
      help: 'Above 0, the run takes this many steps, however many hours they are.',
    }),
    vents: param.text('', {
      label: 'Vents',
      help: 'row,column,m³/s, counted from 0, with ; between vents. Empty: those of the scenario.',
    }),
    size: param.int(192, {
      label: 'Size',
      min: 16,
      max: MAX_SIDE,
      scale: 'log',
      unit: 'cells',
      replacedBy: '.asc',
      help: 'The side of the built-in volcano.',
    }),
    cooling: param.float(DEFAULT_COOLING, {
      label: 'Cooling',
      min: 0.1,
      max: 1000,
      scale: 'log',
      help: 'The cooling coefficient, δ.',
    }),
    relaxation: param.float(DEFAULT_RELAXATION, {
      label: 'Relaxation',
      min: 0.05,
      max: 1,
      help: 'The share of the longest safe step that is taken. It changes the flow.',
    }),
    workgroups: param.int(0, {
      label: 'Workgroups',
      min: 0,
      max: 4096,
      role: 'tuning',
      help: 'How many share the tiles of the tuned variant. 0 suits the adapter.',
    }),
    threads: param.threads(),
  },
  presets: {
    test: { size: 24, hours: 0.04 },
    small: { size: 48, hours: 0.15 },
    full: { size: 442, hours: 240 },
  },
  data: {
    terrain: {
      help: 'An ESRI ASCII grid of altitudes, in metres. With it, a SCIARA scenario: Vents.asc, EmissionRate.txt and RealEvent.asc. Add a saved state.json to go on from it.',
    },
  },
  input({ params, data, random, note }): Eruption {
    const { cooling, relaxation, steps, hours } = params;
    const scenario = loadScenario(data.terrain, params, () => random.next(), note);
    const before = scenario.start ?? AT_START;
    const lastStep = steps ? before.steps + steps : NEVER;
    const lastSecond = steps ? NEVER : Math.round(before.seconds + hours * 3600);
    return { ...scenario, cooling, relaxation, lastStep, lastSecond };
  },
  cpu: { reference, threads },
  gpu: { textbook, tuned },
  check,
  validate: (output, { input }) => validate(output, input),
  summary: (output, { input }) => summarise(output, input),
  view: (output, { input }) => pictures(input, output),
  files: {
    'state.json': (output, { input }) => saveState(output, input),
    'thickness.asc'(output, { input: { rows, columns, west, south, cellSize, ground } }) {
      const data = Float32Array.from(thicknessOf(output), (height, cell) =>
        Number.isNaN(ground[cell]) ? Number.NaN : height,
      );
      return toEsriGrid({ data, shape: [rows, columns], west, south, cellWidth: cellSize, cellHeight: cellSize });
    },
  },
  // Most cells are dry, and cost the textbook their 24 bytes and one word of their plan. Tuned skips them.
  work({ rows, columns }) {
    const dryGrid = { bytes: 28 * rows * columns };
    return { kernels: { plan: dryGrid, update: dryGrid } };
  },
});
