/** Starts the crew, the CPU's half of `gpu.split`. The frame has to: a worker of the GPU's worker could share no memory. */
import type { CallCrew } from '../experiment/split/crew-link';
import { connect, type SandboxEvent } from './channel';

/** In the GPU's worker. The first call sends the frame a port for the crew to answer on. */
export function crewCaller(frame: MessagePort, onEvent: (event: SandboxEvent) => void): CallCrew {
  let remote: ((...args: unknown[]) => Promise<unknown>) | undefined;
  return ((...args: unknown[]) => {
    if (!remote) {
      const { port1, port2 } = new MessageChannel();
      frame.postMessage({ crew: port2 }, [port2]);
      remote = connect<(...args: unknown[]) => unknown>(port1, onEvent);
    }
    return remote(...args);
  }) as CallCrew;
}

/** In the frame. */
export function onCrewWanted(worker: MessagePort, start: (port: MessagePort) => void): void {
  worker.addEventListener('message', ({ data }) => data?.crew && start(data.crew));
}
