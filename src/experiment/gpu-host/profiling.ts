/** The profiling repeat of a variant: one more run, with every call traced to its line. */
import { Inspector } from '../../gpu/trace/inspector';
import type { WebGpuBackend } from '../../gpu/webgpu/backend';
import type { Program } from '../../gpu/webgpu/programs';
import { type Analysis, analyse } from '../../report/critical-path';
import type { Journal } from '../../report/journal';
import type { KernelProfile } from '../../report/report';
import { userLocation } from '../problems';
import type { Contestant } from './contestant';

/** V8 keeps 10 frames, and more than that lie between the user's call and WebGPU. */
const STACK_FRAMES = 20;

function withCompileTime(kernel: KernelProfile, programs: Program[]): KernelProfile {
  const own = programs.filter((program) => program.kernel.name === kernel.name);
  if (!own.length) return kernel;
  return { ...kernel, pipelines: own.length, compileMs: own.reduce((sum, { compileMs }) => sum + compileMs, 0) };
}

export async function profileOf(
  contestant: Contestant<WebGpuBackend>,
  repeat: (inspector: Inspector) => Promise<Journal | undefined>,
): Promise<Analysis> {
  const inspector = new Inspector(() => userLocation(new Error().stack));
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = STACK_FRAMES;
  contestant.surroundings.openSpan = (name) => inspector.openSpan(name);
  try {
    const { profile, kernels } = analyse((await repeat(inspector)) as Journal);
    return { profile, kernels: kernels?.map((kernel) => withCompileTime(kernel, contestant.backend.usedPrograms)) };
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
    contestant.surroundings.openSpan = undefined;
  }
}
