/**
 * How the judge hands a loop to its helpers: through words of shared memory, as a message would take longer than a
 * short loop does. Each helper has a state. The judge invites it, and withdraws an invitation that is still open when
 * it has run out of work itself, so no loop waits for a thread that is asleep or has lost its core.
 */
import type { Problem } from '../../report/report';
import { MOST_THREADS } from './count';

export interface Loop {
  /** The numbers under which the helpers were sent them. */
  body: number;
  data: number;
  /** The first index. */
  from: number;
  length: number;
  threads: number;
  /** The length of a dynamic range. 0 for the static schedule. */
  chunk: number;
}

/** Words that different threads write lie this far apart, each in a cache line of its own. */
const LINE = 32;
const [BODY, DATA, LENGTH, THREADS, CHUNK, FROM] = [0, 1, 2, 3, 4, 5];
const NEXT_CHUNK = LINE;
const LETTERS = 2 * LINE;
const PROBLEM_LENGTH = 3 * LINE;
const stateOf = (helper: number) => (3 + helper) * LINE;
const WORDS = stateOf(MOST_THREADS);
const PROBLEM_BYTES = 2 ** 16;
const LONGEST_MESSAGE = 4000;

/** A state above 0 is an invitation, and says how many letters the helper must have read to take it. */
const [IDLE, ASLEEP, WORKING, AWAITED] = [0, -1, -2, -3];

/** About 0.1 ms of looking, which spans the gap between two steps. Waking from sleep takes about as long. */
const SPINS = 10_000;

export class Signals {
  readonly #words: Int32Array;
  readonly #problem: Uint8Array;

  constructor(readonly buffer = new SharedArrayBuffer(4 * WORDS + PROBLEM_BYTES)) {
    this.#words = new Int32Array(buffer, 0, WORDS);
    this.#problem = new Uint8Array(buffer, 4 * WORDS);
  }

  /** Makes the helpers go and read a message, which must then be posted to each. */
  announceLetter(helpers: number): void {
    const words = this.#words;
    Atomics.add(words, LETTERS, 1);
    for (let helper = 1; helper <= helpers; helper++) {
      const state = stateOf(helper);
      if (Atomics.compareExchange(words, state, ASLEEP, IDLE) === ASLEEP) Atomics.notify(words, state);
    }
  }

  invite({ body, data, from, length, threads, chunk }: Loop): void {
    const words = this.#words;
    words[BODY] = body;
    words[DATA] = data;
    words[FROM] = from;
    words[LENGTH] = length;
    words[THREADS] = threads;
    words[CHUNK] = chunk;
    words[NEXT_CHUNK] = words[PROBLEM_LENGTH] = 0;
    for (let helper = 1; helper < threads; helper++) {
      const state = stateOf(helper);
      if (Atomics.exchange(words, state, words[LETTERS]) === ASLEEP) Atomics.notify(words, state);
    }
  }

  /** Says whether the helper had not come, and its share is still to do. */
  withdraw(helper: number): boolean {
    const invitation = this.#words[LETTERS];
    return Atomics.compareExchange(this.#words, stateOf(helper), invitation, IDLE) === invitation;
  }

  waitFor(helper: number): void {
    const [words, state] = [this.#words, stateOf(helper)];
    for (let spins = 0; spins < SPINS; spins++) if (Atomics.load(words, state) !== WORKING) return;
    Atomics.compareExchange(words, state, WORKING, AWAITED);
    // A late `notify` from an earlier loop can wake it too soon.
    while (Atomics.load(words, state) === AWAITED) Atomics.wait(words, state, AWAITED);
  }

  /** A helper's wait for its next loop. Undefined when there is a letter to read first. */
  accept(helper: number, lettersRead: number): Loop | undefined {
    const [words, state] = [this.#words, stateOf(helper)];
    for (let spins = 0; Atomics.load(words, LETTERS) === lettersRead; spins++) {
      const now = Atomics.load(words, state);
      if (now === lettersRead && Atomics.compareExchange(words, state, now, WORKING) === now) {
        return {
          body: words[BODY],
          data: words[DATA],
          from: words[FROM],
          length: words[LENGTH],
          threads: words[THREADS],
          chunk: words[CHUNK],
        };
      }
      if (now === ASLEEP) {
        // A letter that is announced after this look finds the helper asleep, and wakes it.
        if (Atomics.load(words, LETTERS) === lettersRead) Atomics.wait(words, state, ASLEEP);
        spins = 0;
      } else if (spins > SPINS) Atomics.compareExchange(words, state, IDLE, ASLEEP);
    }
    return undefined;
  }

  finish(helper: number): void {
    const state = stateOf(helper);
    if (Atomics.exchange(this.#words, state, IDLE) === AWAITED) Atomics.notify(this.#words, state);
  }

  /** Runs one thread's share of a loop. */
  work(
    { from, length, threads, chunk }: Loop,
    thread: number,
    run: (start: number, end: number, thread: number) => void,
  ) {
    const words = this.#words;
    if (!chunk) {
      run(from + Math.floor((length * thread) / threads), from + Math.floor((length * (thread + 1)) / threads), thread);
      return;
    }
    while (!this.hasFailed) {
      const start = Atomics.add(words, NEXT_CHUNK, 1) * chunk;
      if (start >= length) return;
      run(from + start, from + Math.min(length, start + chunk), thread);
    }
  }

  get hasFailed(): boolean {
    return Atomics.load(this.#words, PROBLEM_LENGTH) > 0;
  }

  /** Keeps a loop's first problem, and ends the loop early. */
  fail(problem: Problem): void {
    const message = problem.message.slice(0, LONGEST_MESSAGE);
    const bytes = new TextEncoder().encode(JSON.stringify({ ...problem, message }));
    if (Atomics.compareExchange(this.#words, PROBLEM_LENGTH, 0, bytes.length) === 0) this.#problem.set(bytes);
  }

  /** To be read once every thread has left the loop. */
  get problem(): Problem {
    return JSON.parse(new TextDecoder().decode(this.#problem.slice(0, this.#words[PROBLEM_LENGTH])));
  }
}
