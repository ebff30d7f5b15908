/** What a GPU variant did, in numbers that are the same on every machine. Goals are set in these. */
import { type AccessModel, type AccessPattern, type Pattern, totalsOf } from './access';
import { formatCount, formatPercent, formatRatio } from './format';
import type { SourceLocation } from './report';

/** Of one run with its set-up. Uniforms, and the reading of an output's GPU arrays for the check, are left out. */
export interface Traffic {
  uploadBytes: number;
  uploads: number;
  readbackBytes: number;
  readbacks: number;
  dispatches: number;
  /** It used `gpu.device`, whose work is not counted. */
  partial: boolean;
}

export type TrafficCount = Exclude<keyof Traffic, 'partial'>;

interface Count {
  label: string;
  format(value: number): string;
}

export interface ModelledCount extends Count {
  of(patterns: Pattern[]): number;
  /** How much one line adds to it, or takes from a share. */
  blame(pattern: Pattern): number;
  /** A sample of the work tells it. A sum needs all of the work. */
  isRatio?: boolean;
}

const TRAFFIC: Record<TrafficCount, string> = {
  uploadBytes: 'Bytes uploaded',
  uploads: 'Uploads',
  readbackBytes: 'Bytes read back',
  readbacks: 'Read-backs',
  dispatches: 'Dispatches',
};

const inSpace = (space: AccessPattern['space'], amount: (access: AccessPattern) => number) => (pattern: Pattern) =>
  pattern.kind === 'access' && pattern.space === space ? amount(pattern) : 0;
const excess = ({ cost, fewest }: AccessPattern) => cost - fewest;
const atomics = ({ action, lanes }: AccessPattern) => (action.startsWith('atomic') ? lanes : 0);
const splits = (pattern: Pattern) => (pattern.kind === 'branch' ? pattern.splits : 0);

const sum = (label: string, blame: ModelledCount['blame']): ModelledCount => ({
  label,
  format: formatCount,
  blame,
  of: (patterns) => patterns.reduce((total, pattern) => total + blame(pattern), 0),
});

const MODELLED = {
  storageReads: sum(
    'Storage reads',
    inSpace('storage', ({ action, lanes }) => (action === 'read' ? lanes : 0)),
  ),
  storageWrites: sum(
    'Storage writes',
    inSpace('storage', ({ action, lanes }) => (action === 'write' ? lanes : 0)),
  ),
  storageAtomics: sum('Atomics on storage', inSpace('storage', atomics)),
  workgroupAtomics: sum('Atomics on workgroup memory', inSpace('workgroup', atomics)),
  segments: sum(
    'Memory segments',
    inSpace('storage', ({ cost }) => cost),
  ),
  segmentRatio: {
    label: 'Memory segments, against the fewest possible',
    format: formatRatio,
    isRatio: true,
    blame: inSpace('storage', excess),
    of(patterns) {
      const { segments, fewestSegments } = totalsOf(patterns);
      return fewestSegments ? segments / fewestSegments : 1;
    },
  },
  bankConflicts: sum('Bank conflicts', inSpace('workgroup', excess)),
  branches: sum('Branches that warps come to', (pattern) => (pattern.kind === 'branch' ? pattern.visits : 0)),
  splitBranches: sum('Branches at which a warp splits', splits),
  activeShare: {
    label: 'Lanes active at branches',
    format: formatPercent,
    isRatio: true,
    blame: splits,
    of: (patterns) => totalsOf(patterns).activeShare,
  },
} satisfies Record<string, ModelledCount>;

export type CountName = TrafficCount | keyof typeof MODELLED;

export const COUNT_NAMES = Object.keys({ ...TRAFFIC, ...MODELLED }) as [CountName, ...CountName[]];

export const isTraffic = (name: CountName): name is TrafficCount => name in TRAFFIC;

export const countOf = (name: CountName): Count =>
  isTraffic(name) ? { label: TRAFFIC[name], format: formatCount } : MODELLED[name];

/** The place is the line that adds the most. */
export interface Measured extends SourceLocation {
  value: number;
  /** Some work was not counted, so the true value is this or more. */
  isLowerBound: boolean;
}

export function measure(name: CountName, counted: { traffic?: Traffic; access?: AccessModel }): Measured | undefined {
  const { traffic, access } = counted;
  if (isTraffic(name)) return traffic && { value: traffic[name], isLowerBound: traffic.partial };
  const count: ModelledCount = MODELLED[name];
  if (!access || (count.isRatio && access.gaps.length)) return undefined;
  const patterns = access.kernels.flatMap((kernel) => kernel.patterns);
  const [worst] = patterns.filter(count.blame).sort((a, b) => count.blame(b) - count.blame(a));
  const isLowerBound = !count.isRatio && !access.complete;
  return { value: count.of(patterns), isLowerBound, file: worst?.file, line: worst?.line };
}
