import type { Backend, Memory } from './backend';
import { usage } from './errors';

/** A fixed sequence of GPU work. */
export class Recording {
  /** @internal */
  readonly memories: Memory[];
  readonly #replay: (times: number) => void;

  /** @internal */
  constructor({ replay, memories }: ReturnType<Backend['record']>) {
    this.memories = memories;
    this.#replay = replay;
  }

  /** Queues the sequence, at the cost of raw encoding. */
  replay(times = 1): void {
    if (!Number.isInteger(times) || times < 0) throw usage(`Cannot replay ${times} times.`);
    if (this.memories.some((memory) => memory.freed)) {
      throw usage('This recording uses a GPU array that has been freed.');
    }
    for (const memory of this.memories) memory.beforeChange?.();
    this.#replay(times);
  }
}
