/** Makes a kernel, or a block's operator, of a `'use gpu'` function. */
import { GpuArray } from '../../gpu/array';
import type { Compute } from '../../gpu/compute';
import { kernelsOf } from '../../gpu/kernel';
import { BindingError } from '../../wgsl/errors';
import { arrayLayout, type Layout, widened } from '../../wgsl/layout';
import type { Offer, Resolved } from '../operator';
import { POSITIONS } from '../resolve';
import { compiled, type Signature } from './compiler/program';
import { BITS, BOOL, F32, I32, isBuffer, refuse, supported, VOID } from './compiler/types';
import { MIXED } from './compiler/value';
import { shaderOf } from './compiler/wgsl';
import { kindOf, loopSignature, type Marked, typeOf } from './signature';

const WORKGROUP_SIZES = ['256', '16, 16', '8, 8, 4'];
/** Where the loop's size is bound. */
const SIZE = 'loop_size';

const identifier = (name: string) => name.replace(/\W/g, '').replace(/^[\d_]+/, '');

export function loopOnGpu(marked: Marked, gpu: Compute, size: readonly number[], args: readonly unknown[]): void {
  const rank = size.length;
  const key = `gpu ${rank} ${args.map(kindOf)}`;
  const { kernel, program } = compiled(marked, key, loopSignature(marked, rank, args), (program) => {
    const passed = program.given.flatMap((type, k) => {
      if (k === 0) return `TYPE_0(loop_id.${'xyz'.slice(0, rank)})`;
      return isBuffer(type) ? [] : `ARGUMENT_${k}${type === BOOL ? ' != 0u' : ''}`;
    });
    const name = `for_${identifier(marked.site.name)}`;
    const template = `

@group(1) @binding(0) var<uniform> ${SIZE}: vec3u;

@compute @workgroup_size(${WORKGROUP_SIZES[rank - 1]})
fn ${name}(@builtin(global_invocation_id) loop_id: vec3u) {
  if (all(loop_id < ${SIZE})) { ENTRY(${passed.join(', ')}); }
}
`;
    return { program, kernel: kernelsOf(shaderOf(marked.site, program, template, true))[name] };
  });
  for (const k of program.unit.written) {
    if (args[k - 1] instanceof GpuArray) continue;
    throw new BindingError(
      `${marked.site.name} stores to ${program.parameters[k].name}, so that must be a GPU array. Pass gpu.array(...).`,
    );
  }
  const values: Record<string, unknown> = { [SIZE]: [size[0], size[1] ?? 1, size[2] ?? 1] };
  for (const { name, group, binding } of kernel.entry.bindings) {
    if (group === 0) values[name] = program.given[binding] === BOOL ? Number(args[binding - 1]) : args[binding - 1];
  }
  gpu.run(kernel, values, { threads: size });
}

const windowOf = (element: Layout, rank: number): Layout =>
  rank ? arrayLayout(windowOf(element, rank - 1), 3) : element;

export function asOperator(marked: Marked, { leading, named, rank, result }: Offer): Resolved {
  const { site } = marked;
  const signature: Signature = (parameters) => {
    const wanted = parameters.map(({ declared, annotation }) =>
      annotation === 'number' ? F32 : declared?.kind === 'array' ? undefined : declared,
    );
    const given = parameters.map((parameter, index) => {
      const offered = Object.hasOwn(named, parameter.name) ? named[parameter.name] : undefined;
      const layout = leading[index]?.layout ?? offered?.layout;
      if (layout) return windowOf(supported(widened(layout)), parameter.annotation?.endsWith('[]') ? (rank ?? 0) : 0);
      if (offered) return typeOf(parameter, offered.value);
      if (POSITIONS.includes(parameter.name)) return parameter.declared ?? I32;
      return refuse(`${site.name} takes ${parameter.name}, but no value was passed under that name.`);
    });
    if (given.some((type) => type.kind === 'array' && !type.count))
      refuse('An operator takes elements. For whole arrays, use gpu.for.');
    return { given, wanted, result: leading.length === 2 ? result : undefined };
  };
  const offered = Object.entries(named).map(([name, { value }]) => `${name}:${kindOf(value)}`);
  const key = `operator ${rank} ${JSON.stringify(leading)} ${offered}`;
  return compiled(marked, key, signature, (program) => {
    if (program.entry.result === VOID) refuse(`${site.name} is used as an operator, so it must return a value.`);
    if (program.entry.result === BITS) refuse(MIXED);
    const name = `${identifier(site.name) || 'an'}_operator`;
    const names = program.given.map((_, k) => `argument_${k}`);
    const template = `\n\nfn ${name}(${names.map((own, k) => `${own}: TYPE_${k}`).join(', ')}) -> RESULT { return ENTRY(${names.join(', ')}); }\n`;
    const aliases = Object.fromEntries(names.map((own, k) => [own, { name: program.parameters[k].name }]));
    return { shader: shaderOf(site, program, template, false), name, label: identifier(site.name), aliases };
  });
}
