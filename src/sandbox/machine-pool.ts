/** Lends out machines one item at a time, so that a quick one takes more, and gives a lost one's item to another. */

export interface Machine {
  /** A remote one's host. */
  name?: string;
  /** Starts it, or starts it afresh. Rejects if it cannot be had. */
  restart(): Promise<void>;
}

/** The last machine is gone. The message says why. */
export class NoMachine extends Error {}

interface Options<Member> {
  /** Runs after each start, and rejects if the machine is unfit. */
  vet?(machine: Member): Promise<void>;
  /** Told of a loss that leaves others to go on. */
  onLoss?(message: string): void;
  signal?: AbortSignal;
}

/** An item that brings down a sound machine this often is given up. */
const MOST_FAILURES = 2;

export class MachinePool<Member extends Machine> {
  readonly size: number;
  #left: number;
  #ending?: unknown;
  readonly #idle: Member[] = [];
  readonly #waiting: { resolve(machine: Member): void; reject(reason: unknown): void }[] = [];

  constructor(
    machines: Member[],
    private readonly options: Options<Member> = {},
  ) {
    this.size = this.#left = machines.length;
    options.signal?.addEventListener('abort', () => this.close(options.signal?.reason));
    for (const machine of machines) void this.#admit(machine);
  }

  /** `work` rejects only when its machine fails, and is then called again. */
  async use<Result>(work: (machine: Member) => Promise<Result>): Promise<Result> {
    for (let failures = 0; ; ) {
      const machine = await this.#take();
      try {
        const result = await work(machine);
        this.#give(machine);
        return result;
      } catch (error) {
        if (this.#ending) throw this.#ending;
        if ((await this.#admit(machine)) && ++failures >= MOST_FAILURES) throw error;
      }
    }
  }

  /** Lends no more. The machines stay their owner's to close. */
  close(reason: unknown = new NoMachine('The work is over.')): void {
    this.#ending ??= reason;
    for (const { reject } of this.#waiting.splice(0)) reject(this.#ending);
  }

  async #admit(machine: Member): Promise<boolean> {
    try {
      await machine.restart();
      if (!this.#ending) await this.options.vet?.(machine);
      this.#give(machine);
      return true;
    } catch (error) {
      const message = `${machine.name ? `${machine.name} is out: ` : ''}${(error as Error).message}`;
      if (--this.#left === 0) this.close(new NoMachine(message));
      else if (!this.#ending) this.options.onLoss?.(message);
      return false;
    }
  }

  #take(): Promise<Member> {
    if (this.#ending) return Promise.reject(this.#ending);
    const machine = this.#idle.shift();
    return machine
      ? Promise.resolve(machine)
      : new Promise((resolve, reject) => this.#waiting.push({ resolve, reject }));
  }

  #give(machine: Member): void {
    const next = this.#waiting.shift();
    if (next) next.resolve(machine);
    else this.#idle.push(machine);
  }
}
