/** Steps one workgroup of a dispatch, following one of its invocations. */
import type { DebugRequest, DebugView } from '../../report/debugging';
import { type Invocation, invocationIn } from '../../report/invocation';
import type { Problem } from '../../report/report';
import { printText } from '../../wgsl/print/format';
import type { Constants } from '../../wgsl/reflect';
import type { Shader } from '../../wgsl/shader';
import { locateInvocation } from '../engine/locate';
import { compile } from '../engine/program';
import type { Dispatch, Outcome, Pause, Program } from '../interface';
import { Lines } from './breakpoints';
import { look } from './scopes';

export interface Debuggee {
  shader: Shader;
  entry: string;
  constants?: Constants;
  subgroupSize: number;
  /** Each call gives memory as it was before the dispatch. */
  dispatch(): Dispatch;
}

/** A move gives way after so long, so that it can be paused. */
const SLICE_MS = 50;
const MOST_PRINTED = 50;

/** One simulation of the workgroup, from its start. */
interface Attempt {
  workgroup: number;
  dispatch: Dispatch;
  pauses: Generator<Pause, Outcome, void>;
  /** Absent before the first statement and after the last. */
  pause?: Pause;
  count: number;
  /** By lane. */
  printed: string[][];
}

export class DebugSession {
  readonly #program: Program;
  readonly #lines: Lines;
  #attempt?: Attempt;
  /** Whether the move under way ends at this pause of the followed lane. */
  #hasArrived: (pause: Pause, breakpoints: Set<number>) => boolean = () => true;
  /** A fault unwinds the state, so the workgroup is simulated again as far as the pause before it. */
  #fault?: { problem: Problem; pauses: number };

  constructor(private readonly debuggee: Debuggee) {
    const { shader, entry, constants, subgroupSize } = debuggee;
    this.#program = compile(shader, entry, { constants, subgroupSize, step: true });
    this.#lines = new Lines(shader, this.#program.sites);
  }

  /** An invocation of another workgroup starts anew. */
  request(request: DebugRequest, sliceMs = SLICE_MS): DebugView {
    const { sites, idle } = this.#lines.resolve(request.breakpoints);
    const dispatch = this.#attempt?.dispatch ?? this.debuggee.dispatch();
    const locate = (id: Invocation) => locateInvocation(id, this.#program.workgroupSize, dispatch.workgroups);
    const { workgroup, lane } = locate(request.invocation);
    const move = workgroup === this.#attempt?.workgroup ? request.move : 'start';
    if (move === 'start') {
      this.#fault = undefined;
      this.#begin(workgroup, this.#attempt ? undefined : dispatch);
    }
    this.#aim({ ...request, move }, lane, sites);
    const status = move === 'look' ? this.#status : this.#advance(lane, sites, performance.now() + sliceMs);

    const fault = status === 'fault' ? this.#fault?.problem : undefined;
    const invocation = (fault && move !== 'look' && invocationIn(fault.message)) || request.invocation;
    const followed = locate(invocation).lane;
    const { pause, printed, dispatch: current } = this.#attempt as Attempt;
    const scene = pause && { ...this.debuggee, program: this.#program, dispatch: current, pause };
    const seen = scene && status !== 'running' ? look(scene, followed, request) : { stack: [], rows: [], lanes: [] };
    return { status, fault, invocation, idle, printed: printed[followed] ?? [], ...seen };
  }

  get #status(): DebugView['status'] {
    const { pause, count } = this.#attempt as Attempt;
    return count === this.#fault?.pauses ? 'fault' : pause ? 'paused' : 'ended';
  }

  #begin(workgroup: number, dispatch = this.debuggee.dispatch()): void {
    const printed: string[][] = [];
    const print: Dispatch['print'] = (what, { lane }, numbers) => {
      printed[lane] = [...(printed[lane] ?? []), printText(what, numbers)].slice(-MOST_PRINTED);
    };
    const pauses = this.#program.start({ ...dispatch, only: [workgroup], print });
    this.#attempt = { workgroup, dispatch, pauses, count: 0, printed };
  }

  #aim({ move, until }: DebugRequest, lane: number, breakpoints: Set<number>): void {
    if (move === 'look' || move === 'resume') return;
    const { pause } = this.#attempt as Attempt;
    const stack = pause?.stack(lane) ?? [];
    // A lane that waits for others is shown at its next statement, and coming to that is no step.
    let shownAt = pause?.lanes.includes(lane) ? undefined : stack[0]?.site;
    const targets = until === 'fault' ? [] : until && this.#lines.sitesOf(until.file, until.line);
    const arrives = {
      start: () => !breakpoints.size,
      continue: () => false,
      over: ({ depth }: Pause) => depth <= stack.length,
      into: () => true,
      out: ({ depth }: Pause) => depth < stack.length,
    }[move];
    this.#hasArrived = (next, sites) => {
      const isShown = next.site === shownAt;
      shownAt = undefined;
      return !isShown && (targets ? targets.includes(next.site) : sites.has(next.site) || arrives(next));
    };
  }

  #advance(lane: number, breakpoints: Set<number>, deadline: number): DebugView['status'] {
    for (;;) {
      const attempt = this.#attempt as Attempt;
      if (attempt.count === this.#fault?.pauses) return 'fault';
      const { done, value } = attempt.pauses.next();
      attempt.pause = done ? undefined : value;
      if (done && !value?.fault) return 'ended';
      if (done) {
        const { kind, message, file, line } = value.fault as NonNullable<Outcome['fault']>;
        this.#fault = { problem: { kind, message, file, line }, pauses: attempt.count };
        this.#hasArrived = () => false;
        this.#begin(attempt.workgroup);
        continue;
      }
      attempt.count++;
      if (value.lanes.includes(lane) && this.#hasArrived(value, breakpoints)) return this.#status;
      if (performance.now() >= deadline) return this.#status === 'fault' ? 'fault' : 'running';
    }
  }
}
