import type { DispatchInfo } from '../../report/dispatches';
import type { SourceLocation } from '../../report/report';
import { type Constants, isWritable } from '../../wgsl/reflect';
import type { Triple } from '../../wgsl/workgroup';
import { type Argument, type Backend, type Extent, MOST_WORKGROUPS } from '../backend';
import type { LoadedKernel } from '../kernel';
import { type Snapshot, takeSnapshot, textureBytes } from './snapshot';

/** Where a dispatch came from. For a recorded one, that is the call inside `gpu.record`. */
export interface Origin {
  /** Costly, so worked out only when asked for. */
  locate(): SourceLocation;
  /** The open spans, outermost first. */
  span: string[];
}

export interface Call {
  kernel: LoadedKernel;
  constants: Constants;
  workgroupSize: Triple;
  extent: Extent;
  origin: Origin;
}

/** One dispatch, as a tap sees it. Its methods read the GPU as it is at the call, so call them inside the observer. */
export class TappedDispatch {
  readonly kernel: LoadedKernel;
  readonly constants: Constants;
  readonly workgroupSize: Triple;

  constructor(
    readonly backend: Backend,
    private readonly issued: Call,
    /** They go with `kernel.entry.bindings`. */
    readonly args: Argument[],
    /** Among all of the run's dispatches, set-up included, from 0. */
    readonly index: number,
    /** Among those of its kernel, from 0. */
    readonly call: number,
  ) {
    this.kernel = issued.kernel;
    this.constants = issued.constants;
    this.workgroupSize = issued.workgroupSize;
  }

  get extent(): Extent {
    return this.issued.extent;
  }

  /** What a whole snapshot would copy, at most. */
  get boundBytes(): number {
    return this.args.reduce((sum, arg) => sum + bytesOfArgument(arg), 0);
  }

  async workgroups(): Promise<Triple> {
    const { extent } = this.issued;
    if (!('indirect' in extent)) return workgroupsOf(extent, this.workgroupSize);
    const counts = new Uint8Array(12);
    await this.backend.read(extent.indirect.memory, extent.indirect.offset, counts);
    return indirectWorkgroups(counts);
  }

  async describe(): Promise<DispatchInfo> {
    const { index, call, kernel, constants, workgroupSize } = this;
    const { extent, origin } = this.issued;
    return {
      index,
      call,
      kernel: kernel.name,
      file: kernel.shader.file,
      constants,
      workgroupSize,
      indirect: 'indirect' in extent,
      span: origin.span,
      issuedAt: origin.locate(),
      bindings: kernel.entry.bindings.map(({ name, resource }, i) => ({
        name,
        type:
          resource.kind === 'buffer' ? resource.layout.name : resource.kind === 'texture' ? resource.name : 'sampler',
        space: resource.kind === 'buffer' ? resource.space : resource.kind,
        writable: isWritable(resource),
        bytes: bytesOfArgument(this.args[i]) || (resource.kind === 'buffer' ? resource.layout.size : 0),
      })),
      workgroups: await this.workgroups(),
    };
  }

  snapshot(names?: string[]): Promise<Snapshot> {
    return takeSnapshot(this.backend, this.kernel, this.args, names);
  }
}

export const workgroupsOf = (extent: Exclude<Extent, { indirect: unknown }>, size: Triple): Triple =>
  'workgroups' in extent ? extent.workgroups : (extent.threads.map((n, i) => Math.ceil(n / size[i])) as Triple);

/** WebGPU skips an indirect dispatch that is too large. */
export function indirectWorkgroups(bytes: Uint8Array): Triple {
  const counts = [...new Uint32Array(bytes.buffer, bytes.byteOffset, 3)] as Triple;
  return counts.some((count) => count > MOST_WORKGROUPS) ? [0, 0, 0] : counts;
}

const bytesOfArgument = (arg: Argument) =>
  arg.kind === 'range' ? arg.range.size : arg.kind === 'texture' ? textureBytes(arg.texture.shape) : 0;
