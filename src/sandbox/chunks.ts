/**
 * How `import()` works in the workers. The build turns it into `loadChunks`, which asks for the text of scripts through
 * a chain of ports that ends in the page.
 */
import * as Comlink from 'comlink';

export type ScriptSource = (name: string) => Promise<string>;

/** The port through which a frame or a worker can ask for scripts. */
export function serveScripts(source: ScriptSource): MessagePort {
  const { port1, port2 } = new MessageChannel();
  Comlink.expose(source, port1);
  return port2;
}

let ask: ScriptSource;
const loading = new Map<string, Promise<void>>();

export function takeScriptsFrom(port: MessagePort): void {
  ask = Comlink.wrap<ScriptSource>(port);
}

/** For a worker that this frame or worker starts. */
export const relayScripts = () => serveScripts((name) => ask(name));

async function load(name: string): Promise<void> {
  try {
    // biome-ignore lint/security/noGlobalEval: this is the sandbox, and the text is Kernelpad's own
    globalThis.eval(await ask(name));
  } catch {
    loading.delete(name);
    throw new Error('A part of Kernelpad could not be loaded. Check the connection, or reload the page.');
  }
}

export function loadChunks(names: string[]): Promise<unknown> {
  for (const name of names) if (!loading.has(name)) loading.set(name, load(name));
  return Promise.all(names.map((name) => loading.get(name)));
}
