/** Holds the simulator against the device: each sampled dispatch is simulated from the inputs that the device had. */
import type { Captured } from '../../../gpu/tap/snapshot';
import { compile } from '../../../simulator';
import { unpack } from '../../../wgsl/unpack';
import { type CompareOptions, compare } from '../../compare';
import { resourcesOf, sampleDispatches } from '../sampling/dispatches';
import type { Reruns } from '../tools/reruns';

/** Of each kernel. */
const MOST_COMPARED = 24;

export interface Comparison {
  kernel: string;
  compared: number;
  /** The first for each binding. */
  differences: { dispatch: number; binding: string; message: string }[];
}

function valuesOf(captured?: Captured): unknown {
  if (!captured || captured.kind === 'unreadable') return undefined;
  const { resource } = captured.binding;
  if (resource.kind !== 'buffer') return captured.bytes;
  return unpack(resource.layout.kind === 'array' ? resource.layout.element : resource.layout, captured.bytes);
}

/** @param tolerances By `kernel.binding`. Without one, integers are exact and floats get the usual tolerance. */
export async function compareWithSimulator(
  reruns: Reruns,
  variant: string,
  tolerances: Record<string, CompareOptions>,
) {
  const { subgroupSize, loopBudget } = reruns.simulation;
  const { kernels } = await sampleDispatches(reruns, variant, { most: MOST_COMPARED, withResults: true });
  return kernels.map(({ kernel: { shader, name }, samples }): Comparison => {
    const differences = new Map<string, Comparison['differences'][number]>();
    for (const { index, constants, workgroups, before, after } of samples) {
      const program = compile(shader, name, { constants, subgroupSize });
      const { fault } = program.run({ resources: resourcesOf(before), workgroups, loopBudget });
      if (fault) throw fault;
      for (const [binding, simulated] of Object.entries(before)) {
        const tolerance = { allowNaN: true, ...tolerances[`${name}.${binding}`] };
        const { pass, message = '' } = compare(valuesOf(simulated), valuesOf(after?.[binding]), tolerance);
        if (!pass && !differences.has(binding)) differences.set(binding, { dispatch: index, binding, message });
      }
    }
    return { kernel: name, compared: samples.length, differences: [...differences.values()] };
  });
}
