/** The script of the sandboxed frame. It conducts runs between the two workers, and runs no user code itself. */
import * as Comlink from 'comlink';
import type { ToolName } from '../experiment/gpu-host/tools';
import { failureOf } from '../experiment/problems';
import { describe, Run } from '../experiment/run/run';
import type { Workers } from '../experiment/run/workers';
import type { ParamValues } from '../report/params';
import type { ViewControl } from '../report/picture';
import type { Problem } from '../report/report';
import type { AttachedBlob, RunRequest } from '../report/request';
import type { Question } from '../report/sheet';
import { type SandboxEvent, sendEvent } from './channel';
import { takeScriptsFrom } from './chunks';
import { carryFailures, moved } from './failures';
import { WorkerHandle } from './worker-handle';

const replyWith = <Value>(work: Promise<Value>): Promise<{ value: Value } | { problem: Problem }> =>
  work.then(
    (value) => moved({ value }),
    (error) => ({ problem: failureOf(error).problem }),
  );

class Frame implements Workers {
  #judge: WorkerHandle<Workers['judge']>;
  #gpu: WorkerHandle<Workers['gpu']>;
  #files: AttachedBlob[] = [];
  #run?: Run;

  constructor(
    private readonly workerCode: string,
    private readonly emit: (event: SandboxEvent) => void,
  ) {
    this.#judge = new WorkerHandle('judge', workerCode, emit);
    this.#gpu = new WorkerHandle('gpu', workerCode, emit);
  }

  get judge() {
    return this.#judge.api;
  }

  get gpu() {
    return this.#gpu.api;
  }

  replaceJudge(): void {
    this.#judge.end();
    this.#judge = new WorkerHandle('judge', this.workerCode, this.emit);
    this.judge.attach(this.#files);
  }

  ping(): void {}

  attach(files: AttachedBlob[]): Promise<void> {
    this.#files = files;
    return this.judge.attach(files);
  }

  describe(request: RunRequest) {
    this.#run = undefined;
    return describe(this, request).catch(() => undefined);
  }

  run(request: RunRequest) {
    this.#run = new Run(this, request, this.emit);
    return this.#run.execute();
  }

  async live(params: ParamValues): Promise<Problem[]> {
    try {
      await this.gpu.live(params);
      return [];
    } catch (error) {
      const { problem, skipped } = failureOf(error);
      return skipped ? [] : [problem];
    }
  }

  inspect(tool: ToolName, args: unknown[]) {
    return replyWith(this.gpu.inspect(tool, args));
  }

  proofread(file: string, text: string) {
    return replyWith(this.judge.proofread(file, text));
  }

  listOutputs(variant: string) {
    return replyWith(this.judge.listOutputs(variant));
  }

  askOutput(variant: string, output: string, question: Question) {
    return replyWith(this.judge.askOutput(variant, output, question));
  }

  /** Asks whatever is running to end soon, as something newer is waiting. */
  interrupt(): void {
    this.#run?.interrupt();
    this.gpu.interrupt().catch(() => {});
  }

  /** Ends the GPU worker alone, if the judge is idle, so that a slow reference is kept. Says whether it could. */
  stopGently(): boolean {
    if (this.#judge.isBusy || !this.#run?.hasSlowReference) return false;
    this.#run.interrupt();
    this.#gpu.end();
    this.#gpu = new WorkerHandle('gpu', this.workerCode, this.emit);
    return true;
  }

  skipReference(): void {
    this.#run?.skipReference();
  }

  view(control: ViewControl): void {
    this.gpu.view(control).catch(() => {});
  }

  async exportFile(name: string): Promise<Uint8Array | Problem> {
    const variant = this.#run?.exported;
    if (!variant) return { kind: 'usage', message: 'The output is gone. Run again to save it.' };
    return this.judge.file(variant, name).then(moved, (error) => failureOf(error).problem);
  }
}

export type { Frame };

export function start(workerCode: string, port: MessagePort, scripts: MessagePort): void {
  takeScriptsFrom(scripts);
  carryFailures();
  Comlink.expose(new Frame(workerCode, (event) => sendEvent(port, event)), port);
}
