/** What `experiment({...})` takes. */
import type { DataFile } from '../data';
import type { GpuArray } from '../gpu/array';
import type { Components, NumberArray } from '../gpu/element-type';
import type { ParamSpec } from '../report/params';
import type { Work } from '../report/report';
import type { Pictures } from '../views';
import type { CheckResult, CompareOptions } from './compare';
import type { Gpu } from './gpu';
import type { Random } from './random';
import type { Threads } from './threads/threads';

type Awaitable<Value> = Value | Promise<Value>;

/** The values of a `params` object. */
export type ParamsOf<Specs> = { [Name in keyof Specs]: Specs[Name] extends ParamSpec<infer Value> ? Value : never };

/** An output in which arrays may still be on the GPU. */
export type OnGpu<Output> = Output extends ArrayBufferView
  ? GpuArray<AnyBuffer<Output>> | AnyBuffer<Output>
  : Output extends readonly unknown[]
    ? GpuArray<Output[number] extends number ? NumberArray : Unknown[]> | ListOnGpu<Output>
    : Output extends object
      ? { [Field in keyof Output]: OnGpu<Output[Field]> }
      : Output;

/** A list of numbers, such as a struct's vector, may be read back as a typed array. */
type ListOnGpu<List> = List extends readonly number[] ? Components : { [Index in keyof List]: OnGpu<List[Index]> };

/** A GPU has no f64, so its floats stand in for the reference's. */
type AnyBuffer<Data> = Data extends Float64Array
  ? Float64Array | Float32Array
  : Data extends Float32Array
    ? Float32Array
    : Data extends Uint32Array
      ? Uint32Array
      : Data extends Int32Array
        ? Int32Array
        : Data extends Uint8Array
          ? Uint8Array
          : Data;

/** The last argument of every variant. */
export interface Context<Params = Record<string, never>> {
  params: Params;
  /** Moves the progress bar. `fraction` is from 0 to 1. */
  progress(fraction: number, message?: string): void;
  /** Ends this variant without failing the run. */
  skip(reason: string): never;
}

/** The last argument of a CPU variant. */
export interface CpuContext<Params = Record<string, never>> extends Context<Params> {
  threads: Threads;
}

export interface InputContext<Params = Record<string, never>, Slot extends string = never> {
  /** Those whose role is `input`. */
  params: Params;
  random: Random;
  /** The attached files. A list is empty when there are none. */
  data: Record<Slot, DataFile[]>;
  /** Tells the user how a file was read, or what was left out. */
  note(text: string): void;
  /** Fits a `live` or `tuning` control to the data. A value that the user chose wins. */
  suggest(name: keyof Params & string, spec: Partial<Pick<ParamSpec, 'default' | 'min' | 'max' | 'step'>>): void;
  progress(fraction: number, message?: string): void;
}

export interface CheckContext<Input, Output, Params = Record<string, never>> {
  expected: Output;
  input: Input;
  params: Params;
  variant: { name: string; device: 'cpu' | 'gpu' };
  /** Runs either side again, on another input. */
  rerun: Record<'variant' | 'reference', (input: Input, params?: Partial<Params>) => Promise<Output>>;
  progress(fraction: number, message?: string): void;
}

// biome-ignore lint/suspicious/noExplicitAny: each staged variant has a state of its own, which one record cannot infer
type State = any;

export type CpuVariant<Input, Output, Params> =
  | ((input: Input, context: CpuContext<Params>) => Awaitable<Output>)
  | {
      setup(input: Input, context: CpuContext<Params>): State;
      run(state: State, context: CpuContext<Params>): Awaitable<Output>;
    };

export type GpuVariant<Input, Output, Params> =
  | ((input: Input, gpu: Gpu, context: Context<Params>) => Awaitable<Output>)
  | {
      setup(input: Input, gpu: Gpu, context: Context<Params>): State;
      run(state: State, gpu: Gpu, context: Context<Params>): Awaitable<Output>;
    };

type OneOrNamed<Variant> = Variant | (Record<string, Variant> & { setup?: never; run?: never });

// biome-ignore lint/suspicious/noExplicitAny: without a `cpu` variant, nothing says what the output is
type Unknown = any;

export interface Experiment<Specs = Unknown, Input = Unknown, Output = Unknown, Slot extends string = string> {
  params?: Specs;
  /** `small` is chosen on weak and software adapters, and on the simulator unless there is a `simulator`. */
  presets?: Record<string, Partial<ParamsOf<NoInfer<Specs>>>>;
  /** The files that it accepts. */
  data?: Record<Slot, { help: string }>;
  input?(context: InputContext<ParamsOf<Specs>, Slot>): Awaitable<Input>;
  /** The first is the reference. */
  cpu?: OneOrNamed<CpuVariant<NoInfer<Input>, Output, ParamsOf<Specs>>>;
  /** The last is drawn. */
  gpu?: OneOrNamed<GpuVariant<NoInfer<Input>, OnGpu<NoInfer<Output>>, ParamsOf<Specs>>>;
  /** An untimed reference, used unless it gives `undefined`. */
  expected?(
    input: NoInfer<Input>,
    context: { data: Record<Slot, DataFile[]>; params: ParamsOf<Specs> },
  ): Awaitable<NoInfer<Output> | undefined>;
  check?:
    | CompareOptions
    | ((
        actual: NoInfer<Output>,
        context: CheckContext<NoInfer<Input>, NoInfer<Output>, ParamsOf<Specs>>,
      ) => Awaitable<CheckResult | boolean>);
  /** What must hold of every output, with or without a reference. */
  validate?(output: NoInfer<Output>, context: OutputContext<Input, Specs>): Awaitable<CheckResult | boolean>;
  /** The few values worth reading. */
  summary?(output: NoInfer<Output>, context: OutputContext<Input, Specs>): Record<string, unknown>;
  view?(output: OnGpu<NoInfer<Output>>, context: OutputContext<Input, Specs> & { gpu: Gpu }): Awaitable<Pictures>;
  /** Downloads, by file name. */
  files?: Record<
    string,
    (
      output: NoInfer<Output>,
      context: OutputContext<Input, Specs> & { data: Record<Slot, DataFile[]> },
    ) => Awaitable<string | Uint8Array>
  >;
  /** Bytes and operations of a run, and of one call of each kernel. */
  work?(input: NoInfer<Input>, context: { params: ParamsOf<Specs> }): Work & { kernels?: Record<string, Work> };
  /** Loop iterations allowed to one invocation in the guarded pass. */
  loopBudget?: number;
  /** Every run also looks for races, on the simulator, and fails if it finds one. */
  checkRaces?: boolean;
  /** Every run also models segments, bank conflicts and active lanes, for its report. */
  modelAccess?: boolean;
}

interface OutputContext<Input, Specs> {
  input: NoInfer<Input>;
  params: ParamsOf<Specs>;
}

/** Make this the default export of `main.ts`. */
export function experiment<
  Specs extends Record<string, ParamSpec> = Record<string, never>,
  Input = Unknown,
  Output = Unknown,
  Slot extends string = never,
>(definition: Experiment<Specs, Input, Output, Slot>): Experiment<Specs, Input, Output, Slot> {
  return definition;
}
