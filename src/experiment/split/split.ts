/** One range of indices, done by CPU threads and the GPU together. */
import type { GpuArray } from '../../gpu/array';
import { BINDING_ALIGNMENT } from '../../gpu/backend';
import type { Compute } from '../../gpu/compute';
import type { NumberArray } from '../../gpu/element-type';
import { usage } from '../../gpu/errors';
import { commonCount, type HostArrays, type Rows, rowsOf, type Tiles } from '../../toolkit/streaming/rows';
import { defaultThreadCount, MOST_THREADS } from '../threads/count';
import { nameOfBody } from '../threads/team';
import type { LoopBody } from '../threads/threads';
import { type CrewLink, crew } from './crew-link';
import { Schedule, type Share, type SplitPolicy } from './schedule';

type Bare<Arrays> = { [Name in keyof Arrays]: Arrays[Name] extends { data: infer Data } ? Data : Arrays[Name] };

export interface SplitOptions<Data, Output> {
  /** What the CPU's threads read. They get a copy. */
  data: Data;
  /** Filled in place by each run. The range is their first axis. */
  output: Output;
  /** An exported function, as for `threads.for`. It gets `data` and the outputs, and writes its range of them. */
  cpu: LoopBody<NoInfer<Data & Bare<Output>>>;
  /** Queues the work on a range. The arrays are that range of the outputs. */
  gpu(output: Tiles<Output>, range: { start: number; end: number }): void | Promise<void>;
  /** The GPU's share from 0 to 1, or how to find it. Default `guided`. */
  policy?: SplitPolicy;
  /** Ranges start at multiples of this. Default 64. */
  grain?: number;
  /** Default: one for each core, but for the one that drives the GPU. */
  threads?: number;
  /** Further threads that only keep cores busy during a run. */
  load?: number;
}

function checkCount(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most)
    throw usage(`gpu.split's ${name} must be a whole number from ${least} to ${most}, but is ${value}.`);
}

export class Split<Data = unknown> {
  /** @internal Reachable, so that the arrays live as long as the split does. */
  readonly onGpu: Record<string, GpuArray> = {};
  readonly #link: CrewLink;
  readonly #data: Record<string, unknown>;
  readonly #outputs: Map<string, Rows>;
  readonly #schedule: Schedule;
  /** @internal */
  readonly opened: Promise<void>;
  #id = 0;
  #state: 'idle' | 'running' | 'freed' = 'idle';

  /** @internal */
  constructor(gpu: Compute, options: SplitOptions<Record<string, unknown>, HostArrays>) {
    const { policy = 'guided', grain = 64, threads = Math.max(1, defaultThreadCount() - 1), load = 0 } = options;
    if (!crew.link) throw usage('gpu.split works only in the GPU variant of an experiment.');
    if (policy !== 'guided' && policy !== 'measured' && !(typeof policy === 'number' && policy >= 0 && policy <= 1))
      throw usage(`gpu.split's policy must be from 0 to 1, 'measured' or 'guided', but is ${JSON.stringify(policy)}.`);
    checkCount('grain', grain, 1, 2 ** 30);
    checkCount('threads', threads, 1, MOST_THREADS);
    checkCount('load', load, 0, MOST_THREADS);
    this.#link = crew.link;
    this.#data = { ...options.data };
    this.#outputs = rowsOf(options.output ?? {}, "gpu.split's output");
    const length = commonCount([...this.#outputs], 'gpu.split');

    const data = { ...this.#data };
    const widths: Record<string, number> = {};
    let aligned = grain;
    for (const [name, rows] of this.#outputs) {
      if (name in data) throw usage(`${name} is in both the data and the output of gpu.split. Give them two names.`);
      // An output may be an array of `data` too. The threads must not then read what they write.
      data[name] = rows.data.slice();
      widths[name] = rows.part(0, 1).length;
      this.onGpu[name] = gpu.zeros(rows.type, rows.shapeOf(length));
      while ((aligned * rows.rowBytes) % BINDING_ALIGNMENT) aligned *= 2;
    }
    this.#schedule = new Schedule(length, aligned, policy, {
      cpu: (start, end) => this.#onThreads(start, end),
      gpu: (start, end) => this.#onDevice(options.gpu, start, end),
    });
    const { call, files, source } = this.#link;
    const order = { files, body: nameOfBody(source, options.cpu), data, widths, threads, load };
    this.opened = call('open', order).then((id) => {
      this.#id = id;
    });
  }

  /** Fills the outputs, and says what each side did. `changed` gives the threads new contents for arrays of `data`. */
  async run(changed: Partial<Data> = {}): Promise<{ gpu: Share; cpu: Share }> {
    if (this.#state === 'freed') throw usage('This split has been freed. To keep one between runs, make it in setup.');
    if (this.#state === 'running') throw usage('A split runs once at a time. Await its last run first.');
    for (const [name, values] of Object.entries(changed)) {
      const old = this.#data[name] as NumberArray | undefined;
      if (
        !ArrayBuffer.isView(values) ||
        values.constructor !== old?.constructor ||
        values.byteLength !== old.byteLength
      )
        throw usage(
          `Only a typed array of the split's data can change, to one of its type and length. ${name} is not.`,
        );
    }
    const { call, userConsole } = this.#link;
    this.#state = 'running';
    try {
      const began = call('begin', this.#id, changed as Record<string, NumberArray>, userConsole.on);
      return (await Promise.all([this.#schedule.run(), began]))[0];
    } finally {
      if (this.#state === 'running') this.#state = 'idle';
      void call('end');
      if (userConsole.on) await call('rest');
    }
  }

  /** @internal */
  destroy(): void {
    this.#state = 'freed';
    this.opened.then(() => this.#link.call('close', this.#id)).catch(() => {});
  }

  async #onThreads(start: number, end: number): Promise<void> {
    const parts = await this.#link.call('work', this.#id, start, end);
    for (const [name, rows] of this.#outputs) rows.part(start, end).set(parts[name]);
  }

  async #onDevice(work: SplitOptions<unknown, HostArrays>['gpu'], start: number, end: number): Promise<void> {
    const parts = Object.fromEntries(Object.entries(this.onGpu).map(([name, all]) => [name, all.slice(start, end)]));
    await work({ ...parts } as Tiles<HostArrays>, { start, end });
    await Promise.all([...this.#outputs].map(([name, rows]) => parts[name].read(rows.part(start, end))));
  }
}
