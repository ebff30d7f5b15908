/** Calls of the shader's own functions. Values go as scalars, and what lies in memory goes as its address. */
import { CompileError } from '../../wgsl/errors';
import { functionName } from '../../wgsl/parse';
import type { FnElem } from '../../wgsl/tree';
import type { Body } from './body';
import { mismatch } from './conversions';
import { coerce, load, stored } from './memory';
import { addressOf, describe, js, makeValue, type Operand } from './operands';
import type { Span } from './unit';

export function callFunction(body: Body, span: Span, fn: FnElem, given: Operand[]): Operand | undefined {
  const { unit, seen } = body;
  const types = unit.parameterTypes(fn);
  if (types.length !== given.length)
    throw new CompileError(`${functionName(fn)} takes ${types.length} arguments, but got ${given.length}.`);
  const args = given.map((arg, i): Operand => {
    const type = types[i];
    if (type) return type.hasArray ? stored(body, coerce(arg, type)) : coerce(arg, type);
    if (arg.form === 'pointer' || arg.form === 'texture') return arg;
    throw mismatch('a pointer or a texture', describe(arg));
  });
  const callee = unit.instantiate(fn, args);
  seen.waits += Number(callee.waits);
  seen.barriers += Number(callee.barriers);
  seen.collectives += Number(callee.collective);
  const trail = callee.depth ? `${body.mark(unit.site(span, { kind: 'call' }), callee.depth)} + 1` : '0';
  const passed = args.flatMap((arg) =>
    arg.form === 'value' ? arg.atoms.map(js) : 'offset' in arg ? addressOf(arg) : [],
  );
  const text = `${callee.waits ? 'yield* ' : ''}${callee.id}(${['L', trail, ...passed].join(', ')})`;
  if (callee.returns && !callee.result) return makeValue(callee.returns, [body.temporary(text)]);
  body.emit(`${text};`);
  return callee.result && load(body, span, callee.result);
}
