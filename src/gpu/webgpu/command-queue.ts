/** Gathers commands into passes and short submissions. One serves a whole device, so that all work stays in order. */
import type { Triple } from '../../wgsl/workgroup';
import { Pace } from './pace';
import type { BufferPool } from './pool';
import { ARENA_BYTES, UniformArena } from './uniform-arena';

const MOST_DISPATCHES = 256;

export interface Dispatch {
  pipeline: GPUComputePipeline;
  /** By group number, with gaps. */
  groups: GPUBindGroup[];
  /** The dynamic offsets of each group that has any. */
  offsets: (number[] | undefined)[];
  workgroups: Triple | { buffer: GPUBuffer; offset: number };
  invocations: number;
}

export class CommandQueue {
  readonly uniforms: UniformArena;
  pace = new Pace();
  /** For profiling: whether a dispatch gets a pass of its own, as only a pass can have timestamps. */
  timesAlone?: (pipeline: GPUComputePipeline) => boolean;
  #encoder?: GPUCommandEncoder;
  #pass?: GPUComputePassEncoder;
  #pipeline?: GPUComputePipeline;
  #groups?: GPUBindGroup[];
  #dispatches = 0;
  #invocations = 0;
  #retired: GPUBuffer[] = [];

  constructor(
    private readonly device: GPUDevice,
    private readonly pool: BufferPool,
  ) {
    this.uniforms = new UniformArena(device, pool.create(ARENA_BYTES));
  }

  /** The encoder, outside any pass. */
  encoder(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = this.#pipeline = this.#groups = undefined;
    this.#encoder ??= this.device.createCommandEncoder();
    return this.#encoder;
  }

  dispatch({ pipeline, groups, offsets, workgroups, invocations }: Dispatch): void {
    const isAlone = this.timesAlone?.(pipeline);
    if (!this.#pass || isAlone) this.#pass = this.encoder().beginComputePass();
    const pass = this.#pass;
    if (pipeline !== this.#pipeline) pass.setPipeline(pipeline);
    for (let i = 0; i < groups.length; i++) {
      const dynamic = offsets[i];
      if (dynamic) pass.setBindGroup(i, groups[i], dynamic);
      else if (groups[i] && groups !== this.#groups) pass.setBindGroup(i, groups[i]);
    }
    this.#pipeline = pipeline;
    this.#groups = groups;
    if (Array.isArray(workgroups)) pass.dispatchWorkgroups(workgroups[0], workgroups[1], workgroups[2]);
    else pass.dispatchWorkgroupsIndirect(workgroups.buffer, workgroups.offset);
    if (isAlone) this.encoder();

    this.#invocations += invocations;
    if (this.#invocations >= this.pace.limit) this.flush(true);
    else if (++this.#dispatches >= MOST_DISPATCHES) this.flush();
  }

  /** Returns a buffer to the pool once the commands that may use it are submitted. */
  retire(buffer: GPUBuffer): void {
    if (this.#encoder) this.#retired.push(buffer);
    else this.pool.giveBack(buffer);
  }

  /** Takes back a retired buffer, for commands that come after those that use it. */
  reclaim(size: number): GPUBuffer | undefined {
    const index = this.#retired.findLastIndex((buffer) => buffer.size === size);
    return index < 0 ? undefined : this.#retired.splice(index, 1)[0];
  }

  flush(wasCut = false): void {
    if (!this.#encoder) return;
    const commands = this.encoder().finish();
    this.#encoder = undefined;
    this.#dispatches = this.#invocations = 0;
    this.uniforms.send();
    this.device.queue.submit([commands]);
    this.pace.submitted(wasCut);
    for (const buffer of this.#retired.splice(0)) this.pool.giveBack(buffer);
  }

  /** Drops what was queued but not submitted, after an error. */
  abandon(): void {
    this.#encoder = this.#pass = this.#pipeline = this.#groups = undefined;
    this.#dispatches = this.#invocations = 0;
    for (const buffer of this.#retired.splice(0)) this.pool.giveBack(buffer);
  }
}
