/** Writes a chain of element-wise steps as one WGSL function, for a kernel to call in place of reading an array. */
import type { GpuArray } from '../../gpu/array';
import { sameLayout, widened } from '../../wgsl/layout';
import { arraysOf } from '../call';
import type { Job } from '../job';
import { invoke, isSingle } from '../kernels/invoke';
import type { KernelText } from '../kernels/kernel-text';
import type { Boundary } from '../options';
import { declareNeighbours, fillWindow, type Grid, gridOf } from './grid';
import type { Step } from './step';

/** WebGPU's default limit. */
const MOST_STORAGE_BUFFERS = 8;

/** The arrays that a step takes element by element. It needs all others in memory. */
const fusible = ({ call, shape }: Step) =>
  call.inputs.flatMap((input) =>
    input.kind === 'element' && (!isSingle(input.array) || shape.every((length) => length === 1)) ? [input.array] : [],
  );

/** Stores what `step` cannot take in, and gives the arrays that its kernel would bind. */
function bindingsOf(job: Job, step: Step, found = new Set<unknown>(), seen = new Set<Step>()): Set<unknown> {
  if (seen.has(step)) return found;
  seen.add(step);
  const elements = fusible(step);
  const whole = arraysOf(step.call);
  for (const array of elements) whole.splice(whole.indexOf(array), 1);
  for (const array of whole) found.add(job.stored(array));
  for (const global of step.call.globals.values()) if (isList(global.value)) found.add(global);
  for (const array of elements) {
    const inner = job.pendingStep(array);
    if (inner) bindingsOf(job, inner, found, seen);
    else found.add(job.stored(array));
  }
  return found;
}

const isList = (value: unknown) => Array.isArray(value) || ArrayBuffer.isView(value);

/** Stores the widest inputs of `step` until the rest fits into `room` bindings. Says whether it does. */
function fit(job: Job, step: Step, room: number): boolean {
  // What the first count stores is a binding wherever it appears, which only a second count sees.
  bindingsOf(job, step);
  while (bindingsOf(job, step).size > room) {
    const width = (array: GpuArray) => bindingsOf(job, job.pendingStep(array) as Step).size;
    const [widest] = fusible(step)
      .filter((array) => job.pendingStep(array))
      .sort((a, b) => width(b) - width(a));
    if (!widest) return false;
    job.stored(widest);
  }
  return true;
}

class Chain {
  readonly lines: string[] = [];
  readonly #values = new Map<GpuArray, string>();
  readonly #grids = new Map<string, Grid>();

  constructor(private readonly k: KernelText) {}

  valueOf(name: string, array: GpuArray): string {
    const step = this.k.job.pendingStep(array);
    const value =
      this.#values.get(array) ?? this.#let(name, step ? this.resultOf(step) : this.k.load(name, array, 'i'));
    this.#values.set(array, value);
    return value;
  }

  resultOf(step: Step): string {
    const { k } = this;
    const { call, shape, element } = step;
    const fused = fusible(step);
    const neighbours = new Map<GpuArray, string>();
    step.isUsed = true;
    const result = invoke(k, call, [], (input) => {
      if (input.kind === 'element')
        return fused.includes(input.array)
          ? this.valueOf(input.name, input.array)
          : k.load(input.name, input.array, '0u');
      if (input.kind === 'position' && input.name === 'i') return 'i';
      const grid = this.#gridOf(shape);
      if (input.kind === 'position') return `${grid.cell}.${{ column: 'x', row: 'y', layer: 'z' }[input.name]}`;
      const near =
        neighbours.get(input.array) ?? declareNeighbours(k, input.name, input.array, grid, step.boundary as Boundary);
      neighbours.set(input.array, near);
      if (input.kind === 'neighbour')
        return `${near}(i, ${grid.cell}, vec3i(${[...input.offset, 0, 0].slice(0, 3).join(', ')}))`;
      const window = k.unique(input.name);
      this.lines.push(fillWindow(k, window, input.layout, near, grid.cell));
      return window;
    });
    return sameLayout(call.result, element) ? result : `${k.type(element)}(${result})`;
  }

  #gridOf(shape: readonly number[]): Grid {
    let grid = this.#grids.get(String(shape));
    if (!grid) {
      grid = gridOf(this.k, shape);
      grid.cell = this.#let('cell', grid.cell);
      this.#grids.set(String(shape), grid);
    }
    return grid;
  }

  #let(name: string, value: string): string {
    const variable = this.k.unique(name);
    this.lines.push(`let ${variable} = ${value};`);
    return variable;
  }
}

function declareChain(k: KernelText, name: string, type: string, write: (chain: Chain) => string): void {
  const chain = new Chain(k);
  const result = write(chain);
  k.declare(`fn ${name}(i: u32) -> ${type} {\n  ${[...chain.lines, `return ${result};`].join('\n  ')}\n}`);
}

/** Declares `name(i)`, which gives an element of `array`. Call it after the kernel's own arrays are bound. */
export function declareSource(k: KernelText, array: GpuArray, name = 'element'): void {
  const step = k.job.pendingStep(array);
  const type = k.type(widened(array.element));
  if (step && !fit(k.job, step, MOST_STORAGE_BUFFERS - k.storageCount)) k.job.stored(array);
  const source = k.job.pendingStep(array);
  // WebGPU cannot bind an empty array.
  declareChain(k, name, type, (chain) =>
    !array.length ? `${type}()` : source ? chain.resultOf(source) : k.load('source', array, 'i'),
  );
}

/** What a kernel's name says of the steps that were fused into it. */
export const fusedLabel = (job: Job, array: GpuArray) => {
  const step = job.pendingStep(array);
  return step ? `_of_${step.call.label}` : '';
};

/** Runs a step, and all that it can take in, as one kernel. */
export function compute(job: Job, step: Step, out: GpuArray): void {
  step.isUsed = true;
  if (!out.length) return;
  const k = job.kernel(`${step.boundary === undefined ? 'map' : 'stencil'}_${step.call.label}`);
  k.writeInPlace('out', out);
  k.counts({ count: out.length });
  fit(job, step, MOST_STORAGE_BUFFERS - 1);
  declareChain(k, 'element', k.type(step.element), (chain) => chain.resultOf(step));
  // Several loads in flight help a large array, and several threads a small one.
  const items = out.length >= 2 ** 20 ? 4 : 1;
  k.declare(`const ITEMS = ${items}u;`);
  k.run(
    256,
    { threads: Math.ceil(out.length / items) },
    `
  for (var item = 0u; item < ITEMS; item++) {
    let i = (group * ITEMS + item) * LANES + local;
    if (i < toolkit.count) { out[i] = element(i); }
  }`,
  );
}
