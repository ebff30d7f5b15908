/** `gpu.record` for a back end that keeps its commands as functions. */
import { pack, padded } from '../wgsl/pack';
import type { Argument, Backend, Extent, Memory } from './backend';
import { usage } from './errors';
import type { LoadedKernel } from './kernel';

export class Tape {
  #current?: { commands: (() => void)[]; memories: Set<Memory> };

  /** Runs the command now or, while recording, at each replay. */
  issue(command: () => void, memories: Memory[]): void {
    if (!this.#current) {
      command();
      return;
    }
    this.#current.commands.push(command);
    for (const memory of memories) this.#current.memories.add(memory);
  }

  /** As `issue`. A recorded dispatch gets its own copy of the host values. */
  issueDispatch(
    backend: Backend,
    kernel: LoadedKernel,
    args: Argument[],
    extent: Extent,
    launch: (args: Argument[]) => void,
  ): void {
    const kept = args.map((arg, i): Argument => {
      if (!this.#current || arg.kind !== 'value') return arg;
      const bytes = uniformBytes(kernel, i, arg.value);
      return { kind: 'range', range: { memory: backend.allocate(bytes.length, bytes), offset: 0, size: bytes.length } };
    });
    const memories = kept.flatMap((arg) => (arg.kind === 'range' ? [arg.range.memory] : []));
    this.issue(() => launch(kept), 'indirect' in extent ? [...memories, extent.indirect.memory] : memories);
  }

  holds(memory: Memory): boolean {
    return Boolean(this.#current?.memories.has(memory));
  }

  refuse(call: string): void {
    if (this.#current) throw notRecordable(call);
  }

  record(calls: () => void): ReturnType<Backend['record']> {
    this.refuse('record');
    const tape = { commands: [] as (() => void)[], memories: new Set<Memory>() };
    this.#current = tape;
    try {
      recordCalls(calls);
    } finally {
      this.#current = undefined;
    }
    const memories = [...tape.memories];
    const replay = (times: number) =>
      this.issue(() => {
        for (let i = 0; i < times; i++) for (const command of tape.commands) command();
      }, memories);
    return { replay, memories };
  }
}

export const notRecordable = (call: string) =>
  usage(`${call} cannot be recorded: only run, clear, copyFrom and replay can.`);

export function recordCalls(calls: () => void): void {
  if ((calls() as unknown) instanceof Promise) throw usage('gpu.record cannot take an async function.');
}

/** A copy of the host value of a kernel's binding, as the kernel reads it. */
export function uniformBytes(kernel: LoadedKernel, index: number, value: unknown): Uint8Array {
  const { name, resource } = kernel.entry.bindings[index];
  return resource.kind === 'buffer' ? padded(pack(resource.layout, value, name), 4).slice() : new Uint8Array();
}
