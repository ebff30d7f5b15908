import { formatBytes } from '../../report/format';
import { LimitError } from '../errors';

/** What every WebGPU device has, from the specification's table of limits. */
export const DEFAULT_LIMITS = {
  maxBufferSize: 2 ** 28,
  maxStorageBufferBindingSize: 2 ** 27,
  maxUniformBufferBindingSize: 2 ** 16,
  maxStorageBuffersPerShaderStage: 8,
  maxComputeWorkgroupStorageSize: 2 ** 14,
  maxComputeInvocationsPerWorkgroup: 256,
  maxComputeWorkgroupSizeX: 256,
  maxComputeWorkgroupSizeY: 256,
  maxComputeWorkgroupSizeZ: 64,
};

type LimitName = keyof typeof DEFAULT_LIMITS;

function amount(limit: LimitName, value: number): string {
  if (/Invocations|Size[XYZ]/.test(limit)) return `${value} threads`;
  if (/Buffers/.test(limit)) return `${value} storage buffers`;
  return `${formatBytes(value)} (${value} bytes)`;
}

/** Refuses what the device cannot do, and notes what a device with the default limits could not. */
export class Demands {
  readonly #peaks = new Map<LimitName, number>();
  readonly features = new Set<string>();

  constructor(private readonly limits: GPUSupportedLimits) {}

  require(limit: LimitName, needed: number, subject: string): void {
    if (needed <= DEFAULT_LIMITS[limit]) return;
    const held = this.limits[limit];
    if (needed > held) {
      throw new LimitError(
        `${subject} needs ${amount(limit, needed)}, but this device's ${limit} is ${amount(limit, held)}.`,
      );
    }
    this.#peaks.set(limit, Math.max(needed, this.#peaks.get(limit) ?? 0));
  }

  list(): string[] {
    return [...this.features, ...[...this.#peaks].map(([limit, peak]) => `${limit} of ${amount(limit, peak)}`)];
  }

  reset(): void {
    this.#peaks.clear();
    this.features.clear();
  }
}
