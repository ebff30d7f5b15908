/**
 * While installed, every compute shader made on the device gets a loop budget and bounds checks, and a fault rejects
 * the next wait. The fault record joins the last bind group, beside whatever the kernel has there.
 */
import type { Invocation } from '../../report/invocation';
import { type FaultStore, GUARD_GROUP } from '../../wgsl/guard/record';
import { usage } from '../errors';
import { type Interceptions, unobserved } from '../intercept';
import { GuardedCode, type Rewritten } from './guarded-code';
import { PrintLog } from './print-log';
import { PrintReader } from './print-reader';
import { faultIn, GuardRecord } from './record';

/** No dispatch is large enough to have this id. */
const NOBODY: Invocation = [2 ** 32 - 1, 2 ** 32 - 1, 2 ** 32 - 1];

interface GuardedPipeline {
  native: GPUComputePipeline;
  prints: boolean;
  store: FaultStore;
  layout: GPUBindGroupLayout;
  /** Whether the kernel has bindings of its own in the guard's group. */
  shares: boolean;
  groups: WeakMap<object, GPUBindGroup>;
}

interface PassState {
  pipeline?: GuardedPipeline;
  own?: { group: GPUBindGroup; offsets: unknown[] };
  stale: boolean;
}

export class Guard {
  readonly code: GuardedCode;
  readonly #record: GuardRecord;
  readonly #modules = new WeakMap<GPUShaderModule, Rewritten>();
  readonly #layoutEntries = new WeakMap<GPUBindGroupLayout, GPUBindGroupLayoutEntry[]>();
  readonly #groupLayouts = new WeakMap<GPUPipelineLayout, (GPUBindGroupLayout | null | undefined)[]>();
  readonly #groupEntries = new WeakMap<GPUBindGroup, GPUBindGroupEntry[]>();
  readonly #automaticLayouts = new WeakMap<GPUBindGroupLayout, FaultStore>();
  readonly #pipelines = new WeakMap<GPUComputePipeline, GuardedPipeline>();
  #unverified: Rewritten[] = [];
  #submitted = false;
  #reader?: PrintReader;
  /** The stores in which kernels may have left lines. */
  readonly #printedTo = new Set<FaultStore>();
  #filter = '';
  #verdict: Promise<void> = Promise.resolve();

  constructor(
    private readonly device: GPUDevice,
    loopBudget: number,
  ) {
    this.code = new GuardedCode(device, loopBudget);
    this.#record = new GuardRecord(device);
  }

  /** Sends what kernels print to `log`, until `endPrinting`. */
  beginPrinting(log = new PrintLog(() => {}, NOBODY)): void {
    const filter = String(log.filter ?? '');
    if (this.#printedTo.size || filter !== this.#filter) this.#record.clear(log.filter, this.#printedTo.has('texture'));
    this.#printedTo.clear();
    this.#filter = filter;
    this.#reader = new PrintReader(this.#record, this.code, log);
  }

  /** After the last `check`. */
  endPrinting(): void {
    this.#reader?.end();
  }

  /** Forgets an earlier fault. */
  reset(): void {
    this.#record.clear();
    this.#filter = '';
    this.#unverified = [];
    this.#verdict = Promise.resolve();
  }

  /** Rejects if a shader did not compile, or any work submitted so far has tripped. */
  check(): Promise<void> {
    if (!this.#submitted && !this.#unverified.length) return this.#verdict;
    this.#submitted = false;
    const reader = this.#reader;
    const compiled = Promise.all(this.#unverified.splice(0).map((rewritten) => rewritten.error));
    this.#verdict = Promise.all([this.#verdict, compiled, this.#record.read()]).then(async ([, errors, headers]) => {
      await reader?.catchUp(headers);
      const fault = faultIn(headers);
      const error = errors.find(Boolean) ?? (fault && this.code.explain(fault));
      if (error) throw error;
    });
    return this.#verdict;
  }

  install(calls: Interceptions): void {
    calls.wrap(GPUDevice, 'createShaderModule', (_, [{ code }]) => {
      const rewritten = this.code.of(code);
      this.#modules.set(rewritten.module, rewritten);
      this.#unverified.push(rewritten);
      return rewritten.module;
    });
    for (const name of ['createRenderPipeline', 'createRenderPipelineAsync'] as const) {
      calls.wrap(GPUDevice, name, () => {
        throw usage('Kernelpad runs compute work only. To draw, use `view` and `gpu.frame`.');
      });
    }
    calls.wrap(GPUQueue, 'submit', (_, args, call) => {
      this.#submitted = true;
      return call(...args);
    });
    calls.wrap(GPUBuffer, 'mapAsync', (_, args, call) => this.#checked(call(...args)));
    calls.wrap(GPUQueue, 'onSubmittedWorkDone', (_, __, call) => this.#checked(call()));
    this.#watchLayouts(calls);
    this.#watchPasses(calls);
  }

  /** A fault or a compile error is the better explanation, so it goes before the wait's own failure. */
  async #checked<Result>(wait: Promise<Result>): Promise<Result> {
    wait.catch(() => {});
    await this.check();
    return wait;
  }

  #watchLayouts(calls: Interceptions): void {
    const remember = <Made extends object, Parts>(map: WeakMap<Made, Parts[]>, made: Made, parts: Iterable<Parts>) => {
      map.set(made, [...parts]);
      return made;
    };
    calls.wrap(GPUDevice, 'createBindGroupLayout', (_, [d], call) => remember(this.#layoutEntries, call(d), d.entries));
    calls.wrap(GPUDevice, 'createPipelineLayout', (_, [d], call) =>
      remember(this.#groupLayouts, call(d), d.bindGroupLayouts),
    );
    calls.wrap(GPUDevice, 'createBindGroup', (_, [d], call) => {
      const store = this.#automaticLayouts.get(d.layout);
      const group = call(store ? { ...d, entries: [...d.entries, this.#record.entry(store)] } : d);
      return remember(this.#groupEntries, group, d.entries);
    });
    calls.wrap(GPUComputePipeline, 'getBindGroupLayout', (pipeline, [index], call) => {
      const guarded = index === GUARD_GROUP && this.#pipelines.get(pipeline);
      const layout = call(index);
      if (guarded) this.#automaticLayouts.set(layout, guarded.store);
      return layout;
    });
    calls.wrap(GPUDevice, 'createComputePipeline', (_, [d], call) => this.#adopt(d, call(this.#withRecord(d))));
    calls.wrap(GPUDevice, 'createComputePipelineAsync', async (_, [d], call) =>
      this.#adopt(d, await this.#checked(call(this.#withRecord(d)))),
    );
  }

  #rewrittenOf({ compute }: GPUComputePipelineDescriptor): Rewritten {
    const rewritten = this.#modules.get(compute.module);
    if (rewritten) return rewritten;
    throw usage('This shader module was made outside a run, so it has no guards. Make it inside the variant.');
  }

  #withRecord(descriptor: GPUComputePipelineDescriptor): GPUComputePipelineDescriptor {
    const { store } = this.#rewrittenOf(descriptor);
    if (descriptor.layout === 'auto') return descriptor;
    const own = this.#groupLayouts.get(descriptor.layout) ?? [];
    const layoutOf = (entries: GPUBindGroupLayoutEntry[]) => this.device.createBindGroupLayout({ entries });
    return unobserved(() => {
      const bindGroupLayouts = Array.from(
        { length: Math.max(own.length, GUARD_GROUP + 1) },
        (_, i) => own[i] ?? layoutOf([]),
      );
      const shared = this.#layoutEntries.get(bindGroupLayouts[GUARD_GROUP]) ?? [];
      bindGroupLayouts[GUARD_GROUP] = layoutOf([...shared, this.#record.layoutEntry(store)]);
      return { ...descriptor, layout: this.device.createPipelineLayout({ bindGroupLayouts }) };
    });
  }

  #adopt(descriptor: GPUComputePipelineDescriptor, pipeline: GPUComputePipeline): GPUComputePipeline {
    const { store, usesGuardGroup, sites } = this.#rewrittenOf(descriptor);
    const explicit = descriptor.layout === 'auto' ? undefined : (this.#groupLayouts.get(descriptor.layout) ?? []);
    const ownLayout = explicit?.[GUARD_GROUP];
    const shares = explicit
      ? Boolean(ownLayout && this.#layoutEntries.get(ownLayout)?.length)
      : usesGuardGroup(descriptor.compute.entryPoint);
    const layout = unobserved(() => pipeline.getBindGroupLayout(GUARD_GROUP));
    const prints = sites.some(({ kind }) => kind === 'printf');
    this.#pipelines.set(pipeline, { native: pipeline, prints, store, layout, shares, groups: new WeakMap() });
    return pipeline;
  }

  #watchPasses(calls: Interceptions): void {
    const states = new WeakMap<GPUComputePassEncoder, PassState>();
    const change = (pass: GPUComputePassEncoder, changes: Partial<PassState>) =>
      states.set(pass, Object.assign(states.get(pass) ?? {}, changes, { stale: true }));
    calls.wrap(GPUComputePassEncoder, 'setPipeline', (pass, [pipeline], call) => {
      change(pass, { pipeline: this.#pipelines.get(pipeline) });
      return call(pipeline);
    });
    calls.wrap(GPUComputePassEncoder, 'setBindGroup', (pass, args, call) => {
      if (args[0] === GUARD_GROUP && args[1]) change(pass, { own: { group: args[1], offsets: args.slice(2) } });
      return call(...args);
    });
    const bindRecord = (pass: GPUComputePassEncoder) => {
      const state = states.get(pass);
      if (!state?.stale || !state.pipeline) return;
      state.stale = false;
      const { layout, store, groups, shares } = state.pipeline;
      const own = shares ? state.own : undefined;
      unobserved(() => {
        const entries = () => [...((own && this.#groupEntries.get(own.group)) ?? []), this.#record.entry(store)];
        const group = groups.get(own?.group ?? this) ?? this.device.createBindGroup({ layout, entries: entries() });
        groups.set(own?.group ?? this, group);
        pass.setBindGroup(GUARD_GROUP, group, ...((own?.offsets ?? []) as []));
      });
    };
    for (const name of ['dispatchWorkgroups', 'dispatchWorkgroupsIndirect'] as const) {
      calls.wrap(GPUComputePassEncoder, name, (pass, args, call): undefined => {
        bindRecord(pass);
        call(...args);
        const pipeline = states.get(pass)?.pipeline;
        if (!pipeline?.prints) return;
        this.#printedTo.add(pipeline.store);
        this.#record.endDispatch(pass);
        unobserved(() => pass.setPipeline(pipeline.native));
        change(pass, {});
      });
    }
  }
}
