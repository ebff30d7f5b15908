/** `const`, `let` and `var` inside a function. */
import { CompileError } from '../../wgsl/errors';
import type { ConstElem, ExpressionElem, LetElem, VarElem } from '../../wgsl/tree';
import type { Body } from './body';
import { initial, zero } from './constructors';
import { convert, mismatch } from './conversions';
import { constant, loaded, typeOf } from './expressions';
import { clear, store, stored } from './memory';
import { addressOf, describe, js, makeValue, type Operand, type Value } from './operands';
import { isHandle, needFixedSize } from './type-names';

export function constantValue(body: Body, { name, init }: ConstElem): Value {
  if (!init) throw new CompileError('A `const` needs a value.');
  const value = constant(body, init);
  return name.typeRef ? convert(value, typeOf(body, name.typeRef)) : value;
}

export function checkAssertion(body: Body, node: ExpressionElem): void {
  if (constant(body, node).atoms[0] !== true) throw new CompileError('This `const_assert` is false.');
}

/** Copies an operand out of the temporaries, and out of any `var` that might change. */
export function kept(body: Body, operand: Operand): Operand {
  if (operand.form === 'value') {
    if (operand.type.hasArray) return stored(body, operand);
    const names = operand.atoms.map((atom) => body.variable(js(atom)));
    return makeValue(operand.type, names);
  }
  if (!('offset' in operand) || !operand.dynamic) return operand;
  return { ...operand, offset: 0, dynamic: body.variable(addressOf(operand)) };
}

function variable(body: Body, node: VarElem, value: Operand | undefined, isAddressed: boolean): Operand {
  const space = node.template?.[0].name ?? 'function';
  if (space !== 'function') throw new CompileError(`A var<${space}> must be declared outside any function.`);
  const type = value ? value.type : node.name.typeRef && typeOf(body, node.name.typeRef);
  if (!type || value?.form === 'pointer') throw mismatch('a type or a value', value ? describe(value) : 'neither');
  needFixedSize(type);
  if (!type.hasArray && !isAddressed) {
    const { atoms } = kept(body, value ?? zero(type)) as Value;
    return { form: 'local', type, choices: [{ when: '', atoms }] };
  }
  const slot = body.unit.slot('reference', type);
  if (value) store(body, node, slot, value);
  else clear(body, slot);
  return slot;
}

export function declareLocal(body: Body, node: ConstElem | LetElem | VarElem, addressed: Set<string>): void {
  const { decl, typeRef } = node.name;
  const name = decl.ident.originalName;
  const value = () => {
    const type = typeRef && !isHandle(body, typeRef) ? typeOf(body, typeRef) : undefined;
    return node.init && initial(loaded(body, node.init), type);
  };
  if (node.kind === 'const') body.declare(name, constantValue(body, node));
  else if (node.kind === 'var') body.declare(name, variable(body, node, value(), addressed.has(name)));
  else if (node.init) body.declare(name, kept(body, value() as Operand));
  else throw new CompileError('A `let` needs a value.');
}
