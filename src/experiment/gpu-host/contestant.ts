/** One GPU variant with its state, and the memory that it has taken. */
import { GpuArray } from '../../gpu/array';
import type { Backend, OwningBackend } from '../../gpu/backend';
import type { Interceptions } from '../../gpu/intercept';
import { Recording } from '../../gpu/recording';
import { GpuTexture } from '../../gpu/texture';
import type { ParamValues } from '../../report/params';
import type { Context } from '../definition';
import { Gpu, type Surroundings } from '../gpu';
import { type Specs, visibleTo } from '../params';
import { contextOf, type Variant } from '../source';
import { visitObjects } from '../values';

/** Puts something between a variant and its back end. */
export type Decorator = (backend: Backend) => Backend;

export class Contestant<Own extends OwningBackend = OwningBackend> {
  readonly gpu: Gpu;
  readonly surroundings: Surroundings = {
    deviceExposed: () => (this.usesDevice = true),
    adopt: (made) => this.#natives.add(made),
  };
  usesDevice = false;
  readonly #natives = new Set<{ destroy(): void }>();
  #state?: { value: unknown; owns: Set<object> };

  constructor(
    readonly variant: Variant,
    readonly backend: Own,
    decorate: Decorator = (inner) => inner,
  ) {
    this.gpu = new Gpu(decorate(backend), this.surroundings);
  }

  get needsSetup(): boolean {
    return Boolean(this.variant.setup) && !this.#state;
  }

  /** Takes over what plain WebGPU calls make, and keeps those calls in order with `gpu.run`. */
  install(calls: Interceptions): void {
    for (const name of ['createBuffer', 'createTexture', 'createQuerySet'] as const) {
      calls.wrap(GPUDevice, name, (_, args, call) => {
        const made = call(...args);
        this.#natives.add(made);
        return made;
      });
    }
    for (const name of ['submit', 'writeBuffer', 'writeTexture', 'onSubmittedWorkDone'] as const) {
      calls.wrap(GPUQueue, name, (_, args, call) => {
        if (this.usesDevice) this.backend.flush();
        return call(...args);
      });
    }
  }

  /** `input` becomes the variant's own. */
  async setup(input: unknown, specs: Specs, params: ParamValues, progress: Context['progress']): Promise<void> {
    const value = await this.variant.setup?.(input, this.gpu, contextOf(visibleTo('setup', specs, params), progress));
    this.#computeLazyArrays(value);
    this.#state = { value, owns: new Set([...this.backend.memories, ...this.#natives]) };
  }

  /** A staged variant ignores `input`. */
  async run(input: unknown, params: ParamValues, progress: Context['progress']): Promise<unknown> {
    const state = this.#state?.value;
    const context = contextOf({ ...params }, (fraction, message) => {
      this.backend.progressed?.(fraction);
      progress(fraction, message);
    });
    const output = await this.variant.run(this.#state ? state : input, this.gpu, context);
    this.#computeLazyArrays([output, state]);
    return output;
  }

  /** So that their work is timed with the step that made them. */
  #computeLazyArrays(kept: unknown): void {
    if (!this.gpu.hasLazyArrays) return;
    visitObjects(kept, (value) => !(value instanceof GpuArray ? value.memory : value instanceof Gpu));
    this.gpu.settle();
  }

  /** Frees what runs have made, except what the state or `keep` leads to. */
  sweep(keep?: unknown): void {
    const kept = new Set(this.#state?.owns);
    visitObjects([this.#state?.value, keep], (value) => {
      kept.add(value instanceof GpuArray ? value.memory : value instanceof GpuTexture ? value.memory.identity : value);
      if (value instanceof Recording) for (const memory of value.memories) kept.add(memory);
      return !(value instanceof GpuArray || value instanceof Gpu);
    });
    this.gpu.dropLazyArrays();
    for (const memory of this.backend.memories) if (!kept.has(memory)) this.backend.release(memory);
    for (const native of this.#natives) if (!kept.has(native) && this.#natives.delete(native)) native.destroy();
  }

  dispose(): void {
    this.#state = undefined;
    this.sweep();
  }
}
