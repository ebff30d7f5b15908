/** The `threads` of one CPU variant. It holds a variant to the same rules on one thread as on many. */
import { usage } from '../../gpu/errors';
import type { Source } from '../source';
import { canShare, sharedCopy, sharedZeros } from './memory';
import type { Pool } from './pool';
import type { LoopBody, LoopOptions, Threads } from './threads';

/** Enough ranges that the last to end is a small part of the loop, and few enough that taking them is too. */
const DYNAMIC_RANGES_PER_THREAD = 16;
const LONGEST_LOOP = 2 ** 31 - 1;

/** The name under which other threads find a loop's body. */
export function nameOfBody(source: Source, body: unknown): string {
  // The GPU's worker loads the modules twice, and only the later functions are listed.
  const isTwin = (exported: unknown) =>
    (exported as () => void).name === Object(body).name && `${exported}` === `${body}`;
  const listed = [...source.exported];
  const [name] =
    listed.find(([, exported]) => exported === body) ?? listed.find(([, exported]) => isTwin(exported)) ?? [];
  if (!name) {
    throw usage(
      'The body of a loop must be an exported function, as each thread loads it by name: ' +
        '`export function body(data, start, end) {...}`. Pass what it needs in `data`.',
    );
  }
  if ((body as object).constructor !== Function)
    throw usage('The body of a loop cannot be async or a generator: its range must be done when it returns.');
  return name;
}

export class Team implements Threads {
  /** The most threads that a loop was split over. 0 without any loop. */
  mostUsed = 0;
  /** Whether an output may hold shared memory. */
  hasShared = false;
  /** The time that went to starting helpers, which is not the variant's. */
  startingMs = 0;
  readonly #shared = new WeakSet<object>();
  readonly #names = new Map<unknown, string>();
  #count?: number;
  #started?: Promise<void>;
  #isLooping = false;

  constructor(
    private readonly pool: Pool,
    private readonly experiment: { source: Source; files: Record<string, string> },
    private readonly readCount: () => number,
  ) {}

  get count(): number {
    this.#count ??= canShare ? this.readCount() : 1;
    return this.#count;
  }

  /** Before each call of the variant. Another may have had the pool since the last. */
  async resume(): Promise<void> {
    if (this.#started) await this.#engage();
  }

  share = async <Data extends object>(data: Data): Promise<Data> => {
    if (Object(data) !== data) throw usage('threads.share takes an object, a list or a typed array.');
    const copy = sharedCopy(data);
    this.#shared.add(copy);
    this.hasShared = true;
    if (this.count > 1) this.#started ??= this.#engage();
    await this.#started;
    return copy;
  };

  zeros: Threads['zeros'] = (Type, length) => {
    this.hasShared = true;
    return sharedZeros(Type as never, length) as never;
  };

  for: Threads['for'] = (length, body, data, options) => this.over(0, length, body, data, options);

  /** `for`, on the `length` indices that start at `from`. */
  over<Data extends object>(from: number, length: number, body: LoopBody<Data>, data: Data, options: LoopOptions = {}) {
    const { schedule = 'static', grain = 1 } = options;
    const name = this.#names.get(body) ?? nameOfBody(this.experiment.source, body);
    this.#names.set(body, name);
    if (!Number.isInteger(length) || length < 0 || length > LONGEST_LOOP)
      throw usage(`The length of a loop must be a whole number from 0 to ${LONGEST_LOOP}, but is ${length}.`);
    if (!this.#shared.has(data)) throw usage('The data of a loop must be what `await threads.share(...)` gave.');
    if (schedule !== 'static' && schedule !== 'dynamic')
      throw usage(`schedule must be 'static' or 'dynamic', but is ${JSON.stringify(schedule)}.`);
    if (!(grain > 0)) throw usage(`grain must be above 0, but is ${grain}.`);
    if (this.#isLooping) throw usage('A loop cannot be started from the body of another.');

    const least = Math.ceil(grain);
    const threads = Math.max(1, Math.min(this.count, Math.floor(length / least)));
    const chunk = schedule === 'dynamic' ? Math.max(least, Math.ceil(length / threads / DYNAMIC_RANGES_PER_THREAD)) : 0;
    this.mostUsed = Math.max(this.mostUsed, threads);
    this.#isLooping = true;
    try {
      if (threads > 1) this.pool.run(name, body, data, { from, length, threads, chunk });
      else if (length) body(data, from, from + length, 0);
    } finally {
      this.#isLooping = false;
    }
  }

  async #engage(): Promise<void> {
    const start = performance.now();
    await this.pool.engage(this.count, this.experiment.files);
    this.startingMs += performance.now() - start;
  }
}
