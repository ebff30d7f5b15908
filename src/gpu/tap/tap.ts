/** A back end around another, which shows each dispatch to an observer. Recordings are replayed call by call. */
import type { Constants } from '../../wgsl/reflect';
import type { Shader } from '../../wgsl/shader';
import type { Argument, Backend, Extent, Memory, Range, TextureMemory, TextureShape } from '../backend';
import type { LoadedKernel } from '../kernel';
import { Tape } from '../tape';
import { type Origin, TappedDispatch } from './tapped-dispatch';

/** Called while the variant runs, so it cannot wait. What it throws, `gpu.run` or `replay` throws. */
export interface Observer {
  before?(dispatch: TappedDispatch): void;
  after?(dispatch: TappedDispatch): void;
  transfer?(kind: 'upload' | 'readback', bytes: number): void;
}

export class Tap implements Backend {
  readonly #tape = new Tape();
  readonly #calls = new Map<LoadedKernel, number>();
  #count = 0;

  constructor(
    private readonly inner: Backend,
    private readonly observer: Observer,
    private readonly origin: () => Origin,
  ) {}

  dispatch(kernel: LoadedKernel, given: Constants | undefined, args: Argument[], extent: Extent): void {
    const { inner, observer } = this;
    const constants = given && { ...given };
    const workgroupSize = inner.workgroupSize(kernel, constants);
    const issued = { kernel, constants: constants ?? {}, workgroupSize, extent, origin: this.origin() };
    this.#tape.issueDispatch(inner, kernel, args, extent, (kept) => {
      const call = this.#calls.get(kernel) ?? 0;
      this.#calls.set(kernel, call + 1);
      const dispatch = new TappedDispatch(inner, issued, kept, this.#count++, call);
      observer.before?.(dispatch);
      inner.dispatch(kernel, constants, kept, extent);
      observer.after?.(dispatch);
    });
  }

  record(calls: () => void) {
    return this.#tape.record(calls);
  }

  clear(range: Range): void {
    this.#tape.issue(() => this.inner.clear(range), [range.memory]);
  }

  copy(from: Range, to: Range): void {
    this.#tape.issue(() => this.inner.copy(from, to), [from.memory, to.memory]);
  }

  release(memory: Memory): void {
    if (!this.#tape.holds(memory)) this.inner.release(memory);
  }

  write(range: Range, bytes: Uint8Array): void {
    this.#tape.refuse('write');
    this.#transfer('upload', bytes);
    this.inner.write(range, bytes);
  }

  async read(memory: Memory, offset: number, into: Uint8Array): Promise<void> {
    this.#tape.refuse('read');
    this.#transfer('readback', into);
    return this.inner.read(memory, offset, into);
  }

  allocate(size: number, contents?: Uint8Array): Memory {
    this.#transfer('upload', contents);
    // What the last run left in a reused buffer would be shown as the values before a dispatch.
    return this.inner.allocate(size, contents?.length ? contents : undefined);
  }

  allocateTexture(shape: TextureShape, contents?: Uint8Array): TextureMemory {
    this.#transfer('upload', contents);
    return this.inner.allocateTexture(shape, contents);
  }

  readTexture(texture: TextureMemory, into: Uint8Array): Promise<void> {
    this.#transfer('readback', into);
    return this.inner.readTexture(texture, into);
  }

  #transfer(kind: 'upload' | 'readback', bytes?: Uint8Array): void {
    if (bytes?.length) this.observer.transfer?.(kind, bytes.length);
  }

  get device() {
    return this.inner.device;
  }

  get abilities() {
    return this.inner.abilities;
  }

  compile = (shader: Shader) => this.inner.compile(shader);
  workgroupSize = (kernel: LoadedKernel, constants?: Constants) => this.inner.workgroupSize(kernel, constants);
  flush = () => this.inner.flush();
  finish = () => this.inner.finish();
}
