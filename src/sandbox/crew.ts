import type { CallCrew } from '../experiment/split/crew-link';
import { connect, type SandboxEvent } from './channel';
import { requestWorker } from './spawn';

/** In the GPU's worker. The first call starts the crew, the CPU's half of `gpu.split`. */
export function crewCaller(onEvent: (event: SandboxEvent) => void): CallCrew {
  let remote: ((...args: unknown[]) => Promise<unknown>) | undefined;
  return ((...args: unknown[]) => {
    remote ??= connect<(...args: unknown[]) => unknown>(requestWorker('crew'), onEvent);
    return remote(...args);
  }) as CallCrew;
}
