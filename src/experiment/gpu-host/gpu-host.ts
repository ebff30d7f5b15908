/** Runs the GPU variants, guarded or timed, and draws the one that is shown. It gives no verdicts. */

import { KernelpadError } from '../../gpu/errors';
import { PrintLog } from '../../gpu/guard/print-log';
import type { WebGpuBackend } from '../../gpu/webgpu/backend';
import { openDevice } from '../../gpu/webgpu/device';
import { type AccessModel, DEFAULT_ACCESS_BUDGET } from '../../report/access';
import type { AdapterSummary } from '../../report/adapter';
import type { Analysis } from '../../report/critical-path';
import type { ParamValues } from '../../report/params';
import type { ViewControl, ViewEvent } from '../../report/picture';
import { DEFAULT_RACE_BUDGET, type RaceCheck } from '../../report/races';
import {
  DEFAULT_LOOP_BUDGET,
  DEFAULT_SUBGROUP_SIZE,
  type DeviceOptions,
  type Progress,
  type RunRequest,
  SUBGROUP_SIZES,
} from '../../report/request';
import type { Sample } from '../../report/timing';
import { splitPhases, type Trace } from '../../report/trace';
import type { Experiment } from '../definition';
import type { Submitted } from '../judge/judge';
import { refuseUnknown, type Specs } from '../params';
import { announce, definitionOf, type Source, type Variant, variantsOf, type WorkerServices } from '../source';
import { WgslModules, withMain } from '../wgsl-modules';
import type { Bench } from './bench';
import type { Contestant, Decorator } from './contestant';
import { generatedFileSender } from './generated-files';
import { profileOf } from './profiling';
import { readOutput } from './read-output';
import { scriptVariant, shareDevice } from './script';
import { Showing } from './showing';
import { TOOLS, type ToolName } from './tools';
import { Reruns, type RunDecorated } from './tools/reruns';
import { countTraffic } from './traffic';
import { type Profiling, type Traced, Workbench } from './workbench';

/** The state of one run. */
interface Heat {
  request: RunRequest;
  source: Source;
  definition: Experiment;
  /** Loaded afresh, so that nothing guarded lingers in the user's modules. */
  timedDefinition?: Experiment;
  specs: Specs;
  params: ParamValues;
  /** What the guarded pass learnt of each variant. */
  learnt: Map<string, { contestant: Contestant; tookMs: number }>;
  timed: Map<string, Contestant<WebGpuBackend>>;
  reruns: Reruns;
}

/** A variant whose guarded run took this long is too slow to be repeated by default. */
const TIMED_ONCE_MS = 5000;
/** A quicker set-up is timed three times. */
const QUICK_SETUP_MS = 100;

function sampleOf(trace: Trace): Sample {
  const { uploadBytes, readbackBytes, dispatches, timerStepMs } = trace;
  return { ...splitPhases(trace), uploadBytes, readbackBytes, dispatches, timerStepMs };
}

export class GpuHost {
  #bench!: Bench;
  #showing!: Showing;
  #deviceKey?: string;
  #heat!: Heat;
  #input: { id?: string; value?: unknown } = {};

  constructor(
    private readonly services: WorkerServices,
    private readonly emitView: (event: ViewEvent, transfer?: Transferable[]) => void,
  ) {
    if (navigator.gpu) shareDevice(() => this.#workbench?.device);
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

  /** For what is timed, which nothing is on the simulator. */
  get #workbench(): Workbench {
    return this.#bench as Workbench;
  }

  /** Loads the modules, and compiles the WGSL that they import. */
  async load(request: RunRequest): Promise<void> {
    const bench = this.#bench;
    this.#showing.clear();
    this.#heat = undefined as never;
    const files = withMain(request.files);
    const wgsl = new WgslModules(files);
    const source = this.services.load(files, wgsl);
    this.services.setLogging(false);
    let definition: Experiment = {};
    let loopBudget: number;
    try {
      if (!source.isScript) definition = await definitionOf(source);
    } finally {
      // Broken WGSL can break the TypeScript that imports it, so the compiler's error goes first.
      const asked = request.loopBudget ?? definition.loopBudget ?? DEFAULT_LOOP_BUDGET;
      loopBudget = Math.max(1, Math.min(2 ** 31, Math.floor(asked) || 1));
      await bench.prepare(source, wgsl.imported, loopBudget);
    }
    const reruns = new Reruns(this.#runDecorated, {
      loopBudget,
      subgroupSize: request.subgroupSize ?? DEFAULT_SUBGROUP_SIZE,
    });
    this.#heat = { request, source, definition, specs: {}, params: {}, learnt: new Map(), timed: new Map(), reruns };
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

  /** The guarded pass. The variant that is `shown` stays set up, for live parameters. */
  async guarded(name: string, shown: boolean): Promise<Submitted> {
    const contestant = this.#guardedContestant(name);
    contestant.gpu.onKernel = generatedFileSender(this.#heat.request.files, (event) => this.services.emit(event));
    this.services.setLogging(true);
    if (shown) this.#showing.adopt(name, contestant);
    try {
      const start = performance.now();
      const { params, request } = this.#heat;
      const log = new PrintLog(
        (line) => this.services.emit({ type: 'log', line: { ...line, variant: name } }),
        request.printInvocation,
      );
      const submitted = await this.#runGuarded(name, contestant, this.#input.value, params, readOutput, 'guarded', log);
      this.#heat.learnt.set(name, { contestant, tookMs: performance.now() - start });
      if (!contestant.variant.setup) this.#release(contestant);
      return submitted;
    } catch (error) {
      if (shown) this.#showing.clear();
      contestant.dispose();
      throw error;
    }
  }

  /** For a check that wants another input. */
  async rerun(name: string, input: unknown, params: ParamValues): Promise<Submitted> {
    const contestant = this.#guardedContestant(name);
    try {
      return await this.#runGuarded(name, contestant, input, params, readOutput, 'checking');
    } finally {
      contestant.dispose();
    }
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

  /** Repeats the shown variant's `run` alone. It stays guarded, as these values have not been tried. */
  async live(params: ParamValues): Promise<void> {
    const shown = this.#showing?.current;
    if (!shown) return;
    this.services.setLogging(false);
    await this.#runGuarded(
      shown.name,
      shown.contestant,
      this.#input.value,
      { ...this.#heat.params, ...params },
      async () => {},
    );
  }

  /** Compiles a variant's kernels without guards and, if it is staged, sets it up. */
  async warm(name: string): Promise<{ compileMs: number; setup?: Sample }> {
    const heat = this.#heat;
    const learnt = heat.learnt.get(name);
    if (!learnt) throw new KernelpadError('usage', `${name} has not passed its guarded run.`);
    this.services.setLogging(false);
    const { contestant: guarded, tookMs } = learnt;
    if (guarded.variant.setup && tookMs < TIMED_ONCE_MS) {
      // State that the first run left behind could make a later one endless, so the second is guarded too.
      const again = () => guarded.run(undefined, heat.params, this.#announce('timing', name, guarded.variant.run));
      await this.#bench.guarded(guarded, () => this.services.watch(again()));
    }
    this.#release(guarded);
    heat.timedDefinition ??= heat.source.isScript ? {} : await definitionOf(heat.source);
    const contestant = this.#workbench.unguardedTwin(guarded, this.#variant(heat.timedDefinition, name));
    heat.timed.set(name, contestant);
    const progress = this.#announce('timing', name, contestant.variant.setup);
    const compileMs = await this.#workbench.compile(guarded);
    if (!contestant.needsSetup) return { compileMs };
    // A first set-up pays for new buffers, which would count against whichever variant goes first.
    const setups: Sample[] = [];
    do {
      contestant.dispose();
      const input = structuredClone(this.#input.value);
      const [, trace] = await this.#timed(contestant, () => contestant.setup(input, heat.specs, heat.params, progress));
      setups.push(splitPhases(trace));
    } while (setups.length < 3 && setups[0].wallMs < QUICK_SETUP_MS);
    return { compileMs, setup: setups.sort((a, b) => a.wallMs - b.wallMs)[setups.length >> 1] };
  }

  async repeat(name: string): Promise<{ sample: Sample; submitted: Submitted }> {
    const [submitted, trace] = await this.#repeat(name, readOutput);
    return { sample: sampleOf(trace), submitted };
  }

  /** `dispatches` is how many a timed repeat had. */
  profile(name: string, dispatches: number): Promise<Analysis> {
    return profileOf(this.#heat.timed.get(name) as Contestant<WebGpuBackend>, async (inspector) => {
      const [, , journal] = await this.#repeat(name, async () => {}, { inspector, dispatches });
      return journal;
    });
  }

  /** Frees all but what is shown, and gives what the run needed beyond WebGPU's defaults. */
  async finish(): Promise<string[]> {
    for (const contestant of this.#heat?.timed.values() ?? []) contestant.dispose();
    for (const { contestant } of this.#heat?.learnt.values() ?? []) this.#release(contestant);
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

  #release(contestant: Contestant): void {
    if (contestant !== this.#showing.current?.contestant) contestant.dispose();
  }

  #variant(definition: Experiment, name: string): Variant {
    const { source } = this.#heat;
    return source.isScript
      ? scriptVariant(source, definition === this.#heat.definition)
      : (variantsOf(definition, 'gpu').get(name) as Variant);
  }

  #runDecorated: RunDecorated = async (name, decorate, around) => {
    const { source, definition, specs, params } = this.#heat;
    if (source.isScript) {
      const only = 'Only the dispatches of gpu.run can be looked into or checked for races';
      throw new KernelpadError('usage', `${only}, and this script calls navigator.gpu itself.`);
    }
    const names = [...variantsOf(definition, 'gpu').keys()];
    if (!names.includes(name)) throw refuseUnknown('GPU variant', name, names);
    const contestant = this.#guardedContestant(name, decorate);
    const run = async () => {
      const input = structuredClone(this.#input.value);
      if (contestant.needsSetup) await contestant.setup(input, specs, params, () => {});
      return contestant.run(input, params, () => {});
    };
    this.services.setLogging(false);
    try {
      await this.#bench.guarded(contestant, () => this.services.watch(around(contestant, run)));
    } finally {
      contestant.dispose();
    }
  };

  #guardedContestant(name: string, decorate?: Decorator): Contestant {
    return this.#bench.contestant(this.#variant(this.#heat.definition, name), decorate);
  }

  #announce(stage: Progress['stage'], variant: string, fn: unknown) {
    return announce(this.services, { stage, variant, ...this.#heat.source.locate(fn) });
  }

  #runGuarded<Result>(
    name: string,
    contestant: Contestant,
    input: unknown,
    params: ParamValues,
    use: (output: unknown) => Promise<Result>,
    stage: Progress['stage'] = 'guarded',
    log?: PrintLog,
  ): Promise<Result> {
    const { definition, specs } = this.#heat;
    const { variant, gpu } = contestant;
    const work = async () => {
      if (contestant.needsSetup)
        await contestant.setup(structuredClone(input), specs, params, this.#announce(stage, name, variant.setup));
      const own = variant.setup ? undefined : structuredClone(input);
      this.#showing.begin(contestant);
      const output = await contestant.run(own, params, this.#announce(stage, name, variant.run));
      const result = await use(output);
      await this.#showing.end(
        contestant,
        output,
        definition.view && (() => definition.view?.(output, { input, params, gpu })),
      );
      return result;
    };
    return this.#bench.guarded(contestant, () => this.services.watch(work()), log);
  }

  async #timed<Result>(
    contestant: Contestant,
    work: () => Promise<Result>,
    profiling?: Profiling,
  ): Promise<Traced<Result>> {
    const { viewer } = this.#showing;
    await viewer.hold();
    try {
      return await this.#workbench.timed(contestant, () => this.services.watch(work()), profiling);
    } finally {
      viewer.release();
    }
  }

  async #repeat<Result>(
    name: string,
    use: (output: unknown) => Promise<Result>,
    profiling?: Profiling,
  ): Promise<Traced<Result>> {
    const contestant = this.#heat.timed.get(name) as Contestant;
    this.services.setLogging(false);
    const input = contestant.variant.setup ? undefined : structuredClone(this.#input.value);
    const progress = this.#announce('timing', name, contestant.variant.run);
    const [output, trace, journal] = await this.#timed(
      contestant,
      () => contestant.run(input, this.#heat.params, progress),
      profiling,
    );
    const result = await use(output);
    contestant.sweep();
    return [result, trace, journal];
  }
}
