/** One sandboxed frame, from the page's side: no origin, no storage and no network. */
import type * as Comlink from 'comlink';
import type { AttachedFile } from '../report/request';
import { connect, type SandboxEvent } from './channel';
import { serveScripts } from './chunks';
import type { Frame } from './frame';
import { fetchScript } from './scripts';

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' blob:; worker-src blob: data:";
const BOOT =
  'onmessage=({data,ports,source})=>{if(source!==parent)return;onmessage=null;(0,eval)(data.frame+";kernelpadFrame").start(data.worker,...ports)}';

const PING_MS = 250;
/** Counted in pings, not in time, as a hidden tab's timers are slowed. */
const PINGS_UNTIL_DEAD = 24;

export type Ending = 'stopped' | 'crashed' | Error;

let scripts: Promise<string[]> | undefined;

/** The name comes from the sandbox, which must not be able to make the page request anything else. */
async function fetchChunk(name: string): Promise<string> {
  if (typeof name === 'string' && /^worker-[\w-]{1,60}$/.test(name)) return fetchScript(name);
  throw new Error('There is no such script.');
}

export class FrameHandle {
  readonly api: Comlink.Remote<Frame>;
  isAlive = true;
  readonly #element = document.createElement('iframe');
  readonly #port: MessagePort;
  readonly #listening = new AbortController();
  #heartbeat?: number;
  readonly #waiting = new Set<(ending: Ending) => void>();

  constructor(onEvent: (event: SandboxEvent) => void) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.api = connect<Frame>(port1, onEvent, this.#listening.signal);
    // No closure here may use `this`: the minifier inlines `connect`, whose closures would then keep it alive.
    this.#start(port2).catch(this.#failToStart.bind(this));
  }

  /** As blobs, which the browser holds once for the frame and its workers. */
  attach(files: AttachedFile[]): void {
    this.api.attach(
      files.map(({ bytes, ...file }) => ({ ...file, blob: new Blob([bytes as Uint8Array<ArrayBuffer>]) })),
    );
  }

  /** The result of a call or, should the frame go first, what `ended` makes of that. */
  until<Result>(call: Promise<Result>, ended: (ending: Ending) => Result): Promise<Result> {
    return new Promise((resolve) => {
      const tell = (ending: Ending) => resolve(ended(ending));
      this.#waiting.add(tell);
      call
        .then(resolve, (error) => tell(new Error(String(error?.problem?.message ?? error))))
        .finally(() => this.#waiting.delete(tell));
    });
  }

  end(ending: Ending): void {
    this.isAlive = false;
    clearInterval(this.#heartbeat);
    // The default reason is an error, whose stack would hold this handle.
    this.#listening.abort('ended');
    this.#port.close();
    this.#element.remove();
    for (const tell of this.#waiting) tell(ending);
    this.#waiting.clear();
  }

  #failToStart(error: Error): void {
    scripts = undefined;
    this.end(error);
  }

  async #start(port: MessagePort): Promise<void> {
    const element = this.#element;
    element.sandbox.add('allow-scripts');
    element.allow = 'cross-origin-isolated *';
    element.hidden = true;
    element.title = 'Sandbox';
    element.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${BOOT}</script>`;
    const loaded = new Promise((resolve) => element.addEventListener('load', resolve, { once: true }));
    document.body.append(element);
    scripts ??= Promise.all(['frame', 'worker'].map(fetchScript));
    const [[frame, worker]] = await Promise.all([scripts, loaded]);
    if (!this.isAlive) return;
    element.contentWindow?.postMessage({ frame, worker }, '*', [port, serveScripts(fetchChunk)]);

    // A frame that runs out of memory dies without an event.
    let unanswered = 0;
    this.#heartbeat = window.setInterval(() => {
      if (++unanswered > PINGS_UNTIL_DEAD) this.end('crashed');
      else this.api.ping().then(() => (unanswered = 0));
    }, PING_MS);
  }
}
