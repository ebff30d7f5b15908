import { type Abilities, MOST_WORKGROUPS } from '../../gpu/backend';
import { wantedFeatures } from '../../gpu/webgpu/device';
import { DEFAULT_LIMITS } from '../../gpu/webgpu/limits';
import type { DeviceOptions } from '../../report/request';

/** The rest of WebGPU's default limits on compute work. */
const OTHER_LIMITS = {
  maxTextureDimension1D: 8192,
  maxTextureDimension2D: 8192,
  maxTextureDimension3D: 2048,
  maxTextureArrayLayers: 256,
  maxBindGroups: 4,
  maxBindingsPerBindGroup: 1000,
  maxSampledTexturesPerShaderStage: 16,
  maxStorageTexturesPerShaderStage: 4,
  maxUniformBuffersPerShaderStage: 12,
  minUniformBufferOffsetAlignment: 256,
  minStorageBufferOffsetAlignment: 256,
  maxComputeWorkgroupsPerDimension: MOST_WORKGROUPS,
};

export const abilitiesFor = (options: DeviceOptions): Abilities => ({
  features: new Set(wantedFeatures(['shader-f16', 'subgroups'], options)),
  limits: Object.freeze({ ...DEFAULT_LIMITS, ...OTHER_LIMITS }) as GPUSupportedLimits,
  software: true,
});
