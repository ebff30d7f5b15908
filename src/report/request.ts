/** What a run is asked for, and what it tells while it goes. */
import type { Invocation } from './invocation';
import type { ParamSpec, ParamValues } from './params';
import type { Report, SourceLocation } from './report';

export interface AttachedFile {
  /** A name from the experiment's `data`, a field of its input, or `expected`. Without one: the first of `data`. */
  slot?: string;
  name: string;
  bytes: Uint8Array;
}

/** An attached file inside the sandbox. */
export type AttachedBlob = Omit<AttachedFile, 'bytes'> & { blob: Blob };

export const DEFAULT_LOOP_BUDGET = 2 ** 22;
export const DEFAULT_SUBGROUP_SIZE = 32;
export const SUBGROUP_SIZES = [4, 8, 16, 32, 64, 128];

/** For seeing how an experiment does on a lesser device. */
export interface DeviceOptions {
  /** Only what every WebGPU device has, and timestamps. */
  defaultLimits?: boolean;
  /** Features to do without, such as `subgroups` or `timestamp-query`. */
  without?: string[];
  /** Runs on the simulator, as happens anyway without WebGPU. */
  simulator?: boolean;
  /** Of the simulator, in a race check too. One of `SUBGROUP_SIZES`. */
  subgroupSize?: number;
}

export interface RunRequest extends DeviceOptions {
  files: Record<string, string>;
  /** What the judge loads in place of `files`, which then reach the GPU worker alone. */
  judgeFiles?: Record<string, string>;
  /** Only what the user chose. Text is converted to the parameter's type. */
  params?: ParamValues;
  /** Without one: `simulator` or `small` on the simulator, `small` on a weak adapter, else none, as with `''`. */
  preset?: string;
  seed?: number;
  /** Without them: all. The reference runs in any case, unless skipped. */
  variants?: string[];
  /** Without it: as many as fit in about a second. With 0, the run ends at its verdict. */
  repeats?: number;
  /** For one run among many: fewer repeats, and no profile. */
  quick?: boolean;
  /** A variant whose repeat takes longer is not run once more for its profile. */
  longestProfiledMs?: number;
  /** Loop iterations allowed to one invocation in the guarded pass. */
  loopBudget?: number;
  /** Lowers that budget, whoever set it, for the guarded pass alone. */
  loopCap?: number;
  skipReference?: boolean;
  /** The one invocation whose `printf` calls count. */
  printInvocation?: Invocation;
  /** Looks for races in each GPU variant. Without it: as the experiment says. */
  checkRaces?: boolean;
  /** Simulated steps for each variant's race check. */
  raceBudget?: number;
  /** Models the access patterns of each GPU variant. Without it: as the experiment says. */
  modelAccess?: boolean;
  /** Simulated steps for each variant's access model. */
  accessBudget?: number;
  /** Counts each GPU variant's transfers and dispatches, without timing it. */
  countTraffic?: boolean;
  /** Whether pictures and frames are drawn. */
  draw?: boolean;
}

/** What the controls are made from. */
export interface Description {
  /** Defaults and ranges include the preset and what `input` suggested. */
  params: Record<string, ParamSpec>;
  presets: string[];
  /** The preset in force. */
  preset?: string;
  data: Record<string, { help: string }>;
  /** The array fields of the input, which a `.npy` file can replace. Known once `input` has run. */
  inputFields: string[];
  variants: { name: string; device: 'cpu' | 'gpu' }[];
}

export interface Progress extends SourceLocation {
  stage: 'loading' | 'input' | 'guarded' | 'reference' | 'checking' | 'races' | 'access' | 'timing';
  variant?: string;
  /** From 0 to 1, where the experiment reports it. */
  fraction?: number;
  message?: string;
}

export interface LogLine extends SourceLocation {
  level: 'log' | 'warn' | 'error';
  text: string;
  /** Who printed it, if a kernel did. */
  invocation?: Invocation;
  variant?: string;
}

export type RunEvent =
  | { type: 'description'; description: Description }
  | { type: 'progress'; progress: Progress }
  | { type: 'log'; line: LogLine }
  /** A kernel that the run wrote, as the toolkit does. */
  | { type: 'generated'; file: string; text: string }
  /** The verdict, before the timed repeats; and again with the times, before a long profiling repeat. */
  | { type: 'verdict'; report: Report };
