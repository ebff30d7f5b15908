/** Times each phase of a capture alone, by the host's clock, with nothing watching the calls. */
import { nudged } from '../../src/gpu/webgpu/nudge';
import type { Capture, Transfer } from './capture';

/** Shorter compute is repeated, as the clock steps by 0.1 ms and a round trip varies by more. */
const LEAST_COMPUTE_MS = 20;
const MOST_ROUNDS = 16;

const bytesOf = (transfers: Transfer[]) => transfers.reduce((sum, { size }) => sum + size, 0);

export class Replay {
  #source: Uint8Array<ArrayBuffer>;
  /** Uploads go here, as the kernels' own buffers must keep their contents. */
  readonly #targets = new Map<GPUBuffer, GPUBuffer>();
  #rounds = 1;
  #roundTripMs = 0;

  constructor(
    private readonly device: GPUDevice,
    private readonly captured: Capture,
  ) {
    this.#source = new Uint8Array(bytesOf(captured.uploads)).fill(1);
    for (const { buffer } of captured.uploads)
      if (!this.#targets.has(buffer))
        this.#targets.set(buffer, device.createBuffer({ size: buffer.size, usage: buffer.usage }));
  }

  async calibrate(): Promise<void> {
    const trips: number[] = [];
    while (trips.length < 9) {
      trips.push(
        await this.#time(() => {
          this.#submit(() => {});
          return this.#drain();
        }),
      );
    }
    this.#roundTripMs = Math.min(...trips);
    await this.compute();
    this.#rounds = Math.min(MOST_ROUNDS, Math.ceil(LEAST_COMPUTE_MS / Math.max(1, await this.compute())));
  }

  /** Makes a new copy of what is uploaded, as each repeat gets one of its input. */
  stage(): void {
    this.#source = structuredClone(this.#source);
  }

  /** Encoding is the host's work, so it is done beforehand. */
  async compute(): Promise<number> {
    const { device } = this;
    const steps = Array.from({ length: this.#rounds }).flatMap(() =>
      this.captured.compute.map((step) => {
        if (!Array.isArray(step)) return step;
        const encoder = device.createCommandEncoder();
        for (const encode of step) encode(encoder);
        const commands = encoder.finish();
        return () => device.queue.submit([commands]);
      }),
    );
    const ms = await this.#time(() => {
      for (const step of steps) step();
      return this.#drain();
    });
    return ms / this.#rounds;
  }

  /** Undefined where there is none. */
  async upload(): Promise<number | undefined> {
    const { uploads } = this.captured;
    if (!uploads.length) return undefined;
    const remapping = new Map<GPUBuffer, Promise<unknown>>();
    const ms = await this.#time(async () => {
      let from = 0;
      for (const { buffer, offset, size, staging } of uploads) {
        const target = this.#targets.get(buffer) as GPUBuffer;
        const part = this.#source.subarray(from, from + size);
        from += size;
        if (!staging) {
          this.device.queue.writeBuffer(target, offset, part);
          continue;
        }
        if (staging.mapState !== 'mapped') await remapping.get(staging);
        new Uint8Array(staging.getMappedRange(0, size)).set(part);
        staging.unmap();
        this.#submit((encoder) => encoder.copyBufferToBuffer(staging, 0, target, offset, size));
        remapping.set(staging, staging.mapAsync(GPUMapMode.WRITE));
      }
      await this.#drain();
    });
    await Promise.all(remapping.values());
    return ms;
  }

  /** Undefined where there is none. Each array is read into new memory, as `read()` does. */
  async readback(): Promise<number | undefined> {
    if (!this.captured.readbacks.length) return undefined;
    let ms = 0;
    for (const { snapshot, chunks } of this.captured.readbacks) {
      const into = new Uint8Array(bytesOf(chunks));
      const waiting = [...chunks];
      const lane = async (staging: GPUBuffer) => {
        for (let chunk = waiting.shift(); chunk; chunk = waiting.shift()) {
          const { buffer, offset, size } = chunk;
          this.#submit((encoder) => encoder.copyBufferToBuffer(buffer, offset, staging, 0, size));
          await staging.mapAsync(GPUMapMode.READ, 0, size);
          into.set(new Uint8Array(staging.getMappedRange(0, size)), offset - chunks[0].offset);
          staging.unmap();
        }
      };
      const ring = [...new Set(chunks.map(({ staging }) => staging as GPUBuffer))];
      ms += await this.#time(() => {
        for (const encode of snapshot) this.#submit(encode);
        return nudged(this.device, Promise.all(ring.map(lane)));
      });
    }
    return ms;
  }

  #submit(encode: (encoder: GPUCommandEncoder) => void): void {
    const encoder = this.device.createCommandEncoder();
    encode(encoder);
    this.device.queue.submit([encoder.finish()]);
  }

  #drain(): Promise<unknown> {
    return nudged(this.device, this.device.queue.onSubmittedWorkDone());
  }

  /** Without the round trip that ends it, which a report counts as wait. */
  async #time(work: () => Promise<unknown>): Promise<number> {
    await this.#drain();
    const start = performance.now();
    await work();
    return performance.now() - start - this.#roundTripMs;
  }
}
