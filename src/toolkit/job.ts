/** One call of a block: its kernels, and the temporary arrays that go when it ends. */
import type { GpuArray } from '../gpu/array';
import type { Compute } from '../gpu/compute';
import type { Layout } from '../wgsl/layout';
import { KernelText } from './kernels/kernel-text';
import { compute } from './lazy/fuse';
import { type Step, stepOf } from './lazy/step';

export class Job {
  readonly #temporaries: GpuArray[] = [];
  readonly #computed = new Map<GpuArray, GpuArray>();

  private constructor(readonly gpu: Compute) {}

  static run<Result>(gpu: Compute, work: (job: Job) => Result): Result {
    const job = new Job(gpu);
    try {
      return work(job);
    } finally {
      for (const array of job.#temporaries) array.free();
    }
  }

  get hasSubgroups(): boolean {
    return this.gpu.features.has('subgroups');
  }

  /** SwiftShader takes seconds to compile the clearing of a large workgroup array, so software gets small tiles. */
  get isFrugal(): boolean {
    return this.gpu.software;
  }

  kernel(name: string): KernelText {
    return new KernelText(this, name);
  }

  /** With any contents. */
  temporary(element: Layout, shape: number | readonly number[]): GpuArray {
    const array = this.gpu.uninitialised(element, shape);
    this.#temporaries.push(array);
    return array;
  }

  /** Cleared by a command, so also at each replay of a recording. */
  zeros(element: Layout, length: number): GpuArray {
    const array = this.temporary(element, length);
    array.clear();
    return array;
  }

  copyOf(array: GpuArray): GpuArray {
    const copy = this.temporary(array.element, array.shape);
    copy.copyFrom(array);
    return copy;
  }

  /** What computes a lazy array, unless its values are in memory by now. */
  pendingStep(array: GpuArray): Step | undefined {
    return this.#computed.has(array) ? undefined : stepOf(array);
  }

  /** The array itself or, for a lazy one, its values in a temporary. */
  stored(array: GpuArray): GpuArray {
    const step = this.pendingStep(array);
    if (step) {
      const values = this.temporary(array.element, array.shape);
      compute(this, step, values);
      this.#computed.set(array, values);
    }
    return this.#computed.get(array) ?? array;
  }
}
