/** Runs kernels on a real device, and owns the memory that it hands out. */
import { summariseAdapter } from '../../report/adapter';
import { roundUp } from '../../wgsl/layout';
import type { Constants } from '../../wgsl/reflect';
import type { Shader } from '../../wgsl/shader';
import type { Triple } from '../../wgsl/workgroup';
import {
  type Abilities,
  type Argument,
  type Extent,
  type Memory,
  MOST_WORKGROUPS,
  type OwningBackend,
  type Range,
  type TextureMemory,
  type TextureShape,
} from '../backend';
import type { LoadedKernel } from '../kernel';
import { workgroupsOf } from '../tap/tapped-dispatch';
import { notRecordable, recordCalls } from '../tape';
import { currentHint, hinted } from '../trace/hints';
import { BindGroups } from './bind-groups';
import type { Dispatch } from './command-queue';
import { LONGEST_IMMEDIATE_READ } from './downloader';
import { nudged } from './nudge';
import type { Program, Programs } from './programs';
import type { Runtime } from './runtime';
import { createTexture, readTexture } from './textures';
import { ARENA_BYTES, UniformArena } from './uniform-arena';

/** Only the GPU knows the size of an indirect dispatch. */
const ASSUMED_INDIRECT_INVOCATIONS = 2 ** 16;

type Command = Dispatch | ((encoder: GPUCommandEncoder) => void);

interface Tape {
  commands: Command[];
  memories: Set<Memory>;
  arenas: UniformArena[];
}

export class WebGpuBackend implements OwningBackend {
  readonly device: GPUDevice;
  readonly abilities: Abilities;
  readonly memories = new Set<Memory>();
  /** By kernel, then by constants. */
  readonly #programs = new Map<LoadedKernel, Map<string, Program>>();
  readonly #bindGroups: BindGroups;
  #tape?: Tape;

  constructor(
    private readonly runtime: Runtime,
    private readonly programs: Programs,
  ) {
    this.device = runtime.device;
    const { adapterInfo: info, features, limits } = this.device;
    this.abilities = { features, limits, software: summariseAdapter({ info, features }).software };
    this.#bindGroups = new BindGroups(runtime.device, runtime.demands);
  }

  get usedPrograms(): Program[] {
    return [...this.#programs.values()].flatMap((byConstants) => [...byConstants.values()]);
  }

  compile(shader: Shader): Promise<void> {
    return this.programs.compile(shader);
  }

  allocate(size: number, contents?: Uint8Array): Memory {
    const { pool, uploader, demands, queue } = this.runtime;
    demands.require('maxBufferSize', size, 'This array');
    // An upload would overtake the commands that still use a retired buffer.
    const used = (contents?.length || this.#tape ? undefined : queue.reclaim(size)) ?? pool.reuse(size);
    const buffer = used ?? pool.create(size);
    const memory = { buffer, identity: buffer, size, freed: false };
    this.memories.add(memory);
    if (contents?.length) uploader.upload(memory.buffer, 0, contents);
    else if (!contents && used && size) queue.encoder().clearBuffer(used);
    return memory;
  }

  release(memory: Memory): void {
    if (this.#tape?.memories.has(memory) || !this.memories.delete(memory)) return;
    memory.freed = true;
    this.runtime.queue.retire(memory.buffer);
  }

  write({ memory, offset }: Range, bytes: Uint8Array): void {
    this.#refuseWhileRecording('write');
    this.flush();
    this.runtime.uploader.upload(memory.buffer, offset, bytes);
  }

  async read(memory: Memory, offset: number, into: Uint8Array): Promise<void> {
    this.#refuseWhileRecording('read');
    if (!into.length) return this.finish();
    const { downloader, queue, health, pool } = this.runtime;
    const hint = currentHint() ?? { kind: 'readback', length: into.length };
    let source = memory.buffer;
    let start = offset;
    if ((offset % 4) + into.length > LONGEST_IMMEDIATE_READ) {
      // Kernels queued after this call must not show in what it reads.
      start = offset % 4;
      const size = roundUp(start + into.length, 4);
      source = pool.reuse(size) ?? pool.create(size);
      hinted(hint, () => queue.encoder().copyBufferToBuffer(memory.buffer, offset - start, source, 0, size));
    }
    try {
      await health.after(nudged(this.device, downloader.download(queue, source, start, into, hint)));
    } finally {
      if (source !== memory.buffer) queue.retire(source);
    }
    queue.pace.drained();
  }

  allocateTexture(shape: TextureShape, contents?: Uint8Array): TextureMemory {
    return createTexture(this.device, shape, contents);
  }

  readTexture(texture: TextureMemory, into: Uint8Array): Promise<void> {
    return readTexture(this, texture, into);
  }

  workgroupSize(kernel: LoadedKernel, constants: Constants | undefined): Triple {
    return this.#programOf(kernel, constants).workgroupSize;
  }

  clear({ memory, offset, size }: Range): void {
    this.#issue((encoder) => encoder.clearBuffer(memory.buffer, offset, size), [memory]);
  }

  copy(from: Range, to: Range): void {
    if (from.memory === to.memory) {
      // WebGPU cannot copy within one buffer.
      const between = { memory: this.allocate(from.size), offset: 0, size: from.size };
      this.copy(from, between);
      this.copy(between, to);
      this.release(between.memory);
      return;
    }
    this.#issue(
      (encoder) => encoder.copyBufferToBuffer(from.memory.buffer, from.offset, to.memory.buffer, to.offset, to.size),
      [from.memory, to.memory],
    );
  }

  dispatch(kernel: LoadedKernel, constants: Constants | undefined, args: Argument[], extent: Extent): void {
    const program = this.#programOf(kernel, constants);
    if ('indirect' in extent) {
      const { memory, offset } = extent.indirect;
      this.#tape?.memories.add(memory);
      this.#launch(program, args, { buffer: memory.buffer, offset }, ASSUMED_INDIRECT_INVOCATIONS);
      return;
    }
    const size = program.workgroupSize;
    const total = workgroupsOf(extent, size);
    const invocationsOf = ([x, y, z]: Triple) => x * y * z * size[0] * size[1] * size[2];
    const most = MOST_WORKGROUPS;
    if (total[0] <= most && total[1] <= most && total[2] <= most) {
      this.#launch(program, args, total, invocationsOf(total));
      return;
    }
    const sliced = this.#programOf(kernel, constants, true);
    for (let z = 0; z < total[2]; z += most) {
      for (let y = 0; y < total[1]; y += most) {
        for (let x = 0; x < total[0]; x += most) {
          const first = [x, y, z];
          const count = total.map((n, i) => Math.min(most, n - first[i])) as Triple;
          this.#launch(
            sliced,
            [...args, { kind: 'value', value: { first, count, total, size } }],
            count,
            invocationsOf(count),
          );
        }
      }
    }
  }

  record(calls: () => void) {
    this.#refuseWhileRecording('record');
    const tape: Tape = { commands: [], memories: new Set(), arenas: [] };
    this.#tape = tape;
    try {
      recordCalls(calls);
    } finally {
      this.#tape = undefined;
    }
    for (const arena of tape.arenas) arena.send();
    const memories = [...tape.memories];
    const replay = (times: number) =>
      hinted({ kind: 'replay' }, () => {
        for (let i = 0; i < times; i++) for (const command of tape.commands) this.#issue(command, memories);
      });
    return { replay, memories };
  }

  flush(): void {
    this.runtime.queue.flush();
  }

  async finish(): Promise<void> {
    this.flush();
    await this.runtime.health.after(nudged(this.device, this.device.queue.onSubmittedWorkDone()));
    this.runtime.queue.pace.drained();
  }

  #programOf(kernel: LoadedKernel, constants: Constants | undefined, sliced = false): Program {
    const key = (sliced ? 'sliced' : '') + (constants ? JSON.stringify(constants) : '');
    const known = this.#programs.get(kernel)?.get(key);
    if (known) return known;
    const program = this.programs.get(sliced ? this.programs.sliced(kernel) : kernel, constants);
    this.#programs.set(kernel, (this.#programs.get(kernel) ?? new Map()).set(key, program));
    return program;
  }

  #launch(program: Program, args: Argument[], workgroups: Dispatch['workgroups'], invocations: number): void {
    const { groups, offsets } = this.#bindGroups.bind(program, args, this.#arenaWithRoom(program.uniformBytes));
    const memories = this.#tape && args.flatMap((arg) => (arg.kind === 'range' ? [arg.range.memory] : []));
    this.#issue({ pipeline: program.pipeline, groups, offsets, workgroups, invocations }, memories);
  }

  #arenaWithRoom(bytes: number): UniformArena {
    const { queue } = this.runtime;
    const tape = this.#tape;
    if (!tape || !bytes) {
      if (!queue.uniforms.hasRoom(bytes)) queue.flush();
      return queue.uniforms;
    }
    if (!tape.arenas.at(-1)?.hasRoom(bytes)) {
      const memory = this.allocate(ARENA_BYTES, new Uint8Array());
      tape.memories.add(memory);
      tape.arenas.push(new UniformArena(this.device, memory.buffer));
    }
    return tape.arenas[tape.arenas.length - 1];
  }

  #issue(command: Command, memories?: Memory[]): void {
    if (this.#tape) {
      this.#tape.commands.push(command);
      for (const memory of memories ?? []) this.#tape.memories.add(memory);
    } else if (typeof command === 'function') command(this.runtime.queue.encoder());
    else this.runtime.queue.dispatch(command);
  }

  #refuseWhileRecording(call: string): void {
    if (this.#tape) throw notRecordable(call);
  }
}
