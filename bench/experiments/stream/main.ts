/** An array through a budget of GPU memory: streamed, and a tile at a time with a wait after each. */
import { experiment, param } from 'kernelpad';
import { churn } from './churn.wgsl';

/** The CPU would take minutes over every element. */
const CHECKED_EVERY = 4099;
const sampled = (y: Uint32Array) =>
  Uint32Array.from({ length: y.length / CHECKED_EVERY }, (_, i) => y[i * CHECKED_EVERY]);

export default experiment({
  params: { n: param.int(2 ** 20), rounds: param.int(100), budget: param.int(2 ** 20) },
  input: ({ params, random }) => ({ y: random.u32(params.n) }),
  cpu: ({ y }, { params }) =>
    sampled(y).map((first) => {
      let value = first;
      for (let i = 0; i < params.rounds; i++) value = Math.imul(value ^ (value >>> 15), 2654435761);
      return value;
    }),
  gpu: {
    async inTurn({ y }, gpu, { params: { rounds, budget } }) {
      for (let start = 0; start < y.length; start += budget / 4) {
        const part = y.subarray(start, start + budget / 4);
        const tile = gpu.array(part);
        gpu.run(churn, { rounds, y: tile }, { threads: tile.length });
        await tile.read(part);
        tile.free();
      }
      return sampled(y);
    },
    async streamed({ y }, gpu, { params: { rounds, budget } }) {
      await gpu.stream({ input: { y }, output: { y }, budget }, ({ y }) =>
        gpu.run(churn, { rounds, y }, { threads: y.length }),
      );
      return sampled(y);
    },
  },
});
