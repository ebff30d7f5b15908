/** The simulator, in Node on one thread: its race check beside wgsl_reflect's, and its pace on other kernels. */
import { detectRaces } from 'wgsl_reflect';
import { readFolder } from '../../cli/folder';
import { formatCount, formatMs } from '../../src/report/format';
import { compile } from '../../src/simulator';
import { bytesOf } from '../../src/wgsl/scalars';
import { shaderFromSource } from '../../src/wgsl/shader';
import type { Bench } from '../bench';

const files = readFolder('bench/experiments/simulator');

interface Work {
  code: string;
  workgroups: number;
  arrays: Record<string, Uint32Array | Float32Array>;
  isRight(): boolean;
}

function reduction(code: string, count: number): Work {
  const values = Uint32Array.from({ length: count }, (_, i) => (i * 7919) % 1000);
  const sums = new Uint32Array(count / 256);
  const total = (array: Uint32Array) => array.reduce((a, b) => a + b);
  return { code, workgroups: sums.length, arrays: { values, sums }, isRight: () => total(sums) === total(values) };
}

function saxpy(count: number): Work {
  const [x, y] = [Float32Array.from({ length: count }, (_, i) => i), new Float32Array(count).fill(1)];
  const isRight = () => y.every((value, i) => value === 2 * i + 1);
  return { code: files['saxpy.wgsl'], workgroups: count / 256, arrays: { x, y }, isRight };
}

function gravity(count: number): Work {
  const bodies = Float32Array.from({ length: 4 * count }, (_, i) => (i % 4 === 3 ? 1 : Math.sin(i * i)));
  const pulls = new Float32Array(4 * count);
  // Equal masses pull each other equally, so the pulls cancel.
  const sum = (size: (pull: number) => number) => pulls.reduce((total, pull) => total + size(pull), 0);
  const isRight = () => Math.abs(sum(Number)) < 1e-5 * sum(Math.abs);
  return { code: files['gravity.wgsl'], workgroups: count / 64, arrays: { bodies, pulls }, isRight };
}

/** From the text, so parsing and compiling count. Each gives the number of races. */
function simulate({ code, workgroups, arrays }: Work, races = true): number {
  const resources = Object.fromEntries(Object.entries(arrays).map(([name, array]) => [name, bytesOf(array)]));
  const program = compile(shaderFromSource('kernel.wgsl', code), 'main', { races });
  return program.run({ resources, workgroups: [workgroups, 1, 1] }).findings.length;
}

const peer = ({ code, workgroups, arrays }: Work) =>
  detectRaces(code, 'main', [workgroups, 1, 1], { 0: { ...Object.values(arrays) } }).races.length;

/** The median of five. */
function time(make: () => Work, run: (work: Work) => number): number {
  const times = [0, 1, 2, 3, 4].map(() => {
    const work = make();
    const start = performance.now();
    const races = run(work);
    const ms = performance.now() - start;
    if (races || !work.isRight()) throw new Error('A correct kernel gave a wrong result, or a race.');
    return ms;
  });
  return times.sort((a, b) => a - b)[2];
}

export default async (bench: Bench) => {
  const code = files['reduce.wgsl'];
  const racy = () => reduction(code.replace(/workgroupBarrier\(\);\s*}/, '}'), 256);
  if (!simulate(racy()) || !peer(racy())) throw new Error('A missing barrier was not found.');
  for (const count of [2 ** 10, 2 ** 15]) {
    const [ours, theirs] = [simulate, peer].map((run) => time(() => reduction(code, count), run));
    bench.add({
      work: `Race check of a tree reduction of ${formatCount(count)} values, from its text`,
      measured: formatMs(ours),
      peer: `wgsl_reflect's detectRaces ${formatMs(theirs)}`,
      ratio: theirs / ours,
      target: '10×',
      met: theirs / ours >= 10,
    });
  }

  const others: Record<string, () => Work> = {
    'a tree reduction of 2²⁰ values': () => reduction(code, 2 ** 20),
    'a subgroup reduction of 2²⁰ values': () => reduction(files['subgroup-reduce.wgsl'], 2 ** 20),
    'saxpy of 2²⁰ values': () => saxpy(2 ** 20),
    'the tiled gravity of 2,048 bodies': () => gravity(2048),
  };
  for (const [name, make] of Object.entries(others)) {
    const [plain, checked] = [false, true].map((races) => formatMs(time(make, (work) => simulate(work, races))));
    bench.add({ work: `Simulating ${name}`, measured: `${plain}; with the race check ${checked}` });
  }
};
