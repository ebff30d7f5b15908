/** Access patterns: what a model of a GPU's memory makes of a kernel. The counts are the same on every machine. */
import { formatCount, formatPercent, formatRatio } from './format';
import type { KernelCoverage, RaceGap } from './races';

/** A warp is this many consecutive invocations of a workgroup. */
export const WARP_LANES = 32;
export const SEGMENT_BYTES = 32;
export const BANKS = 32;
export const BANK_BYTES = 4;

/** Simulated steps for each variant. An invocation, and each of its accesses and branches, are one each. */
export const DEFAULT_ACCESS_BUDGET = 2_000_000;

interface Spot {
  /** Tells it from the others of its kernel, in every dispatch. */
  id: string;
  file: string;
  line: number;
  text: string;
  /** How often a warp came here, and how many lanes came in all. */
  visits: number;
  lanes: number;
}

export interface AccessPattern extends Spot {
  kind: 'access';
  action: 'read' | 'write' | 'atomic read' | 'atomic write';
  space: 'storage' | 'uniform' | 'workgroup';
  variable: string;
  /** For each lane. */
  bytes: number;
  /** Over all visits: the segments touched or, in workgroup memory, the passes through the banks. */
  cost: number;
  /** What the same bytes would cost if they lay side by side. */
  fewest: number;
}

export interface BranchPattern extends Spot {
  kind: 'branch';
  isSwitch: boolean;
  /** The visits at which the lanes went different ways. */
  splits: number;
  /** False and then true, or a `switch`'s clauses: how many visits and lanes went that way. */
  ways: { visits: number; lanes: number }[];
}

export type Pattern = AccessPattern | BranchPattern;

/** Sums over what was simulated, so compare their ratios. */
export interface AccessTotals {
  /** Of storage memory. */
  segments: number;
  fewestSegments: number;
  /** Of workgroup memory. */
  passes: number;
  fewestPasses: number;
  /** `passes` less `fewestPasses`. */
  bankConflicts: number;
  branches: number;
  splitBranches: number;
  /** Over all branches, from 0 to 1. It is 1 without any. */
  activeShare: number;
}

export interface KernelAccess extends KernelCoverage {
  /** In the order of the code, without what was never reached. */
  patterns: Pattern[];
  totals: AccessTotals;
}

export interface AccessModel {
  kernels: KernelAccess[];
  gaps: RaceGap[];
  /** Every workgroup of every dispatch was simulated. */
  complete: boolean;
  steps: number;
  budget: number;
}

/** One visit of one warp to an access: each lane's address in bytes, or -1 if it was not there. */
export type Visit = number[];

const sum = <Item>(items: Item[], count: (item: Item) => number) =>
  items.reduce((total, item) => total + count(item), 0);

/** A warp goes through each way that any of its lanes takes, while the others idle. */
export function activeShare(ways: BranchPattern['ways']): number {
  const visits = sum(ways, (way) => way.visits);
  return visits ? sum(ways, (way) => way.lanes) / (WARP_LANES * visits) : 1;
}

export function totalsOf(patterns: Pattern[]): AccessTotals {
  const accesses = patterns.filter((pattern) => pattern.kind === 'access');
  const branches = patterns.filter((pattern) => pattern.kind === 'branch');
  const total = (space: AccessPattern['space'], field: 'cost' | 'fewest') =>
    sum(accesses, (access) => (access.space === space ? access[field] : 0));
  return {
    segments: total('storage', 'cost'),
    fewestSegments: total('storage', 'fewest'),
    passes: total('workgroup', 'cost'),
    fewestPasses: total('workgroup', 'fewest'),
    bankConflicts: total('workgroup', 'cost') - total('workgroup', 'fewest'),
    branches: sum(branches, (branch) => branch.visits),
    splitBranches: sum(branches, (branch) => branch.splits),
    activeShare: activeShare(branches.flatMap((branch) => branch.ways)),
  };
}

export function describeTotals(totals: AccessTotals): string {
  const { segments, fewestSegments, passes, fewestPasses, bankConflicts, branches } = totals;
  const parts = [
    segments && `${formatRatio(segments / fewestSegments)} the fewest storage segments`,
    passes && (bankConflicts ? `${formatRatio(passes / fewestPasses)} the fewest bank passes` : 'no bank conflicts'),
    branches && `${formatPercent(totals.activeShare)} of lanes active at branches`,
  ];
  return parts.filter(Boolean).join(', ') || 'no access or branch was counted';
}

export const describeKernelAccess = ({
  name,
  totals,
  checked,
  dispatches,
  checkedWorkgroups,
  workgroups,
}: KernelAccess) =>
  `Access model of ${name}: ${describeTotals(totals)} (${formatCount(checked)} of ${formatCount(dispatches)} dispatches, and of their workgroups ${formatCount(checkedWorkgroups)} of ${formatCount(workgroups)}).`;
