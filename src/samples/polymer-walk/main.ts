import { compare, experiment, type Gpu, param, randomStream, view } from 'kernelpad';
import { walk } from './walk.wgsl';

const SEEDINGS = ['independent', 'overlapping'] as const;
type Chains = { chains: number; links: number; seed: number; seeding: (typeof SEEDINGS)[number] };

function walkOnCpu({ chains, links, seed, seeding }: Chains) {
  const ends = new Float64Array(3 * chains);
  for (let chain = 0; chain < chains; chain++) {
    let stream = randomStream(seed, chain);
    for (let link = 0; link < links; link++) {
      if (seeding === 'overlapping') stream = randomStream(seed, chain + link);
      const z = 2 * stream.nextUniform() - 1;
      const angle = 2 * Math.PI * (stream.nextUniform() - 0.5);
      const across = Math.sqrt(1 - z * z);
      ends[3 * chain] += across * Math.cos(angle);
      ends[3 * chain + 1] += across * Math.sin(angle);
      ends[3 * chain + 2] += z;
    }
  }
  return { ends };
}

function walkOnGpu({ chains, links, seed, seeding }: Chains, gpu: Gpu) {
  const ends = gpu.zeros('vec3f', chains);
  gpu.run(walk, { seed, links, ends }, { threads: chains, constants: { OVERLAP: seeding === 'overlapping' } });
  return { ends };
}

/** In theory the mean of R² is the number of links, and one chain says nothing about the next. */
function statistics(ends: ArrayLike<number>, { chains, links }: Chains) {
  let [squares, products] = [0, 0];
  for (let i = 0; i < ends.length; i++) {
    squares += ends[i] ** 2;
    products += ends[i] * ends[(i + 3) % ends.length];
  }
  const standardError = Math.sqrt((2 * links * (links - 1)) / (3 * chains));
  const mean = squares / chains;
  return { mean, errors: (mean - links) / standardError, correlation: products / squares };
}

export default experiment({
  params: {
    chains: param.int(2 ** 16, { min: 256, max: 2 ** 22, scale: 'log', label: 'Chains' }),
    links: param.int(200, { min: 2, max: 4096, scale: 'log', label: 'Links' }),
    seeding: param.choice('independent', SEEDINGS, { label: 'Streams', help: 'Overlapping ones are the mistake.' }),
  },
  presets: { test: { chains: 301, links: 9 }, small: { chains: 2 ** 13 }, full: { chains: 2 ** 18 } },
  input: ({ params, random }): Chains => ({ ...params, seed: random.u32(1)[0] }),
  cpu: walkOnCpu,
  gpu: walkOnGpu,
  // WGSL lets each sine and cosine be off by 2⁻¹¹.
  check: (actual, { expected, input }) => compare(actual, expected, { absolute: input.links * 2 ** -11 }),
  // A reference with the same mistake agrees with the GPU. Only theory can tell.
  validate({ ends }, { input }) {
    const { mean, errors, correlation } = statistics(ends, input);
    const message =
      `The mean R² is ${mean.toPrecision(4)}, which is ${Math.abs(errors).toFixed(1)} standard errors from ` +
      `${input.links}, and neighbouring chains have a correlation of ${correlation.toFixed(3)}.`;
    return { pass: Math.abs(errors) < 5 && Math.abs(correlation) < 5 / Math.sqrt(3 * input.chains), message };
  },
  summary({ ends }, { input }) {
    const { mean, errors, correlation } = statistics(ends, input);
    return { 'mean R²': mean, theory: input.links, 'standard errors off': errors, correlation };
  },
  async view(_, { input, gpu }) {
    const [chains, { links }] = [Math.min(input.chains, 2000), input];
    const both = SEEDINGS.map((seeding) => walkOnGpu({ ...input, chains, seeding }, gpu).ends);
    const [independent, overlapping] = both.map((end) =>
      gpu.map('sum / f32(i + 1)', { sum: gpu.scan(gpu.map('dot(end, end)', { end })) }),
    );
    const [left, right] = await Promise.all(both.map((ends) => ends.read()));
    const data = new Float32Array([...left, ...right.map((x, i) => (i % 3 ? x : x + 4 * Math.sqrt(links)))]);
    return [
      view.points(data, {
        shape: [2 * chains, 3],
        columns: [0, 1],
        values: Float32Array.from({ length: 2 * chains }, (_, i) => i % chains),
        label: 'Chain',
        caption: 'Where chains end. With overlapping streams (right), each ends beside the one before.',
      }),
      view.series(
        { independent, overlapping, theory: new Float32Array(chains).fill(links) },
        { xLabel: 'Chains', yLabel: 'Mean R² so far', caption: 'Overlapping streams settle far more slowly.' },
      ),
    ];
  },
  // A link takes half of a Philox block, of about 400 integer operations, and about 20 on floats.
  work: ({ chains, links }) => ({ bytes: 16 * chains, operations: 220 * chains * links }),
});
