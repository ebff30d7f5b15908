/** The access model of a variant: a sample of its dispatches, simulated from their true inputs within a budget. */
import { type AccessModel, DEFAULT_ACCESS_BUDGET, type KernelAccess, totalsOf } from '../../../report/access';
import { formatBytes } from '../../../report/format';
import { isWhole, type RaceGap } from '../../../report/races';
import { compile } from '../../../simulator';
import { PatternCounter } from '../../../simulator/access';
import type { Context } from '../../definition';
import { failureOf } from '../../problems';
import { resourcesOf, type Sampled, sampleDispatches } from '../sampling/dispatches';
import { scatteredWorkgroups } from '../sampling/spread';
import type { Reruns } from '../tools/reruns';

/** Of each kernel, at the default budget. */
const MOST_DISPATCHES = 32;

export function modelKernel(
  { kernel, calls, bytes, samples }: Sampled,
  simulation: Reruns['simulation'],
  share: number,
) {
  const { name, shader } = kernel;
  const { subgroupSize, loopBudget } = simulation;
  const covered = { name, file: shader.file, dispatches: calls, checked: 0, workgroups: 0, checkedWorkgroups: 0 };
  const counter = new PatternCounter();
  let steps = 0;
  let gap: RaceGap | undefined;
  try {
    if (!samples.length) throw new Error(`It binds ${formatBytes(bytes)}, which is too much to copy.`);
    for (const [rank, { constants, workgroups, before }] of samples.entries()) {
      const left = share - steps;
      if (left <= steps / Math.max(1, covered.checkedWorkgroups)) break;
      const gathered = counter.add(
        compile(shader, name, { constants, subgroupSize, observe: true }),
        { resources: resourcesOf(before), workgroups, only: scatteredWorkgroups(workgroups), loopBudget },
        // Room is left for the last workgroup to end, as half of one would weigh its start too much.
        { enough: left / (samples.length - rank + 0.5), most: left },
      );
      steps += gathered.steps;
      covered.checked++;
      covered.workgroups += workgroups[0] * workgroups[1] * workgroups[2];
      covered.checkedWorkgroups += gathered.workgroups;
      if (gathered.fault) throw gathered.fault;
    }
    if (!covered.checkedWorkgroups && !isWhole(covered))
      throw new Error('No workgroup ended within the budget. Use a smaller size.');
  } catch (error) {
    const { message, file = shader.file, line } = failureOf(error).problem;
    gap = { message: `${name} was not simulated to its end. ${message}`, file, line };
  }
  const { patterns } = counter;
  const access: KernelAccess = { ...covered, patterns, totals: totalsOf(patterns) };
  return { access, steps, gap };
}

export async function modelAccess(
  reruns: Reruns,
  variant: string,
  { budget, progress }: { budget: number; progress: Context['progress'] },
): Promise<AccessModel> {
  const model: AccessModel = { kernels: [], gaps: [], complete: false, steps: 0, budget };
  try {
    const most = MOST_DISPATCHES * Math.ceil(budget / DEFAULT_ACCESS_BUDGET);
    const { kernels, usedDevice } = await sampleDispatches(reruns, variant, { most });
    if (usedDevice) model.gaps.push({ message: 'What is dispatched on gpu.device itself is not modelled.' });
    for (const [done, sampled] of kernels.entries()) {
      progress(done / kernels.length, sampled.kernel.name);
      const share = (budget - model.steps) / (kernels.length - done);
      const { access, steps, gap } = modelKernel(sampled, reruns.simulation, share);
      model.kernels.push(access);
      model.steps += steps;
      if (gap) model.gaps.push(gap);
    }
  } catch (error) {
    const { kind, message, file, line } = failureOf(error).problem;
    if (kind === 'device-lost') throw error;
    model.gaps.push({ message, file, line });
  }
  return { ...model, complete: !model.gaps.length && model.kernels.every(isWhole) };
}
