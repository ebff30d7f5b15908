/** Runs a `'use gpu'` function as JavaScript that does the GPU's arithmetic. */
import { BindingError } from '../../wgsl/errors';
import type { Layout } from '../../wgsl/layout';
import { describeValue } from '../../wgsl/scalars';
import { compiled, onCpu, type Program, type Signature } from './compiler/program';
import { BOOL, ELEMENTS, fits, isBuffer, isFloat, isVector, refuse, scalarOf } from './compiler/types';
import { asArgument, flat, kindOf, loopSignature, type Marked, typeOf } from './signature';
import { hostVector } from './std';

type Call = (...args: unknown[]) => unknown;

/** Checks an argument, and gives it as the generated code holds it. */
function admit(type: Layout, value: unknown, name: string): unknown {
  if (type === BOOL) {
    if (typeof value === 'boolean') return value;
  } else if (type.kind === 'scalar') {
    if (typeof value === 'number' && (isFloat(type) || fits(value, type)))
      return isFloat(type) ? Math.fround(value) : value;
  } else if (type.kind === 'struct') {
    if (typeof value === 'object' && value)
      return Object.fromEntries(
        type.members.map((m) => [m.name, admit(m.layout, Reflect.get(value, m.name), `${name}.${m.name}`)]),
      );
  } else if (isBuffer(type)) {
    const { element } = type;
    const array = flat(value) as unknown[];
    const isWhole = !isVector(element) || array?.length % element.count === 0;
    if (
      element.kind === 'struct'
        ? Array.isArray(array)
        : ELEMENTS[kindOf(array)]?.name === scalarOf(element).name && isWhole
    )
      return array;
  } else if ((value as unknown[] | undefined)?.length === type.count) {
    return Array.from(value as unknown[], (part) => admit(type.element, part, name));
  }
  const advice = isBuffer(type) && type.element.kind !== 'struct' ? ' It needs a typed array of that type.' : '';
  throw new BindingError(`${name} is ${type.name}, but got ${describeValue(value)}.${advice}`);
}

function exported(type: Layout, value: unknown): unknown {
  if (isVector(type)) return hostVector(type.name, value as number[]);
  if (type.kind === 'array') return (value as unknown[]).map((part) => exported(type.element, part));
  if (type.kind !== 'struct') return value;
  return Object.fromEntries(
    type.members.map(({ name, layout }) => [name, exported(layout, Reflect.get(value as object, name))]),
  );
}

export function callOnCpu(marked: Marked, args: unknown[]): unknown {
  const signature: Signature = (parameters) => ({
    given: parameters.map((parameter, index) => {
      // As an operator it would take the type of the array, which a number does not tell.
      if (!parameter.annotation && typeof args[index] === 'number')
        refuse(`To call ${marked.site.name} on the CPU, give ${parameter.name} a type: f32, i32 or u32.`);
      return asArgument(typeOf(parameter, args[index]), index);
    }),
  });
  let key = 'call';
  for (const arg of args) if (typeof arg !== 'number') key += kindOf(arg);
  return compiled(marked, key, signature, (program: Program) => {
    const { given, parameters, entry } = program;
    const call = onCpu(program, entry.name) as Call;
    return (values: unknown[]) =>
      exported(entry.result, call(...given.map((type, k) => admit(type, values[k], parameters[k].name))));
  })(args);
}

export function loopOnCpu(marked: Marked, size: readonly number[], args: readonly unknown[]): void {
  const key = `cpu ${size.length} ${args.map(kindOf)}`;
  const { program, loop } = compiled(marked, key, loopSignature(marked, size.length, args), (program) => {
    const names = args.map((_, k) => `a${k}`);
    const index = size.length > 1 ? `[${['x', 'y', 'z'].slice(0, size.length)}]` : 'x';
    const code = `(width, height, depth, ${names}) => {
      for (let z = 0; z < depth; z++) for (let y = 0; y < height; y++) for (let x = 0; x < width; x++)
        ${program.entry.name}(${index}, ${names});
    }`;
    return { program, loop: onCpu(program, code) as Call };
  });
  const values = args.map((arg, k) => admit(program.given[k + 1], arg, program.parameters[k + 1].name));
  loop(size[0], size[1] ?? 1, size[2] ?? 1, ...values);
}
