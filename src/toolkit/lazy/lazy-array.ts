/**
 * The result of a step that has not run. It holds the values of the moment that it was made: before one of its inputs
 * changes it is stored or, if a later step or kernel has already taken it in, let go. Storing those too would undo the
 * fusion of every loop, as nothing says which of them the program still holds.
 */
import { GpuArray, product } from '../../gpu/array';
import type { Backend, Memory } from '../../gpu/backend';
import type { Compute } from '../../gpu/compute';
import { usage } from '../../gpu/errors';
import { strideOf } from '../../wgsl/layout';
import { arraysOf } from '../call';
import { Job } from '../job';
import { compute } from './fuse';
import { type Step, stepOf, steps } from './step';

/** A longer chain is cut, so that a loop of steps does not grow into one endless kernel. */
const LONGEST_CHAIN = 16;

const NO_MEMORY = { size: 0, freed: true } as Memory;

const readers = new WeakMap<Memory, Set<LazyArray>>();

function readersOf(memory: Memory): Set<LazyArray> {
  const found = readers.get(memory) ?? new Set();
  readers.set(memory, found);
  memory.beforeChange = () => {
    memory.beforeChange = undefined;
    for (const reader of [...found]) reader.settle();
  };
  return found;
}

export class LazyArray<Data = unknown> extends GpuArray<Data> {
  readonly #gpu: Compute;
  readonly #consumers = new Set<LazyArray>();
  /** The sets that it is a member of while it has a step. */
  readonly #memberships: Set<LazyArray>[];
  readonly #depth: number;
  #memory?: Memory;
  #isLetGo = false;

  constructor(gpu: Compute, backend: Backend, step: Step, pending: Set<LazyArray>) {
    super(backend, NO_MEMORY, step.element, step.shape, 0, product(step.shape) * strideOf(step.element));
    this.#gpu = gpu;
    this.#memberships = [pending];
    this.#depth = 1;
    for (const input of arraysOf(step.call)) {
      if (input instanceof LazyArray && input.#depth >= LONGEST_CHAIN) input.store();
      const inner = stepOf(input);
      if (inner && input instanceof LazyArray) {
        inner.isUsed = true;
        this.#depth = Math.max(this.#depth, input.#depth + 1);
        this.#memberships.push(input.#consumers);
      } else this.#memberships.push(readersOf(input.memory));
    }
    for (const set of this.#memberships) set.add(this);
    steps.set(this, step);
  }

  override get memory(): Memory {
    this.store();
    return this.#memory ?? NO_MEMORY;
  }

  override checkAlive(): void {
    if (this.#isLetGo) {
      throw usage(
        'This lazy array was fused into a later step and never stored, and since then one of its inputs has changed, ' +
          'or a recording or a run has begun or ended. To keep it, make it with { lazy: false }.',
      );
    }
    if (this.#memory || !stepOf(this)) super.checkAlive();
  }

  override free(): void {
    if (!stepOf(this)) {
      if (this.#memory) super.free();
      return;
    }
    this.#memory = NO_MEMORY;
    // The steps that took it in still need its own.
    if (!this.#consumers.size) this.#forget();
  }

  store(): void {
    const step = stepOf(this);
    if (!step || this.#memory) return;
    const values = this.#gpu.uninitialised(this.element, this.shape);
    Job.run(this.#gpu, (job) => compute(job, step, values));
    this.#memory = values.memory;
    this.#forget();
    for (const consumer of this.#consumers) {
      const set = readersOf(values.memory).add(consumer);
      consumer.#memberships.push(set);
    }
  }

  /** Stores it, unless something has taken it in. */
  storeIfUnused(): void {
    if (!stepOf(this)?.isUsed) this.store();
  }

  /** Ends its need of its inputs. */
  settle(): void {
    this.storeIfUnused();
    if (!stepOf(this)) return;
    for (const consumer of [...this.#consumers]) consumer.settle();
    this.drop();
  }

  drop(): void {
    this.#isLetGo = !this.#memory;
    this.#forget();
  }

  #forget(): void {
    steps.delete(this);
    for (const set of this.#memberships.splice(0)) set.delete(this);
  }
}
