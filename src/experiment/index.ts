/** The public `kernelpad` module. */
export * from '../data';
export { GpuArray } from '../gpu/array';
export type { Components, ElementType, Flat, NumberArray, Packed, StructType } from '../gpu/element-type';
export { LimitError } from '../gpu/errors';
export type { Kernel } from '../gpu/kernel';
export type { Recording } from '../gpu/recording';
export type { GpuTexture } from '../gpu/texture';
export type { Operator, WgslFunction } from '../toolkit/operator';
export type { Boundary, Filtered } from '../toolkit/options';
export { philox, type RandomStream, randomStream } from '../toolkit/random/philox';
export * from '../toolkit/typescript';
export * from '../views';
export { type CheckResult, type CompareOptions, compare, type Tolerance } from './compare';
export {
  type CheckContext,
  type Context,
  type CpuContext,
  type Experiment,
  experiment,
  type InputContext,
  type OnGpu,
  type ParamsOf,
} from './definition';
export type { Gpu } from './gpu';
export { param } from './param';
export { createRandom, type Random } from './random';
export type { Share, SplitPolicy } from './split/schedule';
export type { Split, SplitOptions } from './split/split';
export type { LoopBody, LoopOptions, Threads } from './threads/threads';
