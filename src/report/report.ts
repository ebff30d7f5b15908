/** The outcome of one run: a plain, versioned value that the page, the command line and links all read. */

import type { AccessModel } from './access';
import type { AdapterSummary } from './adapter';
import type { Traffic } from './counts';
import type { ParamValues } from './params';
import type { Profile } from './profile';
import type { RaceCheck } from './races';

export const REPORT_VERSION = 1;
export const DEFAULT_SEED = 1;

export type Verdict = 'pass' | 'fail' | 'unchecked' | 'error';

export type ProblemKind =
  | 'compile'
  | 'binding'
  | 'mismatch'
  | 'out-of-bounds'
  | 'endless-loop'
  | 'assert'
  | 'race'
  | 'data'
  | 'limit'
  | 'usage'
  | 'exception'
  | 'device'
  | 'device-lost'
  | 'no-webgpu'
  | 'out-of-memory'
  | 'stopped';

export interface SourceLocation {
  file?: string;
  line?: number;
}

export interface Problem extends SourceLocation {
  kind: ProblemKind;
  message: string;
  variant?: string;
  mismatch?: Mismatch;
  /** The other line of a race. */
  other?: SourceLocation;
}

/** One differing value. The numbers are text, because JSON has no NaN or infinity. */
export interface Difference {
  /** Such as `y[3, 17]`. */
  at: string;
  expected: string;
  actual: string;
}

export interface Mismatch {
  output: string;
  differing: number;
  total: number;
  first: Difference;
  worst: Difference;
  tolerance: string;
}

/** In order of precedence: each moment of a repeat goes to the first phase that is active. */
export const PHASES = ['compute', 'upload', 'readback', 'host', 'wait'] as const;
export type Phase = (typeof PHASES)[number];

/** A wall time and, for a GPU variant, the five phases that add up to it. */
export type Split = { wallMs: number } & { [P in Phase as `${P}Ms`]?: number };

/** The split is that of the repeat with the median wall time. */
export interface Timing extends Split {
  repeats: number;
  minMs: number;
  maxMs: number;
  /** The wall times at the first and third quartile. */
  quartilesMs: [number, number];
  /** The first unguarded run, with the set-up and the compile time. */
  coldMs: number;
  compileMs?: number;
  /** A staged variant's `setup`, which `wallMs` leaves out. */
  setup?: Split;
  /** `wallMs` plus the set-up. Speed-ups compare this. */
  endToEndMs: number;
  uploadBytes?: number;
  readbackBytes?: number;
  dispatches?: number;
  /** Present when the times drift: the late repeats against the early ones, so that 0.3 is 30% slower. */
  drift?: number;
  /** The phases that were inferred, not measured, and why. */
  estimated?: { phases: Phase[]; reason: string };
}

export interface Work {
  bytes?: number;
  operations?: number;
}

export interface KernelProfile {
  name: string;
  calls: number;
  totalMs: number;
  /** The time is within a few steps of the timer, or partly worked out from a sample of the calls. */
  estimated?: boolean;
  /** One for each set of constants, and the time that compiling them all took. */
  pipelines?: number;
  compileMs?: number;
  /** Of one call. */
  work?: Work;
}

export interface VariantReport {
  name: string;
  device: 'cpu' | 'gpu';
  verdict: Verdict | 'skipped';
  /** The variant that the others are compared with. It passes once another agrees with it. */
  reference?: boolean;
  /** How it was checked, or why it was not. */
  note?: string;
  summary: Record<string, unknown>;
  /** For a CPU variant with parallel loops: the most threads that one of them was split over. */
  threads?: number;
  /** Absent until the repeats are done, and for a variant that did not run to its end. */
  timing?: Timing;
  kernels?: KernelProfile[];
  profile?: Profile;
  /** Present for a GPU variant, if the race check was asked for. */
  races?: RaceCheck;
  /** Present for a GPU variant, if the access model was asked for. */
  access?: AccessModel;
  /** Likewise, if it was to be counted. */
  traffic?: Traffic;
}

export interface Report {
  version: typeof REPORT_VERSION;
  verdict: Verdict;
  problems: Problem[];
  variants: VariantReport[];
  params: ParamValues;
  preset?: string;
  seed: number;
  /** What `input` said, such as how a file was read and what was left out. */
  notes: string[];
  work?: Work;
  /** Absent if the run ended before it had one. */
  adapter?: AdapterSummary;
  browser: string;
  /** The features, and the limits above WebGPU's defaults, that this run used. */
  needs: string[];
  /** The names of the files that can be saved from this run's output. */
  files: string[];
}

/** For a run that has yet to start or, with `problems`, one that could not. */
export function emptyReport(problems: Problem[] = []): Report {
  const browser = globalThis.navigator?.userAgent.match(/(Firefox|Edg|Chrome|Version)\/\d+(?!.*Edg)/)?.[0] ?? 'unknown';
  return {
    version: REPORT_VERSION,
    verdict: problems.length ? 'error' : 'unchecked',
    problems,
    variants: [],
    params: {},
    seed: DEFAULT_SEED,
    notes: [],
    browser: browser.replace('Version', 'Safari').replace('Edg', 'Edge').replace('/', ' '),
    needs: [],
    files: [],
  };
}
