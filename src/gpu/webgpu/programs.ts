/** Pipelines, cached by kernel and constants, with what is needed to dispatch them. */
import { CompileError } from '../../wgsl/errors';
import { roundUp } from '../../wgsl/layout';
import { plainCode, printError } from '../../wgsl/print/plain';
import type { Constants } from '../../wgsl/reflect';
import { type Shader, shaderFromSource } from '../../wgsl/shader';
import { SLICE_BINDING, sliceable } from '../../wgsl/slice';
import type { Triple } from '../../wgsl/workgroup';
import { unobserved } from '../intercept';
import { kernelsOf, type LoadedKernel } from '../kernel';
import { RecentCache } from '../recent-cache';
import { fittingWorkgroup, missingFeature, overrideValues, requireKernel, requireWorkgroup } from '../rules';
import { groupLayouts, type Slot, slotsOf } from './bind-group-layout';
import { compileQuietly, firstError } from './compile';
import type { Demands } from './limits';

export interface Program {
  kernel: LoadedKernel;
  constants: Constants;
  pipeline: GPUComputePipeline;
  layouts: GPUBindGroupLayout[];
  slots: Slot[];
  workgroupSize: Triple;
  /** The most that one call's uniform values take in an arena. */
  uniformBytes: number;
  compileMs: number;
}

/** Told of each shader before its module is made. */
export interface ShaderObserver {
  prepare(shader: Shader): Promise<void>;
  derive(code: string, from: Shader): void;
}

interface Compiled {
  module: GPUShaderModule;
  programs: RecentCache<Program & { workgroupBytes: number }>;
}

export class Programs {
  readonly #compiled = new RecentCache<Compiled>();
  readonly #checked = new RecentCache<Promise<CompileError | undefined>>();
  readonly #sliced = new RecentCache<Shader>();

  constructor(
    private readonly device: GPUDevice,
    private readonly demands: Demands,
    private readonly observer?: ShaderObserver,
  ) {}

  /** Rejects with the compiler's first error. A shader that needs a missing feature is left alone. */
  async compile(shader: Shader): Promise<void> {
    if (missingFeature(shader, this.device.features)) return;
    const { code, locate } = shader;
    const misprint = printError(shader, locate);
    if (misprint) throw misprint;
    const error = await this.#checked.get(`${shader.file}\n${code}`, () =>
      firstError(
        unobserved(() => compileQuietly(this.device, { code: plainCode(shader.module) })),
        locate,
        shader.code,
      ),
    );
    if (error) throw error;
    await this.observer?.prepare(shader);
  }

  get(kernel: LoadedKernel, constants: Constants = {}): Program {
    const { shader, name } = kernel;
    requireKernel(kernel, this.device.features, this.demands);

    // A generated kernel comes here without having been compiled first.
    this.observer?.derive(shader.code, shader);
    const compiled = this.#moduleOf(shader);
    const program = compiled.programs.get(name + JSON.stringify(constants), () => {
      const plan = this.#plan(kernel, constants, compiled.module);
      return { ...plan, pipeline: this.device.createComputePipeline(plan.descriptor) };
    });
    requireWorkgroup(name, program.workgroupSize, program.workgroupBytes, this.demands);
    return program;
  }

  /** Makes a pipeline ahead of its use, and gives the time that compiling it took, now or earlier. */
  async warm({ kernel, constants }: Program): Promise<number> {
    const start = performance.now();
    const compiled = this.#moduleOf(kernel.shader);
    const key = kernel.name + JSON.stringify(constants);
    const known = compiled.programs.peek(key);
    if (known) return known.compileMs;
    const plan = this.#plan(kernel, constants, compiled.module);
    const pipeline = await this.device.createComputePipelineAsync(plan.descriptor);
    return compiled.programs.get(key, () => ({ ...plan, pipeline, compileMs: performance.now() - start })).compileMs;
  }

  /** The same kernel, with one more binding that says which slice of a dispatch it is in. */
  sliced({ shader, name }: LoadedKernel): LoadedKernel {
    const rewritten = this.#sliced.get(`${name}\n${shader.code}`, () =>
      shaderFromSource(shader.file, sliceable(shader.module, name)),
    );
    this.observer?.derive(rewritten.code, shader);
    const kernel = kernelsOf(rewritten)[name];
    if (kernel.entry.bindings.at(-1)?.name === SLICE_BINDING) return kernel;
    throw new CompileError(`${name} could not be rewritten to run in slices.`, shader.locate(1));
  }

  clear(): void {
    this.#compiled.clear();
  }

  #moduleOf({ code, file, module }: Shader): Compiled {
    return this.#compiled.get(code, () => ({
      // An observer compiles `printf` and `assert` in.
      module: this.device.createShaderModule({ code: this.observer ? code : plainCode(module), label: file }),
      programs: new RecentCache(1024),
    }));
  }

  #plan(kernel: LoadedKernel, constants: Constants, module: GPUShaderModule) {
    const { device } = this;
    const { name, entry } = kernel;
    const compute = { module, entryPoint: name, constants: overrideValues(kernel, constants) };
    const { size, bytes } = fittingWorkgroup(kernel, constants, this.demands);

    const slots = slotsOf(entry.bindings, device.limits);
    const layouts = groupLayouts(device, slots);
    let uniformBytes = 0;
    for (const { resource } of slots) {
      if (resource.kind !== 'buffer' || resource.space !== 'uniform') continue;
      uniformBytes += roundUp(resource.layout.size, 256);
    }
    const descriptor = { label: name, layout: device.createPipelineLayout({ bindGroupLayouts: layouts }), compute };
    return {
      kernel,
      constants: { ...constants },
      descriptor,
      layouts,
      slots,
      workgroupSize: size,
      workgroupBytes: bytes,
      uniformBytes,
      compileMs: 0,
    };
  }
}
