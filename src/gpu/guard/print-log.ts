/** What kernels print, on any back end: in order, filtered and capped. */
import { formatCount } from '../../report/format';
import { formatInvocation, type Invocation } from '../../report/invocation';
import type { LogLine } from '../../report/request';
import type { Place } from '../../wgsl/errors';
import { MOST_PRINTED_LINES } from '../../wgsl/guard/record';
import type { Print } from '../../wgsl/print/calls';
import { printText } from '../../wgsl/print/format';
import { KernelpadError } from '../errors';

/** What a message needs of a call, without its syntax tree. */
export type PrintSite = Pick<Print, 'claim' | 'format' | 'values'>;

export interface PrintedLine {
  print: PrintSite;
  place?: Place;
  invocation: Invocation;
  /** As `printText` takes them. */
  numbers: ArrayLike<number>;
}

export const byInvocation = (
  { invocation: a }: { invocation: Invocation },
  { invocation: b }: { invocation: Invocation },
) => a[2] - b[2] || a[1] - b[1] || a[0] - b[0];

export function failedAssertion({ print, place, invocation, numbers }: PrintedLine): KernelpadError {
  const message = printText(print, numbers);
  const start = `Invocation ${formatInvocation(invocation)} failed assert(${print.claim})`;
  return new KernelpadError('assert', message ? `${start}: ${message}` : `${start}.`, place);
}

/** For one run of one variant. */
export class PrintLog {
  #pending: PrintedLine[] = [];
  #shown = 0;
  #calls = 0;
  #furthest = 0;

  constructor(
    private readonly write: (line: LogLine) => void,
    readonly filter?: Invocation,
  ) {}

  get isFull(): boolean {
    return this.#shown === MOST_PRINTED_LINES;
  }

  /** Each invocation's lines come in their order. Different invocations' may mix. */
  add(line: PrintedLine): void {
    if (this.filter && byInvocation(line, { invocation: this.filter })) return;
    this.#calls++;
    if (!this.isFull && this.#pending.push(line) > 8 * MOST_PRINTED_LINES) this.#pending = this.#first();
  }

  endDispatch(): void {
    for (const { print, place, invocation, numbers } of this.#first()) {
      this.#shown++;
      this.#furthest = Math.max(this.#furthest, invocation[1] || invocation[2] ? Infinity : invocation[0]);
      this.write({ level: 'log', text: printText(print, numbers), invocation, ...place });
    }
    this.#pending = [];
  }

  /** Whether it is full, and all its lines are of the filter's invocation or the first `count` along x. */
  endsBefore(count: number): boolean {
    return this.isFull && (Boolean(this.filter) || this.#furthest < count);
  }

  /** Says what was dropped. A back end that drops lines itself says what it knows of them. */
  end({ calls = this.#calls, isUncounted = false, hasMore = false, hasGaps = false } = {}): void {
    this.endDispatch();
    const dropped = calls - this.#shown;
    if (dropped <= 0 && !hasMore && !hasGaps) return;
    const count = isUncounted ? 'the rest' : `${formatCount(dropped)} more`;
    const shown = hasGaps ? `${this.#shown} lines, with possible gaps,` : `the first ${this.#shown} lines`;
    const advice = this.filter
      ? 'Put the call inside an `if`.'
      : 'Filter by invocation, or put the call inside an `if`.';
    this.write({ level: 'warn', text: `printf shows ${shown} and dropped ${count}. ${advice}` });
  }

  #first(): PrintedLine[] {
    return this.#pending.sort(byInvocation).slice(0, MOST_PRINTED_LINES - this.#shown);
  }
}
