/** Writes the call of an operator, with the expressions for its arguments. */
import type { GpuArray } from '../../gpu/array';
import { BindingError } from '../../wgsl/errors';
import type { Call, Input } from '../call';
import type { KernelText } from './kernel-text';

/** An array of one element, such as a sum, stands for that element everywhere. */
export const isSingle = (array: GpuArray) => array.length === 1;

type Placed = Exclude<Input, { kind: 'leading' | 'value' }>;

function nowhere({ name }: Placed): never {
  throw new BindingError(`An operator that combines two values has no position, so it cannot use ${name}.`);
}

/** `placed` writes the arguments that depend on the position. */
export function invoke(
  k: KernelText,
  call: Call,
  leading: string[],
  placed: (input: Placed) => string = nowhere,
): string {
  const { parameters, result } = call.fragment;
  const args = call.inputs.map((input, index) => {
    const { isBool, layout } = parameters[index];
    const text =
      input.kind === 'leading'
        ? leading[input.index]
        : input.kind === 'value'
          ? k.uniform(k.unique(input.name), input.layout, input.value)
          : input.kind === 'element' && isSingle(input.array) && placed === nowhere
            ? k.load(input.name, input.array, '0u')
            : placed(input);
    if (isBool) return `bool(${text})`;
    return input.kind === 'position' && layout?.name !== 'u32' ? `${layout?.name}(${text})` : text;
  });
  const text = `${k.paste(call)}(${args.join(', ')})`;
  return result.isBool ? `u32(${text})` : text;
}
