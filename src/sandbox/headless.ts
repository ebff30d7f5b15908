/** The script of the empty page through which the command line reaches the sandbox. */
import type { AttachedFile, RunEvent, RunRequest } from '../report/request';
import { Sandbox } from './client';

/** Files travel by HTTP, as Playwright would turn them into text. */
export type FileAddress = Omit<AttachedFile, 'bytes'> & { url: string };

declare global {
  interface Window {
    kernelpad: typeof headless;
    kernelpadEvent(event: RunEvent): void;
  }
}

let lastStage = '';
let isHeard = true;
const sandbox = new Sandbox((event) => {
  if (event.type === 'view' || !isHeard) return;
  // Hundreds of short repeats would each wake the command line, and disturb the times.
  const stage =
    event.type === 'progress' && event.progress.fraction === undefined
      ? `${event.progress.stage} ${Math.floor(performance.now() / 1000)}`
      : '';
  if (!stage.startsWith('timing') || stage !== lastStage) window.kernelpadEvent(event);
  lastStage = stage;
});

const headless = {
  async attach(addresses: FileAddress[]) {
    const fetched = addresses.map(async ({ url, ...file }) => ({
      ...file,
      bytes: new Uint8Array(await (await fetch(url)).arrayBuffer()),
    }));
    sandbox.attach(await Promise.all(fetched));
  },
  describe: (request: RunRequest) => sandbox.describe(request),
  /** Sending the events of a short run costs half as much again as the run, so they go only to a listener. */
  run(request: RunRequest, hasListener = true) {
    isHeard = hasListener;
    return sandbox.run(request).finally(() => (isHeard = true));
  },
  inspect: sandbox.inspect.bind(sandbox),
  async exportFile(name: string, url: string) {
    await fetch(url, { method: 'PUT', body: new Blob([(await sandbox.exportFile(name)) as Uint8Array<ArrayBuffer>]) });
  },
  reset: () => sandbox.reset(),
};

window.kernelpad = headless;
