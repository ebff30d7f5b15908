export interface AdapterSummary {
  /** For people, such as "nvidia hopper". */
  name: string;
  vendor: string;
  /** The GPU is emulated on the CPU, so its times say nothing about a GPU. */
  software: boolean;
  features: string[];
  /** Present where Kernelpad's simulator stands in for WebGPU. Nothing on it is timed. */
  simulator?: { subgroupSize: number };
}

export function summariseAdapter({ info, features }: Pick<GPUAdapter, 'info' | 'features'>): AdapterSummary {
  const name = info.description || [info.vendor, info.architecture].filter(Boolean).join(' ') || 'unnamed adapter';
  const software = info.isFallbackAdapter || /swiftshader|llvmpipe|lavapipe|basic render/i.test(name);
  return { name, vendor: info.vendor, software, features: [...features].sort() };
}

export const adapterLabel = ({ name, software }: AdapterSummary) => (software ? `${name} (software)` : name);

/** Whether samples should open at their `small` preset: on software, and on phone and integrated Intel GPUs. */
export function isWeak(adapter: AdapterSummary | undefined): boolean {
  return !adapter || adapter.software || /intel|arm|qualcomm|img|samsung|broadcom/i.test(adapter.vendor);
}

/** The presets to open with, best first. Without any of them, the parameters' defaults hold. */
export const presetsFor = (adapter: AdapterSummary) =>
  adapter.simulator ? ['simulator', 'small'] : isWeak(adapter) ? ['small'] : [];
