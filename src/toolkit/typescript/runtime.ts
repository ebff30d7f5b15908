/** What transformed code calls. It brings the compiler and TypeGPU along, so it is loaded only for such code. */

import { DESCRIBE, type GpuFunction, SITE_MARK, type Site } from './handle';
import { callOnCpu, loopOnCpu } from './on-cpu';
import { asOperator, loopOnGpu } from './on-gpu';

const sites = new Map<string, Site>();

export function useGpu(description: string, args: unknown[], captured: Record<string, unknown>): unknown {
  let site = sites.get(description);
  if (!site) {
    site = JSON.parse(description.slice(SITE_MARK.length)) as Site;
    sites.set(description, site);
  }
  const marked = { site, captured };
  if (args[0] !== DESCRIBE) return callOnCpu(marked, args);
  return {
    ...marked,
    asOperator: (offer) => asOperator(marked, offer),
    loop: (gpu, size, values) => (gpu ? loopOnGpu(marked, gpu, size, values) : loopOnCpu(marked, size, values)),
  } satisfies GpuFunction;
}
