import type { DeviceOptions } from '../../report/request';
import { CompileError } from '../../wgsl/errors';
import { KernelpadError } from '../errors';
import { unobserved } from '../intercept';

/** Undefined without WebGPU. Asks for all that the adapter has: by default, buffers would stop at 128 MiB. */
export async function openDevice(options: DeviceOptions = {}): Promise<GPUDevice | undefined> {
  const adapter = await unobserved(() => navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' }));
  if (!adapter) return undefined;
  const requiredLimits: Record<string, number> = {};
  if (!options.defaultLimits)
    for (const name in adapter.limits) requiredLimits[name] = adapter.limits[name as 'maxBindGroups'];
  const requiredFeatures = wantedFeatures([...adapter.features], options) as GPUFeatureName[];
  return unobserved(() => adapter.requestDevice({ requiredFeatures, requiredLimits }));
}

export function wantedFeatures(offered: string[], { defaultLimits, without = [] }: DeviceOptions): string[] {
  const isKept = (feature: string) =>
    defaultLimits
      ? feature === 'timestamp-query' || feature === 'core-features-and-limits'
      : !feature.startsWith('chromium');
  // A feature's name starts those of the features that imply it, as with subgroups and subgroup-size-control.
  const isRefused = (feature: string) => without.some((name) => feature.startsWith(name.replace(/s$/, '')));
  return offered.filter((name) => isKept(name) && !isRefused(name));
}

/** Remembers the first thing that went wrong on a device, since WebGPU reports it after the call has returned. */
export class Health {
  lost?: KernelpadError;
  #error?: GPUError;

  constructor(device: GPUDevice) {
    device.addEventListener('uncapturederror', (event) => {
      event.preventDefault();
      this.#error ??= event.error;
    });
    device.lost.then(({ message }) => {
      const advice =
        'The next run gets a new one. If a kernel ran for seconds, split its work over several dispatches.';
      this.lost = new KernelpadError(
        'device-lost',
        `The GPU device was lost (${message.trim().replace(/\.$/, '')}). ${advice}`,
      );
    });
  }

  get failed(): boolean {
    return Boolean(this.lost ?? this.#error);
  }

  /** Made at the call, so that its stack leads to the `await` that met it. */
  get error(): KernelpadError | undefined {
    if (this.lost || !this.#error) return this.lost;
    const message = this.#error.message.trim();
    if (this.#error instanceof GPUOutOfMemoryError) {
      return new KernelpadError(
        'out-of-memory',
        'The GPU is out of memory. Use a smaller size, or free() arrays that are done with.',
      );
    }
    const isLimit = /(exceeds|larger than) the max/.test(message);
    return new KernelpadError(isLimit ? 'limit' : 'device', `WebGPU refused a command: ${message}`);
  }

  /** Waits for the device, and rejects with whatever has gone wrong on it. */
  async after<Result>(promise: Promise<Result>): Promise<Result> {
    let result: Result;
    try {
      result = await promise;
    } catch (error) {
      if (error instanceof KernelpadError || error instanceof CompileError) throw error;
      // The reason for a failed map arrives in a task of its own.
      await new Promise((resolve) => setTimeout(resolve, 20));
      throw this.error ?? error;
    }
    if (this.failed) throw this.error;
    return result;
  }

  reset(): void {
    this.#error = undefined;
  }
}
