/** What passes between the debugger's panel and its session. */
import type { Invocation } from './invocation';
import type { Problem } from './report';

/** Lines, by file. */
export type Breakpoints = Record<string, number[]>;

/** `look` moves nothing, and `resume` goes on with a move that was still running. */
export type Move = 'start' | 'continue' | 'over' | 'into' | 'out' | 'resume' | 'look';

export interface DebugRequest {
  move: Move;
  /** The one that is followed. */
  invocation: Invocation;
  breakpoints: Breakpoints;
  /** What to run to, whatever breakpoints come before. */
  until?: { file: string; line: number } | 'fault';
  /** Whose locals are shown, counted from the innermost. */
  frame: number;
  /** The keys of the rows that are unfolded. */
  open: string[];
  /** The key of the row that is shown across the workgroup. */
  across?: string;
}

export interface Row {
  /** Its scope, its variable and the way into that, with spaces between. */
  key: string;
  depth: number;
  name: string;
  type?: string;
  text: string;
  canOpen: boolean;
  /** Each invocation has its own. */
  isOwn: boolean;
}

export interface Statement {
  file: string;
  line: number;
  text: string;
}

export interface Lane {
  invocation: Invocation;
  /** `here` is with the followed invocation: at its statement, in the same call and iteration. */
  state: 'here' | 'elsewhere' | 'ended';
  at?: Statement;
  /** Of `across`, where that is in scope. */
  value?: string;
}

export interface DebugView {
  /** At a `fault`, all is shown as it was before the statement that failed. */
  status: 'paused' | 'running' | 'ended' | 'fault';
  fault?: Problem;
  /** After a fault, the one that caused it. */
  invocation: Invocation;
  /** Innermost first. Empty once the invocation has ended. */
  stack: (Statement & { function: string })[];
  rows: Row[];
  /** By `local_invocation_index`. */
  lanes: Lane[];
  /** The breakpoints that lead to no statement of this kernel. */
  idle: Breakpoints;
  /** The last `printf` lines of the followed invocation. */
  printed: string[];
}
