/** What the race check found in a variant, and how much of the variant it saw. */

import type { Triple } from './dispatches';
import { counted, formatCount } from './format';
import type { Problem, SourceLocation } from './report';

/** Simulated steps for each variant. An invocation, a wait at a barrier and a loop's iteration are one each. */
export const DEFAULT_RACE_BUDGET = 10_000_000;

/** One side of a race. */
export interface RaceParty {
  file: string;
  line: number;
  /** `wait` and `skip` are what it did at a barrier. */
  action: 'read' | 'write' | 'atomic read' | 'atomic write' | 'wait' | 'skip';
  /** `lane` is its `local_invocation_index`. */
  invocation: { global: Triple; workgroup: Triple; lane: number };
}

/** There is one for each pair of lines. */
export interface RaceFinding {
  /** `barrier` is one that only some invocations reach. `same-value` is a note, and no failure. */
  kind: 'race' | 'barrier' | 'same-value';
  message: string;
  file: string;
  line: number;
  first: RaceParty;
  second: RaceParty;
  /** Such as `tile[3].x`. */
  element?: string;
  /** How often it was seen. */
  count: number;
  kernel: string;
  /** The earliest dispatch in which it was seen, counted from 0. */
  dispatch: number;
}

export interface KernelCoverage {
  name: string;
  file: string;
  dispatches: number;
  /** How many of them were simulated, whole or in part. */
  checked: number;
  /** Of the checked dispatches together. */
  workgroups: number;
  /** Those of them that were simulated to their end. */
  checkedWorkgroups: number;
}

/** Something that the check could not do. */
export interface RaceGap extends SourceLocation {
  message: string;
}

export interface RaceCheck {
  findings: RaceFinding[];
  kernels: KernelCoverage[];
  gaps: RaceGap[];
  /** Every workgroup of every dispatch was simulated. */
  complete: boolean;
  steps: number;
  budget: number;
  /** Present if a kernel uses subgroups. */
  subgroupSize?: number;
}

export const isFailure = ({ kind }: RaceFinding) => kind !== 'same-value';

export const isWhole = (kernel: KernelCoverage) =>
  kernel.checked === kernel.dispatches && kernel.checkedWorkgroups === kernel.workgroups;

/** Whether finding nothing says nothing: a kernel, or the whole variant, was out of the simulator's reach. */
export const isBlind = ({ kernels, gaps }: RaceCheck) =>
  kernels.length ? kernels.some((kernel) => !kernel.checkedWorkgroups && !isWhole(kernel)) : gaps.length > 0;

export function raceProblem({ message, file, line, first, second }: RaceFinding): Problem {
  const other = [first, second].find((party) => party.file !== file || party.line !== line);
  return { kind: 'race', message, file, line, other: other && { file: other.file, line: other.line } };
}

/** One or two sentences: what was found, and in how much. */
export function describeRaceCheck(check: RaceCheck): string {
  const { findings, kernels, complete, gaps, subgroupSize } = check;
  if (!kernels.length) return gaps.length ? 'Not checked for races.' : 'No kernel ran, so there is nothing to race.';
  const sum = (field: Exclude<keyof KernelCoverage, 'name' | 'file'>) =>
    kernels.reduce((total, kernel) => total + kernel[field], 0);
  const failures = findings.filter(isFailure).length;
  if (!sum('checked') && !failures) return 'Not checked for races.';
  const dispatches = counted(sum('dispatches'), 'dispatch', 'dispatches');
  const workgroups = counted(sum('workgroups'), 'workgroup');
  const found = failures ? `${counted(failures, 'race')} found.` : `No race found${complete ? '' : ' in a sample'}.`;
  const covered = complete
    ? `Everything was simulated: ${dispatches}, ${workgroups}.`
    : `Simulated ${formatCount(sum('checked'))} of ${dispatches}, and in those ${formatCount(sum('checkedWorkgroups'))} of ${workgroups}.`;
  return `${found} ${covered}${subgroupSize ? ` Subgroups were ${subgroupSize} wide.` : ''}`;
}
