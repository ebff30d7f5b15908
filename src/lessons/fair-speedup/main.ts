import { experiment, param } from 'kernelpad';
import { auditRival, windowSums } from './audit';
import { contender } from './contender';
import { rival } from './rival';

const WIDTH = 200;

// Done once, here, so that it is never timed.
const objection = auditRival(WIDTH);

export default experiment({
  params: {
    n: param.int(1_000_000, { label: 'Windows', min: 1, max: 10_000_000, scale: 'log' }),
    audit: param.bool(false, { label: 'Audit the rival', help: 'Fails the run if rival.ts is wasteful.' }),
  },
  presets: { small: { n: 5000 } },
  input: ({ params, random }) => ({ values: random.u32(params.n + WIDTH - 1, 100) }),
  cpu: ({ values }): { sums: Uint32Array; objection?: string } => ({ sums: rival(values, WIDTH) }),
  gpu: async ({ values }, gpu) => ({ sums: await contender(gpu, values, WIDTH), objection }),
  expected: ({ values }) => ({ sums: windowSums(values, WIDTH) }),
  validate: (output, { params }) => !(params.audit && output.objection) || { pass: false, message: output.objection },
  summary: ({ sums }) => ({ windows: sums.length }),
});
