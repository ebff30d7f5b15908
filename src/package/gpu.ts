/** `kernelpad/gpu`: kernels and arrays on the caller's own device, with no sandbox, guard or timing. */
import { Gpu } from '../experiment/gpu';
import { WgslModules } from '../experiment/wgsl-modules';
import type { Kernel } from '../gpu/kernel';
import { WebGpuBackend } from '../gpu/webgpu/backend';
import { Runtime } from '../gpu/webgpu/runtime';

const runtimes = new WeakMap<GPUDevice, Runtime>();

/** The device is shared with its owner, who expects errors in the console, and to carry on after one. */
function sharedRuntime(device: GPUDevice): Runtime {
  const runtime = new Runtime(device);
  const { health } = runtime;
  const after = health.after.bind(health);
  health.after = (promise) => after(promise).finally(() => health.reset());
  device.addEventListener('uncapturederror', ({ error }) => console.warn(error.message));
  return runtime;
}

/**
 * The `gpu` that a variant gets. Arrays live until their `free()`, or the device's end.
 * Work is submitted in batches: call `gpu.flush()` before commands of your own that depend on it.
 */
export function createGpu(device: GPUDevice): Gpu {
  const runtime = runtimes.get(device) ?? sharedRuntime(device);
  runtimes.set(device, runtime);
  return new Gpu(new WebGpuBackend(runtime, runtime.programs), { deviceExposed() {}, adopt() {} });
}

/** What importing `file` gives, for use without the Vite plugin. `files` holds it and the files that it imports. */
export function loadWgsl<Exports = Record<string, Kernel>>(files: Record<string, string>, file: string): Exports {
  return new WgslModules(files).exportsOf(file) as Exports;
}
