/** What `Gpu` needs from whatever runs the kernels. Arguments are checked before they get here. */
import type { Constants } from '../wgsl/reflect';
import type { Shader } from '../wgsl/shader';
import type { Triple } from '../wgsl/workgroup';
import type { LoadedKernel } from './kernel';

/** A part of a buffer can be bound only at a multiple of this many bytes. */
export const BINDING_ALIGNMENT = 256;
/** Along one axis of a dispatch. Every device is held to WebGPU's default, so that all behave alike. */
export const MOST_WORKGROUPS = 65_535;

export interface Memory {
  /** A multiple of 4. */
  readonly size: number;
  readonly buffer: GPUBuffer;
  /** The same for all memories that hold the same bytes. */
  readonly identity: object;
  freed: boolean;
  /** Called before it is written or freed, for the lazy arrays that have yet to read it. */
  beforeChange?(): void;
  /** A caller's own buffer that was made without `COPY_SRC`. */
  readonly unreadable?: boolean;
}

export interface TextureShape {
  size: Triple;
  dimension: '2d' | '3d';
  format: GPUTextureFormat;
  texelBytes: number;
}

export interface TextureMemory {
  readonly shape: TextureShape;
  readonly identity: object;
  readonly texture: GPUTexture;
  readonly view: GPUTextureView;
}

/** Bytes of a memory. `offset` and `size` are multiples of 4. */
export interface Range {
  memory: Memory;
  offset: number;
  size: number;
}

export type Argument =
  /** `shape` is that of a GPU array. */
  | { kind: 'range'; range: Range; shape?: readonly number[] }
  /** A host value for a uniform. */
  | { kind: 'value'; value: unknown }
  | { kind: 'texture'; texture: TextureMemory }
  | { kind: 'native'; resource: GPUTextureView | GPUSampler };

export type Extent = { threads: Triple } | { workgroups: Triple } | { indirect: Range };

export interface Abilities {
  features: GPUSupportedFeatures;
  limits: GPUSupportedLimits;
  /** The GPU is emulated on the CPU. */
  software: boolean;
}

/** Without WebGPU, reading `device`, or a memory's `buffer`, `texture` or `view`, throws. */
export interface Backend {
  readonly device: GPUDevice;
  readonly abilities: Abilities;
  compile(shader: Shader): Promise<void>;
  /** Zeroed, unless it has contents. With empty contents, it may hold anything. */
  allocate(size: number, contents?: Uint8Array): Memory;
  /** Work already queued may still use it. */
  release(memory: Memory): void;
  write(range: Range, bytes: Uint8Array): void;
  /** Fills `into` with the bytes as they are at the call, starting at any `offset`. */
  read(memory: Memory, offset: number, into: Uint8Array): Promise<void>;
  /** `contents` are row by row, without padding. */
  allocateTexture(shape: TextureShape, contents?: Uint8Array): TextureMemory;
  /** Fills `into` with the texels as they are at the call. */
  readTexture(texture: TextureMemory, into: Uint8Array): Promise<void>;
  clear(range: Range): void;
  copy(from: Range, to: Range): void;
  workgroupSize(kernel: LoadedKernel, constants: Constants | undefined): Triple;
  /** `args` go with `kernel.entry.bindings`. */
  dispatch(kernel: LoadedKernel, constants: Constants | undefined, args: Argument[], extent: Extent): void;
  /** Captures what `calls` would queue. Gives a function that queues it, and the memory that this needs. */
  record(calls: () => void): { replay(times: number): void; memories: Memory[] };
  flush(): void;
  finish(): Promise<void>;
}

export interface OwningBackend extends Backend {
  /** All that it has handed out, and that is not yet released. */
  readonly memories: Set<Memory>;
  /** Told how far a run says that it is. May refuse to go on. */
  progressed?(fraction: number): void;
}
