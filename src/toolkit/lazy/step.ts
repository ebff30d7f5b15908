/** An element-wise step: an operator, and the shape that it runs over. */
import { checkedShape, GpuArray, product } from '../../gpu/array';
import { LimitError } from '../../gpu/errors';
import { BindingError } from '../../wgsl/errors';
import type { Layout } from '../../wgsl/layout';
import type { Call } from '../call';
import { isSingle } from '../kernels/invoke';
import type { Boundary } from '../options';

export interface Step {
  call: Call;
  shape: readonly number[];
  /** The operator's result is converted to this. */
  element: Layout;
  /** Only a stencil has one. */
  boundary?: Boundary;
  /** A kernel or a later step has taken it in. */
  isUsed?: boolean;
}

/** Of the lazy arrays that have no memory. */
export const steps = new WeakMap<GpuArray, Step>();

export const stepOf = (array: GpuArray) => steps.get(array);

/** Positions are 32-bit, with room for a last workgroup that is not full. */
const MOST_ELEMENTS = 2 ** 32 - 2 ** 16;

/** The results of whole reductions. Unlike an input that happens to have one element, they give a step no shape. */
export const totals = new WeakSet<GpuArray>();

/** Of `args`, one that is not indexed comes first. */
function fallbackShape(call: Call, args: object): readonly number[] | undefined {
  const indexed = [...call.globals.values()].map(({ value }) => value);
  const rank = (array: GpuArray) => (totals.has(array) ? 3 : indexed.includes(array) ? 2 : isSingle(array) ? 1 : 0);
  const arrays = Object.values(args).filter((value) => value instanceof GpuArray);
  return arrays.sort((a, b) => rank(a) - rank(b))[0]?.shape;
}

/** The arrays that are taken element by element must agree. */
export function shapeOf(call: Call, args: object, given?: number | readonly number[]): readonly number[] {
  const inputs = call.inputs.filter((input) => 'array' in input);
  const sized = inputs.filter(({ kind, array }) => kind !== 'element' || !isSingle(array));
  const shapes = sized.map(({ array }) => array.shape).sort((a, b) => b.length - a.length);
  const shape = given === undefined ? (shapes[0] ?? fallbackShape(call, args)) : checkedShape(given);
  if (!shape) throw new BindingError('Without a GPU array among its arguments, this needs { shape }.');
  if (product(shape) > MOST_ELEMENTS)
    throw new LimitError(`The shape [${shape}] has more elements than a u32 can count.`);
  for (const { name, array } of sized) {
    const isFlat = array.shape.length === 1 || shape.length === 1;
    if (isFlat ? array.length === product(shape) : String(array.shape) === String(shape)) continue;
    throw new BindingError(`${name} has the shape [${array.shape}], but the result has [${shape}].`);
  }
  return shape;
}
