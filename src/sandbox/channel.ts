/** How calls, errors and events cross between the page, the frame and the workers. */
import * as Comlink from 'comlink';
import type { ViewEvent } from '../report/picture';
import type { RunEvent } from '../report/request';

export type SandboxEvent = RunEvent | { type: 'view'; event: ViewEvent };

/** Events share the port with the calls, so that they keep their order. */
export function sendEvent(port: MessagePort, event: SandboxEvent): void {
  const pixels = event.type === 'view' && 'drawing' in event.event && event.event.drawing?.pixels.buffer;
  port.postMessage({ event }, pixels ? [pixels] : []);
}

/**
 * `signal` ends the listening. Comlink holds a port for as long as its proxy lives, and through the port's listeners a
 * call that was never answered would keep that proxy alive in turn.
 */
export function connect<Api>(
  port: MessagePort,
  onEvent: (event: SandboxEvent) => void,
  signal?: AbortSignal,
): Comlink.Remote<Api> {
  port.addEventListener('message', ({ data }) => data?.event && onEvent(data.event), { signal });
  port.start();
  return Comlink.wrap<Api>({
    postMessage: (message, transfer = []) => port.postMessage(message, transfer),
    addEventListener: (type, listener) => port.addEventListener(type, listener, { signal }),
    removeEventListener: (type, listener) => port.removeEventListener(type, listener),
  });
}
