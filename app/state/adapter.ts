/** The page's own look at WebGPU: which adapter there is, and a device for the editor's diagnostics. */
import { create } from 'zustand';
import { type AdapterSummary, summariseAdapter } from '../../src/report/adapter';
import { compileOnSimulator } from './proofreading';

export const useAdapter = create<{ known: boolean; adapter?: AdapterSummary }>(() => ({ known: false }));

const requestAdapter = async () =>
  navigator.gpu?.requestAdapter({ powerPreference: 'high-performance' }).catch(() => null);

export async function findAdapter(): Promise<void> {
  const adapter = await requestAdapter();
  useAdapter.setState({ known: true, adapter: adapter ? summariseAdapter(adapter) : undefined });
}

let compiler: Promise<GPUDevice | undefined> | undefined;

async function openCompiler(): Promise<GPUDevice | undefined> {
  const adapter = await requestAdapter();
  const device = await adapter?.requestDevice({ requiredFeatures: [...adapter.features] as GPUFeatureName[] });
  device?.lost.then(() => {
    compiler = undefined;
  });
  return device;
}

/** What the browser's compiler says of `code`. Nothing is run. Without WebGPU the simulator's answers. */
export async function compileWgsl(code: string): Promise<readonly GPUCompilationMessage[]> {
  compiler ??= openCompiler().catch(() => undefined);
  const device = await compiler;
  if (!device) return compileOnSimulator(code);
  // The scope keeps half-typed code out of the browser's console.
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code });
  const [info] = await Promise.all([module.getCompilationInfo(), device.popErrorScope()]);
  return info.messages;
}
