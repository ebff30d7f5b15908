/** What a guarded entry point does first: it notes its id and, after another's fault, does not start. */
import { type FnElem, type Type, typeOfDecl } from 'wesl/core';
import { builtinInputs, paramName } from '../builtins';
import type { Edits } from '../edits';
import { isCollective, type Module, type Reach, reach } from '../parse';
import { CORRECTIONS, isSliced } from '../slice';

/** Adds a function with this return type and body, and gives its call. */
export type Helper = (type: string, body: string) => string;

export function entryPrologue(module: Module, entry: FnElem, edits: Edits, helper: Helper): string {
  const id = builtinInputs(module, entry).find((input) => input.builtin === 'global_invocation_id');
  if (!id) edits.insert(module.bare.indexOf('(', entry.name.end) + 1, '@builtin(global_invocation_id) kp_id: vec3u, ');
  const used = reach(module, entry.body);
  const raw = id ? paramName(id.param) + id.path : 'kp_id';
  const identify = ` kp_invocation = ${isSliced(used) ? CORRECTIONS.global_invocation_id(raw) : raw};`;
  if (!used.loops) return identify;
  const aborted = isCollective(used) ? helper('bool', uniformlyAborted(module, used)) : 'kp_aborted()';
  return `${identify} if (${aborted}) { return; }`;
}

/**
 * The flag becomes uniform by passing through workgroup memory. The kernel may have taken all of that, so the guard
 * borrows a word of it, and puts the zero back.
 */
function uniformlyAborted(module: Module, used: Reach): string {
  const [slot, type] = borrowedSlot(module, used);
  const store = (value: string) => {
    if (type.kind === 'atomic') return `atomicStore(&${slot}, ${type.elem.scalar}(${value}));`;
    if (type.kind === 'vector') return `${slot} = vec${type.size}(${type.elem.scalar}(${value}));`;
    return `${slot} = ${type.kind === 'scalar' ? type.scalar : 'u32'}(${value});`;
  };
  const load = `bool(workgroupUniformLoad(&${slot})${type.kind === 'vector' ? '.x' : ''})`;
  return `${store('kp_aborted()')} let kp_stop = ${load}; ${store('0')} workgroupBarrier(); return kp_stop;`;
}

function borrowedSlot(module: Module, { declarations }: Reach): [string, Type] {
  const firstLeaf = (path: string, type: Type): [string, Type] => {
    if (type.kind === 'array') return firstLeaf(`${path}[0]`, type.elem);
    if (type.kind === 'struct') return firstLeaf(`${path}.${type.members[0].name}`, type.members[0].type);
    if (type.kind === 'matrix') return [`${path}[0]`, { kind: 'vector', size: type.rows, elem: type.elem }];
    return [path, type];
  };
  const slots = [...declarations].flatMap((variable) => {
    if (variable.kind !== 'gvar' || variable.template?.[0]?.name !== 'workgroup') return [];
    const { ident } = variable.name.decl;
    return [firstLeaf(ident.originalName, typeOfDecl(ident, module))];
  });
  return slots.find(([, type]) => type.kind !== 'atomic') ?? slots[0] ?? ['kp_flag', { kind: 'scalar', scalar: 'u32' }];
}
