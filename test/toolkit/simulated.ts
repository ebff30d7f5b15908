import { readFileSync } from 'node:fs';
import { WgslModules } from '../../src/experiment/wgsl-modules';
import { uniformBytes } from '../../src/gpu/tape';
import { Demands } from '../../src/gpu/webgpu/limits';
import { compile } from '../../src/simulator';
import { abilitiesFor } from '../../src/simulator/backend/abilities';
import { SimulatorBackend } from '../../src/simulator/backend/backend';
import { bytesIn } from '../../src/simulator/backend/memory';
import { Toolkit } from '../../src/toolkit/toolkit';

export const load = (text) => new WgslModules({ 'operators.wgsl': text }).exportsOf('operators.wgsl');

export const wgsl = load(readFileSync('test/toolkit/cases/operators.wgsl', 'utf8'));

/**
 * The toolkit on the simulator, at the default limits and, unless `software` is set, with the kernels of a real GPU. Without a `subgroupSize` there
 * are no subgroups. With `races`, a dispatch throws what the race check finds.
 */
export function simulated({ subgroupSize = 0, races = false, software = false } = {}) {
  const abilities = { ...abilitiesFor({ without: subgroupSize ? [] : ['subgroups'] }), software };
  const demands = new Demands(abilities.limits);
  const backend = new SimulatorBackend({ abilities, demands, subgroupSize: subgroupSize || 32, loopBudget: 2 ** 22 });
  const kernels = [];
  const [dispatch, allocate] = [backend.dispatch.bind(backend), backend.allocate.bind(backend)];
  // A device gives used memory where the contents do not matter.
  backend.allocate = (size, contents) =>
    allocate(size, contents?.length === 0 ? new Uint8Array(size).fill(0xcd) : contents);
  backend.dispatch = (kernel, constants, args, extent) => {
    kernels.push(kernel);
    if (!races) return dispatch(kernel, constants, args, extent);
    const program = compile(kernel.shader, kernel.name, { constants, subgroupSize: subgroupSize || 32, races });
    const resources = kernel.entry.bindings.map(({ name }, i) => [
      name,
      args[i].kind === 'range' ? bytesIn(args[i].range) : uniformBytes(kernel, i, args[i].value),
    ]);
    const workgroups = extent.workgroups ?? extent.threads.map((n, i) => Math.ceil(n / program.workgroupSize[i]));
    const { findings, fault } = program.run({ resources: Object.fromEntries(resources), workgroups });
    if (fault ?? findings[0]) throw new Error(`${kernel.name}: ${(fault ?? findings[0]).message}`);
  };
  return { gpu: new Toolkit(backend), kernels, memories: backend.memories };
}
