/** The judge's helpers. They are started when first needed, and kept from run to run. The judge is thread 0. */
import type { Problem } from '../../report/report';
import type { LogLine } from '../../report/request';
import { Failure, failureOf } from '../problems';
import type { Answer, Letter, Thread } from './letters';
import { takeNewBytes } from './memory';
import { type Loop, Signals } from './signals';
import type { LoopBody } from './threads';

interface Helper {
  worker: Thread;
  /** The files that it has loaded, as one text. */
  loaded?: string;
  /** Who waits for its answers, oldest first. */
  askers: ((problem?: Problem) => void)[];
}

/**
 * A helper allocates too little for its engine ever to collect, so it holds on to every array that it was sent, and
 * gigabytes would pile up over the repeats. After this much the helpers are replaced.
 */
const MOST_BYTES_HELD = 2 ** 29;

export class Pool {
  readonly #helpers: Helper[] = [];
  /** The first few, as many as the variant asked for. */
  #engaged: Helper[] = [];
  #signals!: Signals;
  /** What the engaged helpers have been sent since they last rested, with its number. */
  readonly #sent = new Map<string | object, number>();
  #letters = 0;
  #bytesHeld = 0;

  constructor(
    private readonly spawn: () => Thread,
    private readonly userConsole: { readonly on: boolean; write(line: LogLine): void },
  ) {}

  /** Readies all but one of `threads` to run the functions of these files. */
  async engage(threads: number, files: Record<string, string>): Promise<void> {
    // A helper that joins now has been sent nothing.
    this.#sent.clear();
    this.#signals ??= new Signals();
    while (this.#helpers.length < threads - 1) this.#helpers.push(this.#startHelper());
    const { buffer } = this.#signals;
    const text = JSON.stringify(files);
    this.#engaged = this.#helpers.slice(0, threads - 1);
    const loads = this.#engaged.map(async (helper, index) => {
      if (helper.loaded === text) return;
      helper.loaded = undefined;
      await this.#ask(helper, { type: 'load', files, buffer, helper: index + 1 });
      helper.loaded = text;
    });
    for (const load of await Promise.allSettled(loads)) if (load.status === 'rejected') throw load.reason;
  }

  /** Returns when the loop is done. `name` is that of `body` among the experiment's exports. */
  run<Data extends object>(name: string, body: LoopBody<Data>, data: Data, split: Omit<Loop, 'body' | 'data'>): void {
    const signals = this.#signals;
    const { threads } = split;
    const loop = { body: this.#numberOf(name), data: this.#numberOf(data), ...split };
    const run = (start: number, end: number, thread: number) => body(data, start, end, thread);
    signals.invite(loop);
    for (let thread = 0; thread < threads; thread++) {
      try {
        if ((thread === 0 || signals.withdraw(thread)) && !signals.hasFailed) signals.work(loop, thread, run);
      } catch (error) {
        signals.fail(failureOf(error).problem);
      }
    }
    for (let helper = 1; helper < threads; helper++) signals.waitFor(helper);
    if (signals.hasFailed) throw new Failure(signals.problem);
  }

  /** The helpers stop looking for loops and let go of the data, and what they logged arrives. */
  async rest(): Promise<void> {
    const bytes = takeNewBytes();
    if (!this.#sent.size) return;
    this.#sent.clear();
    this.#bytesHeld += bytes;
    await Promise.all(this.#engaged.map((helper) => this.#ask(helper, { type: 'rest' })));
    const isInUse = this.#sent.size > 0 || this.#helpers.some(({ askers }) => askers.length);
    if (this.#bytesHeld < MOST_BYTES_HELD || isInUse) return;
    for (const { worker } of this.#helpers.splice(0)) worker.terminate();
    this.#engaged = [];
    this.#bytesHeld = 0;
  }

  #startHelper(): Helper {
    const helper: Helper = { worker: this.spawn(), askers: [] };
    helper.worker.onmessage = ({ data }: MessageEvent<Answer>) =>
      data.line ? this.userConsole.write(data.line) : helper.askers.shift()?.(data.problem);
    return helper;
  }

  #ask(helper: Helper, letter: Letter): Promise<void> {
    return new Promise((resolve, reject) => {
      helper.askers.push((problem) => (problem ? reject(new Failure(problem)) : resolve()));
      this.#announceLetter();
      helper.worker.postMessage(letter);
    });
  }

  #announceLetter(): number {
    this.#signals.announceLetter(this.#helpers.length);
    return ++this.#letters;
  }

  /** Sends it at its first use, without waiting: a helper joins in once it has read the letter. */
  #numberOf(item: string | object): number {
    const known = this.#sent.get(item);
    if (known !== undefined) return known;
    const number = this.#sent.size;
    const letter: Letter = { type: 'add', number, item, letters: this.#announceLetter(), logging: this.userConsole.on };
    for (const { worker } of this.#engaged) worker.postMessage(letter);
    this.#sent.set(item, number);
    return number;
  }
}
