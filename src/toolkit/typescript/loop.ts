/** Parallel loops whose body is a function marked `'use gpu'`. */
import type { GpuArray } from '../../gpu/array';
import type { Compute } from '../../gpu/compute';
import type { Components, Flat, NumberArray } from '../../gpu/element-type';
import { usage } from '../../gpu/errors';
import { gpuFunctionOf } from './handle';
import type { AnyVector, vec2i, vec3i } from './std';

export type LoopSize = number | readonly [number, number] | readonly [number, number, number];

export type LoopIndex<Size> = Size extends number ? number : Size extends { length: 2 } ? vec2i : vec3i;

type OnHost<Parameter> = Parameter extends AnyVector
  ? Parameter | Components
  : Parameter extends readonly (number | AnyVector)[]
    ? Flat<NumberArray>
    : Parameter extends NumberArray
      ? Flat<Parameter>
      : Parameter;

type OnDevice<Parameter> = Parameter extends AnyVector
  ? OnHost<Parameter>
  : Parameter extends NumberArray
    ? OnHost<Parameter> | GpuArray<Parameter>
    : Parameter extends readonly unknown[]
      ? OnHost<Parameter> | GpuArray
      : Parameter;

export type CpuArguments<Parameters> = { [Index in keyof Parameters]: OnHost<Parameters[Index]> };
export type GpuArguments<Parameters> = { [Index in keyof Parameters]: OnDevice<Parameters[Index]> };

/** @internal */
export function runLoop(gpu: Compute | undefined, size: LoopSize, body: unknown, args: readonly unknown[]): void {
  const refuse = (need: string) => usage(`${gpu ? 'gpu.for' : 'cpuFor'} needs ${need}.`);
  const axes = [size].flat();
  if (!axes.length || axes.length > 3 || !axes.every((n) => Number.isInteger(n) && n >= 0 && n < 2 ** 31))
    throw refuse(`one to three whole numbers from 0 to 2³¹ − 1 as its size, but got ${axes.join(', ')}`);
  const marked = gpuFunctionOf(body);
  if (!marked) throw refuse("a function whose body starts with 'use gpu';");
  marked.loop(gpu, axes, args);
}

/** Calls `body(index, ...args)` for each index in order, with the GPU's arithmetic. The reference for `gpu.for`. */
export function cpuFor<const Size extends LoopSize, Parameters extends unknown[]>(
  size: Size,
  body: (index: LoopIndex<Size>, ...args: Parameters) => void,
  ...args: NoInfer<CpuArguments<Parameters>>
): void {
  runLoop(undefined, size, body, args);
}
