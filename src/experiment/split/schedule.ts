/** Shares a range between two sides that work at once. The GPU takes from its front, and the CPU from its back. */

/** A number is the GPU's share, from 0 to 1. */
export type SplitPolicy = number | 'measured' | 'guided';

export interface Share {
  /** How many of the range's indices this side did, in how many ranges. */
  indices: number;
  ranges: number;
  /** The time that it spent on them. */
  ms: number;
}

export type Side = 'gpu' | 'cpu';
export type Sides = Record<Side, (start: number, end: number) => Promise<void>>;

/** A first range is small, as the side that gets it may be a hundred times slower than the other. */
const PROBE_SHARE = 1 / 64;
/** A shorter range is mostly its round trip. */
const SHORTEST_RANGE_MS = 1;
/** The step of a browser's clock. */
const LEAST_MS = 0.05;

/** Keeps each side's speed from one run to the next. */
export class Schedule {
  /** In grains a millisecond. */
  readonly #speeds: Partial<Record<Side, number>> = {};
  readonly #grains: number;
  #front = 0;
  #back = 0;
  #shares!: Record<Side, Share>;

  constructor(
    private readonly length: number,
    private readonly grain: number,
    private readonly policy: SplitPolicy,
    private readonly sides: Sides,
    private readonly now = () => performance.now(),
  ) {
    this.#grains = Math.ceil(length / grain);
  }

  async run(): Promise<Record<Side, Share>> {
    [this.#front, this.#back] = [0, this.#grains];
    this.#shares = { gpu: { indices: 0, ranges: 0, ms: 0 }, cpu: { indices: 0, ranges: 0, ms: 0 } };
    const { policy } = this;
    if (policy === 'guided') await this.#both((side) => this.#guide(side));
    else if (policy === 'measured') await this.#measure();
    else await this.#divide(policy);
    return this.#shares;
  }

  get #left(): number {
    return this.#back - this.#front;
  }

  get #probe(): number {
    return Math.ceil(this.#grains * PROBE_SHARE);
  }

  #shareOf(side: Side): number {
    const { gpu = 0, cpu = 0 } = this.#speeds;
    return (side === 'gpu' ? gpu : cpu) / (gpu + cpu || 1);
  }

  async #measure(): Promise<void> {
    await this.#both(async (side) => this.#speeds[side] ?? this.#take(side, this.#probe));
    // A side that got nothing would never be measured again.
    const least = Math.min(0.5, 1 / this.#left);
    await this.#divide(Math.max(least, Math.min(1 - least, this.#shareOf('gpu'))));
  }

  #divide(gpuShare: number): Promise<void> {
    const gpu = Math.round(this.#left * gpuShare);
    const grains = { gpu, cpu: this.#left - gpu };
    return this.#both((side) => this.#take(side, grains[side]));
  }

  /** Each side takes half of its fair share of what is left, so ranges shrink and the two end together. */
  async #guide(side: Side): Promise<void> {
    while (this.#left) {
      const speed = this.#speeds[side];
      const fair = (this.#left * this.#shareOf(side)) / 2;
      await this.#take(side, speed ? Math.ceil(Math.max(fair, speed * SHORTEST_RANGE_MS)) : this.#probe);
    }
  }

  /** The CPU starts first, as starting it is only a message. Neither is left running when the other fails. */
  async #both(work: (side: Side) => Promise<unknown>): Promise<void> {
    const stopping = (error: unknown) => {
      this.#front = this.#back;
      throw error;
    };
    const results = await Promise.allSettled([work('cpu').catch(stopping), work('gpu').catch(stopping)]);
    for (const result of results) if (result.status === 'rejected') throw result.reason;
  }

  async #take(side: Side, wanted: number): Promise<void> {
    const grains = Math.min(wanted, this.#left);
    if (!grains) return;
    const first = side === 'gpu' ? this.#front : this.#back - grains;
    if (side === 'gpu') this.#front += grains;
    else this.#back -= grains;
    const [start, end] = [first * this.grain, Math.min(this.length, (first + grains) * this.grain)];
    const began = this.now();
    await this.sides[side](start, end);
    const share = this.#shares[side];
    share.indices += end - start;
    share.ranges++;
    share.ms += this.now() - began;
    this.#speeds[side] = share.indices / this.grain / Math.max(LEAST_MS, share.ms);
  }
}
