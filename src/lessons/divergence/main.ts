import { experiment, param } from 'kernelpad';
import { scramble } from './scramble.wgsl';

const ROUNDS = 24;

function scrambleLeft(x: number) {
  for (let round = 0; round < ROUNDS; round++) x = Math.imul(x, 1664525) + 1013904223;
  return x;
}

function scrambleRight(x: number) {
  for (let round = 0; round < ROUNDS; round++) x = Math.imul(x ^ (x >>> 15), 69069);
  return x;
}

export default experiment({
  params: { n: param.int(1_000_000, { label: 'Samples', min: 1, max: 10_000_000, scale: 'log' }) },
  presets: { small: { n: 4000 } },
  input: ({ params, random }) => ({ signal: random.u32(params.n) }),
  cpu: ({ signal }) => ({ scrambled: signal.map((x, i) => (i % 2 ? scrambleRight(x) : scrambleLeft(x))) }),
  async gpu({ signal }, gpu) {
    const scrambled = gpu.zeros('u32', signal.length);
    gpu.run(scramble, { signal, scrambled }, { threads: signal.length });
    return { scrambled: await scrambled.read() };
  },
});
