import type { Gpu } from 'kernelpad';
import { amplify } from './amplify.wgsl';

/** The samples from `start` up to `end`, made louder. */
export async function louderClip(gpu: Gpu, recording: Float32Array, start: number, end: number) {
  // TODO: move only what is needed.
  const quiet = gpu.array(recording);
  const loud = gpu.array(new Float32Array(quiet.length));
  gpu.run(amplify, { quiet, loud }, { threads: loud.length });
  const everything = await loud.read();
  return everything.slice(start, end);
}
