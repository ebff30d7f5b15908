/** Refuses what a block cannot take, in its user's terms. */
import { GpuArray, product } from '../gpu/array';
import { usage } from '../gpu/errors';
import { BindingError } from '../wgsl/errors';
import { type Layout, openTail, sameLayout, widened } from '../wgsl/layout';
import { describeValue, isNumbers } from '../wgsl/scalars';

/** Gives the type that a kernel sees its elements as. `types` are those allowed. */
export function checkArray(block: string, name: string, value: unknown, types?: string[]): Layout {
  if (!(value instanceof GpuArray)) {
    const advice = isNumbers(value) ? ' Upload it with gpu.array.' : '';
    throw new BindingError(`gpu.${block} needs a GPU array for ${name}, but got ${describeValue(value)}.${advice}`);
  }
  value.checkAlive();
  const element = widened(value.element);
  if (openTail(element) || (types && !types.includes(element.name))) {
    const wanted = types?.join(' or ') ?? 'a type of fixed size';
    throw new BindingError(`gpu.${block} needs ${name} of ${wanted}, but got ${value.element.name}.`);
  }
  return element;
}

/** For an array that is to get a result. */
export function checkTarget(
  block: string,
  name: string,
  target: GpuArray,
  element: Layout,
  shape: readonly number[],
): void {
  checkArray(block, name, target);
  const fits =
    shape.length > 1 && target.shape.length > 1
      ? String(target.shape) === String(shape)
      : target.length === product(shape);
  if (fits && sameLayout(target.element, element)) return;
  throw new BindingError(
    `gpu.${block} gives [${shape}] of ${element.name}, but ${name} is [${target.shape}] of ${target.element.name}.`,
  );
}

/** A misspelt option would otherwise give a wrong result in silence. */
export function checkOptions(block: string, options: object, known: string): void {
  const names = known.split(' ');
  if (typeof options !== 'object' || !options || options instanceof GpuArray)
    throw usage(`gpu.${block} takes its options as an object, with any of: ${names.join(', ')}.`);
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) throw usage(`gpu.${block} has no option ${unknown}. Its options are: ${names.join(', ')}.`);
}

export function checkSameLength(block: string, arrays: Record<string, GpuArray>): void {
  const [[firstName, first], [secondName, second]] = Object.entries(arrays);
  if (first.length !== second.length)
    throw new BindingError(`gpu.${block} got ${first.length} ${firstName}, but ${second.length} ${secondName}.`);
}
