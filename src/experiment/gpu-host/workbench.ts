/** One device with its guard and tracer. The guard is installed at all times, except while something is timed. */
import { Guard } from '../../gpu/guard/guard';
import type { PrintLog } from '../../gpu/guard/print-log';
import { Interceptions } from '../../gpu/intercept';
import { ClockWarmer } from '../../gpu/trace/clock-warmer';
import type { Inspector } from '../../gpu/trace/inspector';
import { sampler } from '../../gpu/trace/sampling';
import { Tracer } from '../../gpu/trace/tracer';
import { WebGpuBackend } from '../../gpu/webgpu/backend';
import { plainText } from '../../gpu/webgpu/compile';
import { Pace } from '../../gpu/webgpu/pace';
import { Programs } from '../../gpu/webgpu/programs';
import { Runtime } from '../../gpu/webgpu/runtime';
import { type AdapterSummary, summariseAdapter } from '../../report/adapter';
import type { Journal } from '../../report/journal';
import { DEFAULT_LOOP_BUDGET } from '../../report/request';
import type { Trace } from '../../report/trace';
import type { Studio } from '../../views/easel';
import { gpuStudio } from '../../views/gpu-studio';
import type { Shader } from '../../wgsl/shader';
import type { Source, Variant } from '../source';
import type { Bench } from './bench';
import { Contestant, type Decorator } from './contestant';

export interface Profiling {
  inspector: Inspector;
  /** How many a timed repeat had. */
  dispatches: number;
}

export type Traced<Result> = [Result, Trace, Journal?];

export class Workbench implements Bench {
  readonly adapter: AdapterSummary;
  readonly studio: Studio;
  readonly runtime: Runtime;
  guard!: Guard;
  guardedPrograms!: Programs;
  readonly #tracer: Tracer;
  #warmer?: ClockWarmer;
  readonly #paces = new WeakMap<Contestant, Pace>();
  readonly #guardCalls = new Interceptions();

  constructor(readonly device: GPUDevice) {
    this.runtime = new Runtime(device);
    this.#tracer = new Tracer(device);
    this.adapter = summariseAdapter({ info: device.adapterInfo, features: device.features });
    this.studio = gpuStudio(device);
    this.#setLoopBudget(DEFAULT_LOOP_BUDGET);
  }

  get demands() {
    return this.runtime.demands;
  }

  get isLost(): boolean {
    return Boolean(this.runtime.health.lost);
  }

  async prepare(source: Source, shaders: Shader[], loopBudget: number): Promise<void> {
    this.runtime.demands.reset();
    this.runtime.health.reset();
    this.#setLoopBudget(loopBudget);
    this.guard.code.locateInline = source.locateInline;
    await Promise.all(shaders.map((shader) => this.guardedPrograms.compile(shader)));
  }

  contestant(variant: Variant, decorate?: Decorator): Contestant {
    return new Contestant(variant, new WebGpuBackend(this.runtime, this.guardedPrograms), decorate);
  }

  /** For timed runs. It keeps the pace that the guarded one has learnt. */
  unguardedTwin(guarded: Contestant, variant: Variant): Contestant<WebGpuBackend> {
    const twin = new Contestant(variant, new WebGpuBackend(this.runtime, this.runtime.programs));
    this.#paces.set(twin, this.#paceOf(guarded));
    return twin;
  }

  #setLoopBudget(loopBudget: number): void {
    if (this.guard?.code.loopBudget === loopBudget) return;
    this.#guardCalls.remove();
    this.guard = new Guard(this.device, loopBudget);
    this.guardedPrograms = new Programs(this.device, this.runtime.demands, this.guard.code);
    this.guard.install(this.#guardCalls);
  }

  async guarded<Result>(contestant: Contestant, work: () => Promise<Result>, log?: PrintLog): Promise<Result> {
    const calls = new Interceptions();
    this.guard.beginPrinting(log);
    this.#install(contestant, calls);
    try {
      const result = await work();
      await contestant.backend.finish();
      return result;
    } catch (error) {
      throw await this.#recover(error);
    } finally {
      calls.remove();
      this.guard.endPrinting();
    }
  }

  timed<Result>(contestant: Contestant, work: () => Promise<Result>, profiling?: Profiling): Promise<Traced<Result>> {
    const { queue, uploader, health } = this.runtime;
    return this.#unguarded(async () => {
      queue.flush();
      await uploader.ready();
      this.#warmer ??= new ClockWarmer(this.device);
      await this.#warmer.warm();
      const isSplit = profiling && this.device.features.has('timestamp-query');
      queue.timesAlone = isSplit ? sampler(profiling.dispatches) : undefined;
      const traced = await this.#tracer.trace(work, {
        inspector: profiling?.inspector,
        flush: () => queue.flush(),
        install: (calls) => this.#install(contestant, calls),
      });
      if (health.failed) throw health.error;
      return traced;
    });
  }

  /** Compiles the unguarded twins of the programs that it ran, and gives the time that takes. */
  compile({ backend }: Contestant): Promise<number> {
    return this.#unguarded(async () => {
      let ms = 0;
      for (const program of (backend as WebGpuBackend).usedPrograms) ms += await this.runtime.programs.warm(program);
      return ms;
    });
  }

  trim(): void {
    this.runtime.trim();
  }

  close(): void {
    this.#guardCalls.remove();
    this.device.destroy();
  }

  #paceOf(contestant: Contestant): Pace {
    if (!this.#paces.has(contestant)) this.#paces.set(contestant, new Pace());
    return this.#paces.get(contestant) as Pace;
  }

  #install(contestant: Contestant, calls: Interceptions): void {
    this.runtime.queue.pace = this.#paceOf(contestant);
    contestant.install(calls);
  }

  async #unguarded<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#guardCalls.remove();
    const calls = new Interceptions();
    calls.wrap(GPUDevice, 'createShaderModule', (_, [given], call) => call({ ...given, code: plainText(given.code) }));
    try {
      return await work();
    } catch (error) {
      throw await this.#recover(error);
    } finally {
      calls.remove();
      this.runtime.queue.timesAlone = undefined;
      this.guard.install(this.#guardCalls);
    }
  }

  /** Leaves the device fit for the next variant, and gives the error that best explains what happened. */
  async #recover(error: unknown): Promise<unknown> {
    const { health, queue, programs } = this.runtime;
    queue.abandon();
    const settled = Promise.all([this.guard.check(), this.device.queue.onSubmittedWorkDone()]);
    const cause = await health.after(settled).then(
      () => undefined,
      (failure: Error) => failure,
    );
    if (health.failed) {
      // An invalid pipeline would fail again without saying why.
      programs.clear();
      this.guardedPrograms.clear();
    }
    health.reset();
    this.guard.reset();
    return cause && cause.message !== (error as Error)?.message ? cause : error;
  }
}
