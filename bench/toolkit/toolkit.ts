/** A script for the benchmark's page, which times the toolkit and its peers in the same way. */
import { WebGpuBackend } from '../../src/gpu/webgpu/backend';
import { openDevice } from '../../src/gpu/webgpu/device';
import { Runtime } from '../../src/gpu/webgpu/runtime';
import { Toolkit } from '../../src/toolkit/toolkit';
import { BLOCKS } from './blocks';
import { PEERS } from './peers';
import { type ProblemName, problem } from './problems';
import { meanMs } from './timing';

export type PeerName = keyof typeof PEERS;

declare global {
  interface Window {
    kernelpadToolkit: { blockNames: string[]; timeBlock: typeof timeBlock; timePeer: typeof timePeer };
  }
}

export const blockNames = Object.keys(BLOCKS);

let shared: Runtime | undefined;

/** `replayed` leaves out the host's work of putting the kernels together, and `called` has it. */
export async function timeBlock(name: string, n: number): Promise<{ replayed: number; called: number; bytes: number }> {
  shared ??= new Runtime((await openDevice()) as GPUDevice);
  const backend = new WebGpuBackend(shared, shared.programs);
  const gpu = new Toolkit(backend);
  try {
    const { bytes, run, check } = BLOCKS[name](gpu, n);
    let results: ReturnType<typeof run> = [];
    const recording = gpu.record(() => {
      results = run();
    });
    recording.replay();
    check(await results[0].read());
    const replayed = await meanMs(shared.device, (calls) => {
      recording.replay(calls);
      return gpu.finish();
    });
    const called = await meanMs(shared.device, (calls) => {
      for (let i = 0; i < calls; i++) for (const array of run()) array.free();
      return gpu.finish();
    });
    return { replayed, called, bytes };
  } finally {
    for (const memory of backend.memories) backend.release(memory);
  }
}

export const timePeer = (peer: PeerName, name: ProblemName, n: number) => PEERS[peer](name, problem(name, n));
