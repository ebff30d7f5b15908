/** What transformed code calls. It brings the compiler and TypeGPU along, so it is loaded only for such code. */

import { RecentCache } from '../../gpu/recent-cache';
import { DESCRIBE, type GpuFunction, SITE_MARK, type Site } from './handle';
import { callOnCpu, loopOnCpu } from './on-cpu';
import { asOperator, loopOnGpu } from './on-gpu';

/** Each edit makes new ones, and a site holds what was compiled for it. */
const sites = new RecentCache<Site>();

export function useGpu(description: string, args: unknown[], captured: Record<string, unknown>): unknown {
  // Looking first spares a function that is called for each element the cache's reordering.
  const site = sites.peek(description) ?? sites.get(description, () => JSON.parse(description.slice(SITE_MARK.length)));
  const marked = { site, captured };
  if (args[0] !== DESCRIBE) return callOnCpu(marked, args);
  return {
    ...marked,
    asOperator: (offer) => asOperator(marked, offer),
    loop: (gpu, size, values) => (gpu ? loopOnGpu(marked, gpu, size, values) : loopOnCpu(marked, size, values)),
  } satisfies GpuFunction;
}
