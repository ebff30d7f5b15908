/** What the GPU variants run on: a device, or the simulator. */
import type { PrintLog } from '../../gpu/guard/print-log';
import type { Demands } from '../../gpu/webgpu/limits';
import type { AdapterSummary } from '../../report/adapter';
import type { Studio } from '../../views/easel';
import type { Shader } from '../../wgsl/shader';
import type { Source, Variant } from '../source';
import type { Contestant, Decorator } from './contestant';

export interface Bench {
  readonly adapter: AdapterSummary;
  readonly studio: Studio;
  readonly demands: Demands;
  readonly isLost: boolean;
  /** Starts a run. Rejects with the first error in its shaders. */
  prepare(source: Source, shaders: Shader[], loopBudget: number): Promise<void>;
  /** For guarded runs. */
  contestant(variant: Variant, decorate?: Decorator): Contestant;
  /** Resolves only when all of the work is done, and no guard has tripped. Kernels print to `log`. */
  guarded<Result>(contestant: Contestant, work: () => Promise<Result>, log?: PrintLog): Promise<Result>;
  /** Gives back the memory that is kept for reuse. */
  trim(): void;
  close(): void;
}
