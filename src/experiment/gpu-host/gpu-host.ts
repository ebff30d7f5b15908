/** What a run asks of the GPU worker, which holds the device and the input between runs. It gives no verdicts. */
import { KernelpadError } from '../../gpu/errors';
import { openDevice } from '../../gpu/webgpu/device';
import { type AccessModel, DEFAULT_ACCESS_BUDGET } from '../../report/access';
import type { AdapterSummary } from '../../report/adapter';
import type { ParamValues } from '../../report/params';
import type { ViewControl, ViewEvent } from '../../report/picture';
import { DEFAULT_RACE_BUDGET, type RaceCheck } from '../../report/races';
import { DEFAULT_SUBGROUP_SIZE, type DeviceOptions, type RunRequest, SUBGROUP_SIZES } from '../../report/request';
import { refuseUnknown, type Specs } from '../params';
import { announce, type WorkerServices } from '../source';
import type { Bench } from './bench';
import { Heat } from './heat';
import { shareDevice } from './script';
import { Showing } from './showing';
import { TimedRuns } from './timed-runs';
import { TOOLS, type ToolName } from './tools';
import { countTraffic } from './traffic';
import { Workbench } from './workbench';

export class GpuHost {
  #bench!: Bench;
  #showing!: Showing;
  #deviceKey?: string;
  #heat!: Heat;
  #timed!: TimedRuns;
  #input: { id?: string; value?: unknown } = {};

  constructor(
    private readonly services: WorkerServices,
    private readonly emitView: (event: ViewEvent, transfer?: Transferable[]) => void,
  ) {
    if (navigator.gpu) shareDevice(() => (this.#bench as Workbench)?.device);
  }

  /** Keeps the device of the last run, unless that was lost. Without WebGPU, opens the simulator. */
  async open({ defaultLimits, without, simulator, subgroupSize }: DeviceOptions): Promise<AdapterSummary> {
    if (subgroupSize !== undefined && !SUBGROUP_SIZES.includes(subgroupSize))
      throw refuseUnknown('subgroup size', String(subgroupSize), SUBGROUP_SIZES.map(String));
    const key = JSON.stringify([Boolean(defaultLimits), without ?? [], Boolean(simulator)]);
    const simulated = this.#bench?.adapter.simulator;
    const isOtherWidth = simulated && simulated.subgroupSize !== (subgroupSize ?? DEFAULT_SUBGROUP_SIZE);
    if (key !== this.#deviceKey || this.#bench.isLost || isOtherWidth) {
      this.#deviceKey = undefined;
      this.#heat = this.#timed = undefined as never;
      this.#showing?.clear();
      this.#bench?.close();
      const device = simulator ? undefined : await openDevice({ defaultLimits, without });
      this.#bench = device
        ? new Workbench(device)
        : new (await import('./simulator-bench')).SimulatorBench({ defaultLimits, without, subgroupSize });
      this.#showing = new Showing(this.#bench.studio, this.emitView);
      this.#deviceKey = key;
    }
    return this.#bench.adapter;
  }

  async load(request: RunRequest): Promise<void> {
    this.#showing.clear();
    this.#heat = this.#timed = undefined as never;
    const venue = {
      services: this.services,
      bench: this.#bench,
      showing: this.#showing,
      input: () => this.#input.value,
    };
    this.#heat = await Heat.load(venue, request);
    this.#timed = new TimedRuns(this.#heat);
  }

  /** Says whether it still needs the input. */
  configure(specs: Specs, params: ParamValues, inputId: string): boolean {
    Object.assign(this.#heat, { specs, params });
    if (this.#input.id !== inputId) this.#input = {};
    return this.#input.id !== inputId;
  }

  setInput(id: string, value: unknown): void {
    this.#input = { id, value };
  }

  guarded(name: string, shown: boolean) {
    return this.#heat.guarded(name, shown);
  }

  rerun(name: string, input: unknown, params: ParamValues) {
    return this.#heat.rerun(name, input, params);
  }

  /** Undefined unless the request or the experiment asks for it. */
  async checkRaces(name: string): Promise<RaceCheck | undefined> {
    const { request, definition, reruns } = this.#heat;
    if (!(request.checkRaces ?? definition.checkRaces)) return undefined;
    const progress = announce(this.services, { stage: 'races', variant: name });
    const { checkRaces } = await import('./races/check');
    return checkRaces(reruns, name, {
      ...reruns.simulation,
      budget: request.raceBudget ?? DEFAULT_RACE_BUDGET,
      progress,
    });
  }

  /** Likewise. */
  async modelAccess(name: string): Promise<AccessModel | undefined> {
    const { request, definition, reruns } = this.#heat;
    if (!(request.modelAccess ?? definition.modelAccess)) return undefined;
    const progress = announce(this.services, { stage: 'access', variant: name });
    const { modelAccess } = await import('./access/model');
    return modelAccess(reruns, name, { budget: request.accessBudget ?? DEFAULT_ACCESS_BUDGET, progress });
  }

  countTraffic(name: string) {
    return countTraffic(this.#heat.reruns, name);
  }

  /** Calls one of the tools that look into the last run. */
  async inspect(tool: ToolName, args: unknown[]): Promise<unknown> {
    if (!this.#heat) throw new KernelpadError('usage', 'There is no run to look into. Run the experiment first.');
    return Reflect.apply(TOOLS[tool], undefined, [this.#heat.reruns, ...args]);
  }

  async live(params: ParamValues): Promise<void> {
    await this.#heat?.live(params);
  }

  warm(name: string) {
    return this.#timed.warm(name);
  }

  repeat(name: string) {
    return this.#timed.repeat(name);
  }

  profile(name: string, dispatches: number) {
    return this.#timed.profile(name, dispatches);
  }

  /** Frees all but what is shown, and gives what the run needed beyond WebGPU's defaults. */
  async finish(): Promise<string[]> {
    this.#timed?.dispose();
    for (const { contestant } of this.#heat?.learnt.values() ?? []) this.#heat.release(contestant);
    this.#bench.trim();
    await this.#showing.settle();
    return this.#bench.demands.list();
  }

  view(control: ViewControl): void {
    this.#showing?.viewer.control(control);
  }

  /** Ends an animation at its next frame. */
  interrupt(): void {
    this.#showing?.interrupt();
  }
}
