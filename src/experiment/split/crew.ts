/**
 * The CPU's half of a split. It is a worker of its own that leads a pool of threads, because the GPU's worker can
 * neither make shared memory nor wait on it.
 */
import type { NumberArray } from '../../gpu/element-type';
import type { Source, WorkerServices } from '../source';
import type { Thread } from '../threads/letters';
import type { Pool } from '../threads/pool';
import { Team } from '../threads/team';
import type { LoopBody } from '../threads/threads';
import { WgslModules } from '../wgsl-modules';

export interface JobOrder {
  files: Record<string, string>;
  /** Among the experiment's exports. */
  body: string;
  data: Record<string, unknown>;
  /** The numbers that each index has in each output. */
  widths: Record<string, number>;
  threads: number;
  load: number;
}

interface Job extends Pick<JobOrder, 'widths' | 'load'> {
  team: Team;
  body: LoopBody<object>;
  data: Record<string, unknown>;
}

export class Crew {
  readonly #jobs = new Map<number, Job>();
  readonly #busybodies: Thread[] = [];
  #loaded?: { text: string; source: Source };
  #current?: Job;
  #lastId = 0;
  /** A pool may replace its threads as it comes to rest. */
  #resting?: Promise<void>;

  constructor(
    private readonly services: WorkerServices,
    private readonly pool: Pool,
    private readonly spawnBusybody: () => Thread,
  ) {}

  async open({ files, body, data, widths, threads, load }: JobOrder): Promise<number> {
    await this.#resting;
    const source = await this.#load(files);
    while (this.#busybodies.length < load) {
      const worker = this.spawnBusybody();
      this.#busybodies.push(worker);
      await new Promise((resolve) => (worker.onmessage = resolve));
    }
    const team = new Team(this.pool, { source, files }, () => threads);
    const job = {
      team,
      body: source.exported.get(body) as LoopBody<object>,
      data: await team.share(data),
      widths,
      load,
    };
    this.#current = job;
    this.#jobs.set(++this.#lastId, job);
    return this.#lastId;
  }

  /** Starts a run, with new contents for some of the arrays. */
  begin(id: number, changed: Record<string, NumberArray>, logging: boolean): void {
    const { data, load } = this.#jobs.get(id) as Job;
    this.services.setLogging(logging);
    for (const [name, values] of Object.entries(changed)) (data[name] as NumberArray).set(values);
    for (const worker of this.#busybodies.slice(0, load)) worker.postMessage(true);
  }

  /** Gives each output's part for this range. */
  async work(id: number, start: number, end: number): Promise<Record<string, NumberArray>> {
    const job = this.#jobs.get(id) as Job;
    await this.#resting;
    if (this.#current !== job) await job.team.resume();
    this.#current = job;
    job.team.over(start, end - start, job.body, job.data, { schedule: 'dynamic' });
    const parts = Object.entries(job.widths).map(([name, width]) => {
      const whole = job.data[name] as NumberArray;
      // Unlike `slice`, this makes a copy that is not shared.
      return [name, Reflect.construct(whole.constructor, [whole.subarray(start * width, end * width)])];
    });
    return Object.fromEntries(parts);
  }

  end(): void {
    for (const worker of this.#busybodies) worker.postMessage(false);
  }

  /** Lets the threads go of their data, and brings in what they logged. */
  rest(): Promise<void> {
    this.#current = undefined;
    this.#resting = this.pool.rest();
    return this.#resting;
  }

  close(id: number): Promise<void> {
    this.#jobs.delete(id);
    return this.rest();
  }

  async #load(files: Record<string, string>): Promise<Source> {
    const text = JSON.stringify(files);
    if (this.#loaded?.text === text) return this.#loaded.source;
    this.services.setLogging(false);
    const source = this.services.load(files, new WgslModules(files));
    await source.evaluate();
    this.#loaded = { text, source };
    return source;
  }
}

/** A thread of the background load. It keeps a core busy from a message of `true` until one of `false`. */
export function serveAsBusybody(port: MessagePort): void {
  const { port1: self, port2: again } = new MessageChannel();
  let isBusy = false;
  self.onmessage = () => {
    for (const until = performance.now() + 1; performance.now() < until; );
    if (isBusy) again.postMessage(0);
  };
  port.onmessage = ({ data }) => {
    if (data && !isBusy) again.postMessage(0);
    isBusy = data;
  };
  port.postMessage('ready');
}
