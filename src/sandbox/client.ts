/** The page's way to run experiments. It holds one frame at a time, and replaces it after a stop or a crash. */
import type { ToolArgs, ToolName, ToolResult } from '../experiment/gpu-host/tools';
import type { ParamValues } from '../report/params';
import type { ViewControl } from '../report/picture';
import { emptyReport, type Problem, type Report } from '../report/report';
import type { AttachedFile, Description, Progress, RunRequest } from '../report/request';
import type { Question } from '../report/sheet';
import type { SandboxEvent } from './channel';
import { endingProblem } from './ending';
import { type Ending, FrameHandle } from './frame-handle';

export type { SandboxEvent, ToolArgs, ToolName, ToolResult };

export type Inspected<Value> = { value: Value; problem?: never } | { problem: Problem; value?: never };

/** How long earlier work gets to end by itself, before its frame is removed. */
const GRACE_MS = 500;
const GENTLE_STOP_MS = 100;

const after = <Value>(ms: number, value: Value) => new Promise<Value>((resolve) => setTimeout(resolve, ms, value));

export class Sandbox {
  #frame?: FrameHandle;
  #files: AttachedFile[] = [];
  #attached?: AttachedFile[];
  /** The last of the calls that must not overlap. */
  #queue: Promise<unknown> = Promise.resolve();
  #current: Promise<unknown> = Promise.resolve();
  #busy = 0;
  /** Raised by each call that makes the waiting ones pointless. */
  #epoch = 0;
  #progress?: Progress;
  #verdict?: Report;
  #nextLive?: { params: ParamValues; done: Promise<Problem[]> };

  constructor(private readonly onEvent: (event: SandboxEvent) => void) {}

  /** Replaces the attached files for later runs. They are sent once, not with each run. */
  attach(files: AttachedFile[]): void {
    const isSame = (file: AttachedFile, i: number) => {
      const old = this.#files[i];
      return file.bytes === old.bytes && file.name === old.name && file.slot === old.slot;
    };
    if (files.length !== this.#files.length || !files.every(isSame)) this.#files = [...files];
  }

  /** Loads the experiment and lists its controls. This runs the user's top-level code. */
  describe(request: RunRequest): Promise<Description | undefined> {
    return this.#enqueue(
      (frame) => frame.api.describe(request),
      () => undefined,
    );
  }

  /** Never rejects: a stop, a crash or an error ends in a report. A run in progress is stopped first. */
  run(request: RunRequest): Promise<Report> {
    this.#epoch++;
    this.#nextLive = undefined;
    this.#endEarlierWork();
    return this.#enqueue(
      (frame) => {
        this.#progress = this.#verdict = undefined;
        if (this.#attached !== this.#files) frame.attach(this.#files);
        this.#attached = this.#files;
        return frame.api.run(request);
      },
      (ending) => {
        // A verdict that was reached stands, though the timing was cut short.
        if (ending === 'stopped' && this.#verdict) return { ...this.#verdict, files: [] };
        return emptyReport([endingProblem(ending, this.#progress)]);
      },
    );
  }

  /** After a run with `draw`: repeats the shown variant's `run` alone, with frames. Calls coalesce to the latest. */
  live(params: ParamValues): Promise<Problem[]> {
    if (this.#nextLive) return Object.assign(this.#nextLive, { params }).done;
    if (!this.#frame?.isAlive) return Promise.resolve([]);
    if (this.#busy) this.#frame.api.interrupt();
    const next = {
      params,
      done: this.#enqueue(
        (frame) => {
          this.#nextLive = undefined;
          return frame.api.live(next.params);
        },
        (ending) => (ending === 'stopped' ? [] : [endingProblem(ending, this.#progress)]),
      ),
    } as { params: ParamValues; done: Promise<Problem[]> };
    this.#nextLive = next;
    return next.done;
  }

  /** After a run: calls a tool that looks into it. Never rejects. `stop` and a new run end it. */
  inspect<Name extends ToolName>(tool: Name, ...args: ToolArgs<Name>): Promise<Inspected<ToolResult<Name>>> {
    return this.#ask((frame) => frame.api.inspect(tool, args) as Promise<Inspected<ToolResult<Name>>>);
  }

  /** The mistakes in a file that its compiler finds without a run. */
  proofread(file: string, text: string): Promise<Inspected<{ message: string; line: number }[]>> {
    return this.#ask((frame) => frame.api.proofread(file, text));
  }

  /** The lists of numbers in a GPU variant's output, which the judge holds. */
  listOutputs(variant: string): Promise<Inspected<string[]>> {
    return this.#ask((frame) => frame.api.listOutputs(variant));
  }

  askOutput(variant: string, output: string, question: Question): Promise<Inspected<unknown>> {
    return this.#ask((frame) => frame.api.askOutput(variant, output, question));
  }

  /** During the `reference` stage: goes on without it. */
  skipReference(): void {
    this.#frame?.api.skipReference();
  }

  stop(): void {
    const frame = this.#frame;
    this.#epoch++;
    this.#nextLive = undefined;
    if (!frame?.isAlive || !this.#busy) return;
    const gently = frame.api.stopGently().then((could) => could && this.#current.then(() => true));
    Promise.race([gently, after(GENTLE_STOP_MS, false)]).then((stopped) => stopped || frame.end('stopped'));
  }

  view(control: ViewControl): void {
    if (this.#frame?.isAlive) this.#frame.api.view(control);
  }

  /** One of `report.files`. */
  async exportFile(name: string): Promise<Uint8Array> {
    const frame = this.#alive();
    const result = await frame.until<Uint8Array | Problem>(frame.api.exportFile(name), (ending) =>
      endingProblem(ending),
    );
    if (result instanceof Uint8Array) return result;
    throw new Error(result.message);
  }

  /** Stops, and forgets everything the experiment left behind. For when another project is opened. */
  reset(): void {
    this.#epoch++;
    this.#nextLive = undefined;
    this.#frame?.end('stopped');
  }

  /** Apart from `run`, whose closures would otherwise chain each frame to the one before, and keep them all. */
  #endEarlierWork(): void {
    const earlier = this.#frame;
    if (this.#busy && earlier) {
      earlier.api.interrupt();
      Promise.race([this.#queue.then(() => false), after(GRACE_MS, true)]).then(
        (isLate) => isLate && earlier.end('stopped'),
      );
    }
  }

  #ask<Value>(call: (frame: FrameHandle) => Promise<Inspected<Value>>): Promise<Inspected<Value>> {
    return this.#enqueue(call, (ending) => ({ problem: endingProblem(ending) }));
  }

  #alive(): FrameHandle {
    if (this.#frame?.isAlive) return this.#frame;
    this.#attached = undefined;
    this.#frame = new FrameHandle((event) => {
      if (event.type === 'progress') this.#progress = event.progress;
      if (event.type === 'verdict') this.#verdict = event.report;
      this.onEvent(event);
    });
    return this.#frame;
  }

  #enqueue<Result>(call: (frame: FrameHandle) => Promise<Result>, ended: (ending: Ending) => Result): Promise<Result> {
    const epoch = this.#epoch;
    this.#busy++;
    const result = this.#queue.then(async () => {
      try {
        if (epoch !== this.#epoch) {
          this.#progress = this.#verdict = undefined;
          return ended('stopped');
        }
        const frame = this.#alive();
        const outcome = frame.until(call(frame), ended);
        this.#current = outcome;
        return await outcome;
      } finally {
        this.#busy--;
      }
    });
    this.#queue = result;
    return result;
  }
}
