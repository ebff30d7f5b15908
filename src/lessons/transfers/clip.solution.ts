import type { Gpu } from 'kernelpad';
import { amplify } from './amplify.wgsl';

/** The samples from `start` up to `end`, made louder. */
export async function louderClip(gpu: Gpu, recording: Float32Array, start: number, end: number) {
  const quiet = gpu.array(recording.subarray(start, end));
  const loud = gpu.zeros('f32', quiet.length);
  gpu.run(amplify, { quiet, loud }, { threads: loud.length });
  return await loud.read();
}
