/** The script of every worker. User code runs here, and nowhere else. */
import * as Comlink from 'comlink';
import { GpuHost } from '../experiment/gpu-host/gpu-host';
import { Judge } from '../experiment/judge/judge';
import type { WorkerServices } from '../experiment/source';
import { Crew, serveAsBusybody } from '../experiment/split/crew';
import { crew } from '../experiment/split/crew-link';
import { serveAsHelper } from '../experiment/threads/helper';
import { Pool } from '../experiment/threads/pool';
import { sendEvent } from './channel';
import { takeScriptsFrom } from './chunks';
import { UserConsole } from './console';
import { crewCaller } from './crew';
import { carryFailures, moved } from './failures';
import { loadSource } from './modules';
import { type Role, requestWorker } from './spawn';

/** Gives a function that cancels the timers that user code has left behind. */
function trackTimers(): () => void {
  const intervals: number[] = [];
  const { setInterval } = globalThis;
  globalThis.setInterval = ((...args: Parameters<Window['setInterval']>) => {
    const id = setInterval(...args);
    intervals.push(id);
    return id;
  }) as typeof setInterval;
  return () => intervals.splice(0).forEach(clearInterval);
}

export { loadChunks } from './chunks';

export function start(role: Role, scripts: MessagePort, port: MessagePort): void {
  takeScriptsFrom(scripts);
  Error.stackTraceLimit = 50;
  // A worker that user code started would have a `navigator.gpu` without guards. CPU variants have `threads`.
  Reflect.deleteProperty(globalThis, 'Worker');
  if (role === 'helper') {
    serveAsHelper(port, loadSource, (send) => new UserConsole(send));
    return;
  }
  if (role === 'busybody') {
    serveAsBusybody(port);
    return;
  }
  carryFailures();
  const userConsole = new UserConsole((line) => sendEvent(port, { type: 'log', line }));
  const cancelTimers = trackTimers();
  const watchers = new Set<(error: unknown) => void>();
  const escaped = (event: Event, error: unknown) => {
    event.preventDefault();
    for (const reject of watchers) reject(error);
  };
  addEventListener('unhandledrejection', (event) => escaped(event, event.reason));
  addEventListener('error', (event) => escaped(event, event.error));

  const call = crewCaller((event) => event.type === 'log' && userConsole.write(event.line));
  const services: WorkerServices = {
    load(files, wgsl) {
      cancelTimers();
      userConsole.restart();
      const source = loadSource(files, wgsl);
      if (role === 'gpu') crew.link = { call, files, source, userConsole };
      return source;
    },
    emit: (event) => sendEvent(port, event),
    setLogging(on) {
      userConsole.on = on;
    },
    watch: (work) =>
      new Promise((resolve, reject) => {
        watchers.add(reject);
        work.then(resolve, reject).finally(() => watchers.delete(reject));
      }),
  };
  const pool = new Pool(() => requestWorker('helper'), userConsole);
  const server = {
    judge: () => new Judge(services, pool),
    gpu: () => new GpuHost(services, (event) => sendEvent(port, { type: 'view', event })),
    crew: () => new Crew(services, pool, () => requestWorker('busybody')),
  }[role]();
  Comlink.expose(
    async (method: string, ...args: unknown[]) => moved(await Reflect.get(server, method).apply(server, args)),
    port,
  );
}
