import { type Context, type ParamsOf, param } from 'kernelpad';
import { MAX_SUBSETS } from './tuned.wgsl';

export const params = {
  items: param.int(2000, {
    label: 'Items',
    min: 1,
    max: 100_000,
    scale: 'log',
    replacedBy: 'instance',
    help: 'How many items to generate.',
  }),
  correlation: param.choice('strong', ['none', 'weak', 'strong'], {
    label: 'Correlation',
    replacedBy: 'instance',
    help: 'How closely profit follows weight. The closer, the less can be pruned.',
  }),
  maxWeight: param.int(1000, {
    label: 'Largest weight',
    min: 1,
    max: 10_000_000,
    scale: 'log',
    replacedBy: 'instance',
    help: 'Generated weights run from 1 to this.',
  }),
  capacity: param.float(0, {
    label: 'Capacity',
    min: 0,
    help: "0 takes the file's own, or half the generated items' weight.",
  }),
  columns: param.text('', {
    label: 'Columns',
    help: "A table's profit and weight columns, by name or number from 0: price, kg",
  }),
  weightFirst: param.bool(false, { label: 'Weight first', help: 'For a file of numbers that lists "weight profit".' }),
  subsets: param.int(MAX_SUBSETS, {
    label: 'Subsets',
    min: 2,
    max: MAX_SUBSETS,
    role: 'tuning',
    help: 'The most subsets that one dispatch tries. Fewer means more dispatches.',
  }),
  memory: param.float(2, {
    label: 'GPU memory',
    min: 0.001,
    max: 64,
    scale: 'log',
    unit: 'GB',
    role: 'tuning',
    help: 'A variant that needs more GPU memory is skipped.',
  }),
  threads: param.threads(),
};

export type Params = ParamsOf<typeof params>;
export type RunContext = Context<Params>;
