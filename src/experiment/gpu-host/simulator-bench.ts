/** The simulator in place of a device. It is always guarded, and nothing on it is timed. */
import type { PrintLog } from '../../gpu/guard/print-log';
import { Demands } from '../../gpu/webgpu/limits';
import type { AdapterSummary } from '../../report/adapter';
import { DEFAULT_LOOP_BUDGET, DEFAULT_SUBGROUP_SIZE, type DeviceOptions } from '../../report/request';
import { abilitiesFor } from '../../simulator/backend/abilities';
import { type Simulator, SimulatorBackend } from '../../simulator/backend/backend';
import { needsWebGpu } from '../../simulator/backend/memory';
import { cpuStudio } from '../../views/cpu/studio';
import type { Shader } from '../../wgsl/shader';
import type { Source, Variant } from '../source';
import type { Bench } from './bench';
import { Contestant, type Decorator } from './contestant';

export class SimulatorBench implements Bench {
  readonly adapter: AdapterSummary;
  readonly studio = cpuStudio;
  readonly demands: Demands;
  readonly isLost = false;
  readonly #simulator: Simulator;

  constructor({ subgroupSize = DEFAULT_SUBGROUP_SIZE, ...options }: DeviceOptions) {
    const abilities = abilitiesFor(options);
    this.demands = new Demands(abilities.limits);
    this.#simulator = { abilities, demands: this.demands, subgroupSize, loopBudget: DEFAULT_LOOP_BUDGET };
    const features = [...abilities.features];
    this.adapter = { name: 'Simulator', vendor: '', software: true, features, simulator: { subgroupSize } };
  }

  async prepare(source: Source, shaders: Shader[], loopBudget: number): Promise<void> {
    if (source.isScript) throw needsWebGpu('A script that calls navigator.gpu itself');
    this.demands.reset();
    this.#simulator.loopBudget = loopBudget;
    for (const shader of shaders) await new SimulatorBackend(this.#simulator).compile(shader);
  }

  contestant(variant: Variant, decorate?: Decorator): Contestant {
    return new Contestant(variant, new SimulatorBackend(this.#simulator), decorate);
  }

  async guarded<Result>(
    { backend }: Contestant<SimulatorBackend>,
    work: () => Promise<Result>,
    log?: PrintLog,
  ): Promise<Result> {
    backend.restart(log);
    try {
      return await work();
    } finally {
      log?.end();
      // A fault is the better explanation of whatever else went wrong after it.
      await backend.finish();
    }
  }

  trim(): void {}

  close(): void {}
}
