import { compare, experiment, param, view } from 'kernelpad';
import { improve } from './improve.wgsl';
import { ALPHA, BETA, futureOf, growthModel, improveOnCpu } from './model';

const blank = (states: number) => ({ value: new Float32Array(states), policy: new Float32Array(states) });

export default experiment({
  params: {
    levels: param.int(256, { min: 8, max: 4096, scale: 'log', label: 'Capital', unit: 'levels' }),
    shocks: param.int(24, { min: 1, max: 64, label: 'Productivity', unit: 'levels' }),
    sweeps: param.int(60, { min: 1, max: 500, label: 'Sweeps' }),
    share: param.choice('measured', ['half', 'measured', 'guided'], { role: 'tuning', label: 'Split' }),
  },
  presets: {
    test: { levels: 50, shocks: 3, sweeps: 3, share: 'half' },
    small: { levels: 128, shocks: 16, sweeps: 25 },
    full: { levels: 1024, shocks: 24, sweeps: 16 },
  },
  input: ({ params }) => growthModel(params.levels, params.shocks),
  cpu(model, { params }) {
    const output = blank(model.income.length);
    for (let sweep = 0; sweep < params.sweeps; sweep++)
      improveOnCpu({ ...model, ...output, future: futureOf(model, output.value) }, 0, model.income.length);
    return output;
  },
  gpu: {
    async split(model, gpu, { params }) {
      const output = blank(model.income.length);
      const data = { capital: model.capital, income: model.income, future: output.value };
      const [capital, income, future] = [data.capital, data.income, data.future].map((array) => gpu.array(array));
      const split = await gpu.split({
        data,
        output,
        cpu: improveOnCpu,
        gpu: (part, { start, end }) =>
          gpu.run(improve, { start, capital, income, future, ...part }, { threads: end - start }),
        policy: params.share === 'half' ? 0.5 : params.share,
      });
      let onGpu = 0;
      for (let sweep = 0; sweep < params.sweeps; sweep++) {
        // Each side needs what the other found, so the values make a round trip in every sweep.
        const next = futureOf(model, output.value);
        future.write(next);
        onGpu = (await split.run({ future: next })).gpu.indices / income.length;
      }
      return { ...output, onGpu };
    },
    async resident(model, gpu, { params: { levels, shocks, sweeps } }) {
      const [capital, income] = [gpu.array(model.capital), gpu.array(model.income)];
      const odds = gpu.array(model.odds, { shape: [shocks, shocks] });
      const [future, value, policy] = [0, 1, 2].map(() => gpu.zeros('f32', [shocks, levels]));
      const sweep = gpu.record(() => {
        gpu.matmul(odds, value, { into: future });
        gpu.run(improve, { start: 0, capital, income, future, value, policy }, { threads: value.length });
      });
      sweep.replay(sweeps);
      return { value: await value.read(), policy: await policy.read(), onGpu: 1 };
    },
  },
  // The best choices are worth nearly the same, so rounding may pick a neighbour.
  check: (actual, { expected, input: { capital } }) =>
    compare(actual, expected, { outputs: { policy: { absolute: capital[1] - capital[0] + 0.002 } } }),
  summary: ({ policy, onGpu = 0 }: { policy: Float32Array; onGpu?: number }, { input: { income } }) => ({
    'policy error': policy.reduce((most, k, i) => Math.max(most, Math.abs(k - ALPHA * BETA * income[i])), 0),
    'share of the GPU': onGpu,
  }),
  view({ policy }, { input: { capital, productivity: z } }) {
    const change = (policy as Float32Array).map((k, state) => k - capital[state % capital.length]);
    return view.heatmap(change, {
      shape: [z.length, capital.length],
      x: { label: 'Capital', range: [capital[0], capital[capital.length - 1]] },
      y: { label: 'Productivity', range: [z[0], z[z.length - 1]] },
      origin: 'bottom',
      colormap: 'diverging',
      range: [-0.15, 0.15],
      label: 'Change of capital',
      paths: [{ label: 'No change, in theory', x: z.map((z) => (ALPHA * BETA * z) ** (1 / (1 - ALPHA))), y: z }],
      caption: 'The best policy: build capital up on the left of the line, and run it down on the right.',
    });
  },
  // A choice costs a subtraction, a logarithm, a sum and two comparisons. A state has six numbers read or written.
  work: ({ income, capital }, { params: { sweeps } }) => ({
    bytes: sweeps * 24 * income.length,
    operations: sweeps * 5 * income.length * capital.length,
  }),
});
