/** The outcome of checking an assignment: a plain value, for the page, the command line and the grader. */
import type { AdapterSummary } from '../report/adapter';
import type { CountName } from '../report/counts';
import type { ParamValues } from '../report/params';
import type { ProblemKind, SourceLocation } from '../report/report';

/** `error` is for what could not run, or could not be checked. */
export type Outcome = 'pass' | 'fail' | 'error';

interface Scored extends SourceLocation {
  points: number;
  maxPoints: number;
  /** One or two sentences. Empty for a case or an assignment that passes. */
  reason: string;
}

export interface GoalResult extends Scored {
  count: CountName;
  /** Such as `Dispatches: at most 3`. */
  title: string;
  met: boolean;
  /** Absent unless the output was right and the count could be taken. */
  value?: number;
}

export interface CaseResult extends Scored {
  name: string;
  private: boolean;
  /** With the defaults, so that they give the same run on any machine. */
  params: ParamValues;
  preset?: string;
  /** It passes when its output is right and its goals are met. Its points include theirs. */
  verdict: Outcome;
  /** The output was right, and no race was found. */
  correct: boolean;
  kind?: ProblemKind | 'goal' | 'time-limit';
  goals: GoalResult[];
  /** Only when asked for, and not on the simulator. */
  gpuMs?: number;
  cpuMs?: number;
}

export interface AssignmentResult extends Scored {
  /** `pass` when every case passes, and `error` when none could run. */
  verdict: Outcome;
  /** Of every case. */
  seed: number;
  /** TypeScript is editable, so the submission could have faked its counts and its race check. */
  unverified: boolean;
  adapter?: AdapterSummary;
  browser?: string;
  cases: CaseResult[];
}
