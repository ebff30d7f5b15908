/** The browsers that a sweep or a grading is spread over: this machine's, or those that `--connect` names. */
import { setTimeout as delay } from 'node:timers/promises';
import { formatBytes } from '../src/report/format';
import type { Machine } from '../src/sandbox/machine-pool';
import { HARDWARE, type Launch, SOFTWARE } from './chromium';
import { causeOf, MOST_RELAYED_BYTES, NEEDS_UNSAFE } from './remote';
import { Session, type SessionRun } from './session';

const PING_MS = 1000;
/** A machine that is switched off or unplugged closes no connection. */
const LONGEST_SILENCE_MS = 20_000;
const LONGEST_START_MS = 120_000;

/** Every call rejects once the browser is gone or silent, and none hangs. */
export class BrowserMachine implements Machine {
  readonly name?: string;
  #session!: Session;
  #life?: AbortController;
  #closing: Promise<unknown> = Promise.resolve();
  #isClosed = false;
  #mayWarn: boolean;

  constructor(
    private readonly launches: Launch[],
    private readonly address?: string,
    needsWebGpu = false,
  ) {
    this.name = address && new URL(address).host;
    this.#mayWarn = needsWebGpu;
  }

  async restart(): Promise<void> {
    this.#end();
    await this.#closing;
    if (this.#isClosed) throw new Error('It was closed.');
    const life = new AbortController();
    this.#life = life;
    const opening = Session.open(this.launches, this.address);
    life.signal.addEventListener('abort', () => {
      this.#closing = opening.then((session) => session.close()).catch(() => {});
    });
    this.#session = await this.#within(LONGEST_START_MS, opening);
    if (this.address && this.#mayWarn && !this.#session.hasAdapter) {
      console.error(`${this.name} has no WebGPU, and uses the simulator. ${NEEDS_UNSAFE} the flags for WebGPU.`);
      this.#mayWarn = false;
    }
    if (this.address) this.#keepWatch(life.signal).catch(() => life.abort());
  }

  async run(request: SessionRun) {
    const large = this.address && request.data?.find(({ bytes }) => bytes.length > MOST_RELAYED_BYTES);
    if (large)
      throw new Error(
        `${large.name} is too large for --connect, which takes ${formatBytes(MOST_RELAYED_BYTES)} a file.`,
      );
    return this.#watched(this.#session.run({ ...request, silent: !request.timeoutMs && !request.onEvent }));
  }

  describe(request: SessionRun) {
    return this.#watched(this.#session.describe(request));
  }

  reset() {
    return this.#within(LONGEST_SILENCE_MS, this.#session.reset());
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#end();
    // A server ends its browser by itself, and one that is out of reach would hold up the results.
    if (!this.address) await this.#closing;
  }

  #end(): void {
    this.#life?.abort();
  }

  async #keepWatch(signal: AbortSignal): Promise<void> {
    for (;;) {
      await delay(PING_MS, undefined, { signal });
      await this.#within(LONGEST_SILENCE_MS, this.#session.ping());
    }
  }

  #within<Result>(ms: number, call: Promise<Result>): Promise<Result> {
    const life = this.#life;
    const timer = setTimeout(() => life?.abort(), ms);
    return this.#watched(call).finally(() => clearTimeout(timer));
  }

  #watched<Result>(call: Promise<Result>): Promise<Result> {
    const { signal } = this.#life as AbortController;
    return new Promise((resolve, reject) => {
      const giveUp = () => reject(new Error('The browser stopped answering.'));
      if (signal.aborted) giveUp();
      signal.addEventListener('abort', giveUp);
      call
        .then(resolve, (error) => reject(new Error(causeOf(error))))
        .finally(() => signal.removeEventListener('abort', giveUp));
    });
  }
}

export interface MachineOptions {
  connect?: string[];
  software?: boolean;
  simulator?: boolean;
}

/** What shells give a command that Ctrl-C ended. */
export const INTERRUPTED = 130;

/** Playwright leaves the socket of a failed connection open, which would keep the command from ending. */
const exitOnceWritten = () => process.stdout.write('', () => process.stderr.write('', () => process.exit()));

/** Calls `work` with machines that are not yet started, and a signal for Ctrl-C. Closes them afterwards. */
export async function withMachines<Result>(
  { connect, software, simulator }: MachineOptions,
  work: (machines: BrowserMachine[], signal: AbortSignal) => Promise<Result>,
): Promise<{ result: Result; interrupted: boolean }> {
  const launches = (software || simulator ? [SOFTWARE] : [HARDWARE, SOFTWARE]).map((launch) => ({
    ...launch,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
  }));
  const machines = (connect ?? [undefined]).map((address) => new BrowserMachine(launches, address, !simulator));
  const close = () => Promise.all(machines.map((machine) => machine.close()));
  const stopper = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) {
    process.once(name, () => {
      stopper.abort(new Error('Stopped before the first result.'));
      void close();
    });
  }
  const result = await work(machines, stopper.signal).finally(async () => {
    await close();
    if (connect) setImmediate(exitOnceWritten);
  });
  return { result, interrupted: stopper.signal.aborted };
}
