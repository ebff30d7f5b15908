/** The place on the GPU where guarded kernels leave their first fault, and what they print. */
import type { Invocation } from '../../report/invocation';
import { END_OF_DISPATCH } from '../../wgsl/guard/print';
import {
  FAULT_WORDS,
  type FaultStore,
  GUARD_BINDING,
  GUARD_GROUP,
  HEADER_WORDS,
  ROW_WORDS,
  recordWords,
  WORD,
} from '../../wgsl/guard/record';
import { unobserved } from '../intercept';

export type Fault = Record<(typeof FAULT_WORDS)[number], number> & { values: Uint32Array };

/** The start of each store. */
export type Words = Record<FaultStore, Uint32Array>;

export function faultIn(words: Words): Fault | undefined {
  const found = [words.buffer, words.texture].find((store) => store[0]);
  const fields = found && Object.fromEntries(FAULT_WORDS.map((name, i) => [name, found[i]]));
  return found && ({ ...fields, values: found.subarray(WORD.values) } as Fault);
}

const extentOf = (words: number) => [Math.min(words, ROW_WORDS), Math.ceil(words / ROW_WORDS)];

export class GuardRecord {
  readonly #buffer: GPUBuffer;
  readonly #texture: GPUTexture;
  #ender?: { pipeline: GPUComputePipeline; group: GPUBindGroup };

  constructor(private readonly device: GPUDevice) {
    const { STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    this.#buffer = device.createBuffer({ size: 4 * recordWords('buffer'), usage: STORAGE | COPY_SRC | COPY_DST });
    const usage = GPUTextureUsage.STORAGE_BINDING | GPUTextureUsage.COPY_SRC | GPUTextureUsage.COPY_DST;
    this.#texture = device.createTexture({ size: extentOf(recordWords('texture')), format: 'r32uint', usage });
  }

  layoutEntry(store: FaultStore): GPUBindGroupLayoutEntry {
    const place = { binding: GUARD_BINDING, visibility: GPUShaderStage.COMPUTE };
    if (store === 'buffer') return { ...place, buffer: { type: 'storage' } };
    return { ...place, storageTexture: { format: 'r32uint', access: 'read-write' } };
  }

  entry(store: FaultStore, binding = GUARD_BINDING): GPUBindGroupEntry {
    return { binding, resource: store === 'buffer' ? { buffer: this.#buffer } : this.#texture.createView() };
  }

  /** The buffer's cells are counted, but the texture's must be emptied if they were used. */
  clear(filter?: Invocation, withCells = false): void {
    const words = new Uint32Array(withCells ? recordWords('texture') : ROW_WORDS);
    if (filter) words.set([1, ...filter], WORD.filter);
    unobserved(() => {
      const { queue } = this.device;
      queue.writeBuffer(this.#buffer, 0, words, 0, ROW_WORDS);
      queue.writeTexture({ texture: this.#texture }, words, { bytesPerRow: 4 * ROW_WORDS }, extentOf(words.length));
    });
  }

  /** Parts one dispatch's lines from the next one's. It changes the pass's pipeline and last bind group. */
  endDispatch(pass: GPUComputePassEncoder): void {
    unobserved(() => {
      this.#ender ??= this.#makeEnder();
      pass.setPipeline(this.#ender.pipeline);
      pass.setBindGroup(GUARD_GROUP, this.#ender.group);
      pass.dispatchWorkgroups(1);
    });
  }

  /** After the work submitted so far: each store's header, or all of those that are named. */
  async read(whole: FaultStore[] = []): Promise<Words> {
    const { device } = this;
    const [inBuffer, inTexture] = (['buffer', 'texture'] as const).map((store) =>
      whole.includes(store) ? recordWords(store) : HEADER_WORDS,
    );
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = unobserved(() => device.createBuffer({ size: 4 * (inBuffer + inTexture), usage }));
    await unobserved(() => {
      const encoder = device.createCommandEncoder();
      encoder.copyBufferToBuffer(this.#buffer, 0, staging, 0, 4 * inBuffer);
      const rows = { buffer: staging, offset: 4 * inBuffer, bytesPerRow: 4 * ROW_WORDS };
      encoder.copyTextureToBuffer({ texture: this.#texture }, rows, extentOf(inTexture));
      device.queue.submit([encoder.finish()]);
      return staging.mapAsync(GPUMapMode.READ);
    });
    const words = new Uint32Array(staging.getMappedRange().slice(0));
    staging.destroy();
    return { buffer: words.subarray(0, inBuffer), texture: words.subarray(inBuffer) };
  }

  #makeEnder() {
    const { device } = this;
    const compute = { module: device.createShaderModule({ code: END_OF_DISPATCH }) };
    const pipeline = device.createComputePipeline({ layout: 'auto', compute });
    const entries = [this.entry('buffer', 0), this.entry('texture', 1)];
    return { pipeline, group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(GUARD_GROUP), entries }) };
  }
}
