import type { Backend } from '../gpu/backend';
import { usage } from '../gpu/errors';
import type { HostArrays } from '../toolkit/streaming/rows';
import { type StreamOptions, stream, type TileWork } from '../toolkit/streaming/stream';
import { Toolkit } from '../toolkit/toolkit';
import { type GpuArguments, type LoopIndex, type LoopSize, runLoop } from '../toolkit/typescript/loop';
import type { Pictures } from '../views';
import type { Place } from '../wgsl/errors';
import { userLocation } from './problems';
import { Split, type SplitOptions } from './split/split';

export type PictureMaker = () => Pictures | Promise<Pictures>;

const UNDRAWN_FRAMES_MS = 20;

/** @internal */
export interface Surroundings {
  /** Undefined where frames are not shown. */
  draw?(make: PictureMaker): Promise<void>;
  deviceExposed(): void;
  /** Has it destroyed when the variant's GPU arrays are freed. */
  adopt(made: { destroy(): void }): void;
  /** Only in the profiling repeat. Gives the function that ends the span. */
  openSpan?(name: string): () => void;
}

function callerPlace(): Place | undefined {
  const { file, line } = userLocation(new Error().stack);
  return file && line ? { file, line } : undefined;
}

/** What a GPU variant works with. */
export class Gpu extends Toolkit {
  readonly #surroundings: Surroundings;
  #lastFrame?: Promise<void>;
  #lastWaitAt = 0;

  /** @internal */
  constructor(backend: Backend, surroundings: Surroundings) {
    super(backend, callerPlace);
    this.#surroundings = surroundings;
  }

  override get device(): GPUDevice {
    this.#surroundings.deviceExposed();
    return super.device;
  }

  /** Whether frames are being shown. They never are in timed repeats. */
  get drawing(): boolean {
    return Boolean(this.#surroundings.draw);
  }

  /** Calls `work`, which may be async, and names what it does and queues on the timeline. */
  span<Result>(name: string, work: () => Result): Result {
    if (typeof name !== 'string' || typeof work !== 'function')
      throw usage("gpu.span needs a name and a function: gpu.span('sort', () => {...}).");
    const close = this.#surroundings.openSpan?.(name);
    if (!close) return work();
    let result: Result | undefined;
    try {
      result = work();
      return result instanceof Promise ? (result.finally(close) as Result) : result;
    } finally {
      if (!(result instanceof Promise)) close();
    }
  }

  /** Takes host arrays of any size through the GPU in tiles of rows. `work` queues the kernels for one tile. */
  stream<Input extends HostArrays = Record<never, never>, Output extends HostArrays = Record<never, never>>(
    options: StreamOptions<Input, Output>,
    work: TileWork<Input, Output>,
  ): Promise<void> {
    return stream(this, options, work);
  }

  /** Readies CPU threads to share a range of indices with the GPU. */
  async split<Data extends object, Output extends HostArrays>(
    options: SplitOptions<Data, Output>,
  ): Promise<Split<Data>> {
    const split = new Split<Data>(this, options as never);
    this.#surroundings.adopt(split);
    await split.opened;
    return split;
  }

  /** Queues `body(index, ...args)`, a function marked `'use gpu'`, for every index at once. */
  for<const Size extends LoopSize, Parameters extends unknown[]>(
    size: Size,
    body: (index: LoopIndex<Size>, ...args: Parameters) => void,
    ...args: NoInfer<GpuArguments<Parameters>>
  ): void {
    runLoop(this, size, body, args);
  }

  /** Draws a picture, and waits while the user has paused. Keeps the queue from running far ahead. */
  async frame(picture?: PictureMaker | Pictures): Promise<void> {
    // Where nothing is drawn, a wait at every frame would show in the times.
    if (!this.drawing && performance.now() - this.#lastWaitAt < UNDRAWN_FRAMES_MS) return;
    const previous = this.#lastFrame;
    this.#lastFrame = this.finish();
    // Whatever it rejects with, the next wait does too.
    this.#lastFrame.catch(() => {});
    await previous;
    this.#lastWaitAt = performance.now();
    if (!picture) return;
    await this.#surroundings.draw?.(async () => {
      const pictures = typeof picture === 'function' ? await picture() : picture;
      this.flush();
      return pictures;
    });
  }
}
