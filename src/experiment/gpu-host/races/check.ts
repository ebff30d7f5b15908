/** The race check: simulates a sample of a variant's dispatches from their true inputs, within a budget of steps. */
import { product } from '../../../gpu/array';
import { formatBytes } from '../../../report/format';
import { isWhole, type KernelCoverage, type RaceCheck, type RaceFinding, type RaceGap } from '../../../report/races';
import { compile, type Finding } from '../../../simulator';
import type { Context } from '../../definition';
import { failureOf } from '../../problems';
import { MOST_BYTES, resourcesOf, type Sampled, sampleDispatches } from '../sampling/dispatches';
import { spreadOfWorkgroups } from '../sampling/spread';
import type { Reruns } from '../tools/reruns';

/** A dispatch may use this share of what its kernel has left, so that a large one leaves room for others. */
const DISPATCHES_AT_LEAST = 3;

export interface RaceOptions {
  budget: number;
  subgroupSize: number;
  loopBudget: number;
  progress: Context['progress'];
}

export async function checkRaces(reruns: Reruns, variant: string, options: RaceOptions): Promise<RaceCheck> {
  const checker = new Checker(options);
  try {
    const { kernels, usedDevice } = await sampleDispatches(reruns, variant);
    if (usedDevice)
      checker.gap({ message: 'Only gpu.run is covered, and not what is dispatched on gpu.device itself.' });
    checker.checkAll(kernels);
  } catch (error) {
    const { problem } = failureOf(error);
    if (problem.kind === 'device-lost') throw error;
    checker.gap(problem);
  }
  return checker.result;
}

class Checker {
  readonly #findings = new Map<string, RaceFinding>();
  readonly #gaps = new Map<string, RaceGap>();
  #kernels: KernelCoverage[] = [];
  #steps = 0;
  #usesSubgroups = false;

  constructor(private readonly options: RaceOptions) {}

  get result(): RaceCheck {
    return {
      findings: [...this.#findings.values()].sort((a, b) => a.dispatch - b.dispatch || a.line - b.line),
      kernels: this.#kernels,
      gaps: [...this.#gaps.values()],
      complete: !this.#gaps.size && this.#kernels.every(isWhole),
      steps: this.#steps,
      budget: this.options.budget,
      subgroupSize: this.#usesSubgroups ? this.options.subgroupSize : undefined,
    };
  }

  /** One for each place, as its message may name another invocation each time. */
  gap({ message, file, line }: RaceGap): void {
    const key = line ? `${file}:${line}` : message;
    if (!this.#gaps.has(key)) this.#gaps.set(key, { message, file, line });
  }

  /** The smallest kernels go first, so that what they leave of their shares goes to the others. */
  checkAll(kernels: Sampled[]): void {
    const size = ({ samples }: Sampled) => samples.reduce((sum, { workgroups }) => sum + product(workgroups), 0);
    const coverages = new Map(
      kernels
        .toSorted((a, b) => size(a) - size(b))
        .map((sampled, done) => [
          sampled,
          this.#checkKernel(sampled, (this.options.budget - this.#steps) / (kernels.length - done)),
        ]),
    );
    this.#kernels = kernels.map((sampled) => coverages.get(sampled) as KernelCoverage);
  }

  #checkKernel({ kernel, calls, bytes, samples }: Sampled, share: number): KernelCoverage {
    const { subgroupSize, loopBudget, budget, progress } = this.options;
    const { name, shader } = kernel;
    const covered = { name, file: shader.file, dispatches: calls, checked: 0, workgroups: 0, checkedWorkgroups: 0 };
    const gap = (message: string) => this.gap({ message, file: shader.file });
    if (!samples.length)
      gap(
        `${name} binds ${formatBytes(bytes)}, and the check copies ${formatBytes(MOST_BYTES)} in all. Use a smaller size.`,
      );
    const end = this.#steps + share;
    let stepsPerWorkgroup = 0;
    try {
      for (const [rank, { index, constants, workgroups, before }] of samples.entries()) {
        const left = end - this.#steps;
        // Less than a block of neighbours is not worth starting.
        const least = 3 * stepsPerWorkgroup;
        if (left <= least) break;
        progress(this.#steps / budget, name);
        const program = compile(shader, name, { constants, subgroupSize, races: true });
        this.#usesSubgroups ||= program.usesSubgroups;
        const { findings, coverage, fault } = program.run({
          resources: resourcesOf(before),
          workgroups,
          only: spreadOfWorkgroups(workgroups),
          maxSteps: Math.ceil(Math.max(least, left / Math.min(DISPATCHES_AT_LEAST, samples.length - rank))),
          loopBudget,
        });
        this.#steps += coverage.steps;
        covered.checked++;
        covered.workgroups += coverage.totalWorkgroups;
        covered.checkedWorkgroups += coverage.workgroups;
        stepsPerWorkgroup = coverage.steps / Math.max(1, coverage.workgroups);
        for (const finding of findings) this.#note(finding, name, index);
        if (fault) this.gap({ ...fault, message: `The simulation of ${name} stopped early. ${fault.message}` });
        if (coverage.stoppedBy === 'memory' && !coverage.workgroups)
          gap(`A workgroup of ${name} touches more memory than the check can keep track of.`);
      }
      if (
        samples.length &&
        !covered.checkedWorkgroups &&
        !isWhole(covered) &&
        this.#steps >= end - 3 * stepsPerWorkgroup
      )
        gap(`No workgroup of ${name} ended within its share of the budget. Use a smaller size, or a larger budget.`);
    } catch (error) {
      const { message, file, line } = failureOf(error).problem;
      this.gap({ message: `${name} was not simulated. ${message}`, file: file ?? shader.file, line });
    }
    return covered;
  }

  #note({ kind, message, file, line, first, second, element, count }: Finding, kernel: string, dispatch: number): void {
    const key = [kind, ...[first, second].map((party) => `${party.file}:${party.line}`).sort()].join();
    const known = this.#findings.get(key);
    const found = { kind, message, file, line, first, second, element, kernel, dispatch };
    const earliest = known && known.dispatch < dispatch ? known : found;
    this.#findings.set(key, { ...earliest, count: count + (known?.count ?? 0) });
  }
}
