/** Starts a worker from the frame, and calls into it. */
import * as Comlink from 'comlink';
import { Failure } from '../experiment/problems';
import { connect, type SandboxEvent } from './channel';
import { moved } from './failures';
import { type Role, spawn } from './spawn';

export class WorkerHandle<Api extends object> {
  readonly api: Api;
  readonly #terminate: () => void;
  readonly #port: MessagePort;
  readonly #pending = new Set<(failure: Failure) => void>();

  constructor(role: Role, code: string, onEvent: (event: SandboxEvent) => void) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#terminate = spawn(role, code, port2);
    const remote = connect<(method: string, ...args: unknown[]) => unknown>(port1, onEvent);

    const call = (method: string, args: unknown[]) =>
      new Promise((resolve, reject) => {
        const prepared = args.map((arg) => (typeof arg === 'function' ? Comlink.proxy(arg) : moved(arg)));
        this.#pending.add(reject);
        remote(method, ...prepared)
          .then(resolve, reject)
          .finally(() => this.#pending.delete(reject));
      });
    this.api = new Proxy({} as Api, {
      get:
        (_, method: string) =>
        (...args: unknown[]) =>
          call(method, args),
    });
  }

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  end(): void {
    this.#terminate();
    this.#port.close();
    for (const reject of this.#pending) reject(new Failure({ kind: 'stopped', message: 'Stopped.' }));
  }
}
