/** The policies of `gpu.split`, on work that the two sides do at a like speed. */
import { type Context, experiment, type Gpu, param, type Split, type SplitPolicy } from 'kernelpad';
import { chain } from './chain.wgsl';

export function chains({ y, rounds }: { y: Uint32Array; rounds: number }, start: number, end: number): void {
  for (let index = start; index < end; index++) {
    let value = index;
    for (let i = 0; i < rounds; i++) value = Math.imul(value ^ (value >>> 15), 2654435761);
    y[index] = value;
  }
}

const under = (policy: SplitPolicy) => ({
  async setup(_: unknown, gpu: Gpu, { params }: Context<Record<'n' | 'rounds' | 'load', number>>) {
    const { n, rounds, load } = params;
    const y = new Uint32Array(n);
    const split = await gpu.split({
      data: { rounds },
      output: { y },
      cpu: chains,
      gpu: ({ y }, { start }) => gpu.run(chain, { start, rounds, y }, { workgroups: 1 }),
      policy,
      load,
    });
    return { y, split };
  },
  async run({ y, split }: { y: Uint32Array; split: Split }) {
    await split.run();
    return { y };
  },
});

export default experiment({
  params: { n: param.int(2 ** 14), rounds: param.int(100), load: param.int(0, { min: 0, role: 'tuning' }) },
  cpu(_, { params: { n, rounds } }) {
    const y = new Uint32Array(n);
    chains({ y, rounds }, 0, n);
    return { y };
  },
  gpu: {
    cpuAlone: under(0),
    gpuAlone: under(1),
    half: under(0.5),
    measured: under('measured'),
    guided: under('guided'),
  },
});
