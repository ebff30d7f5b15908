/** Calls of the shader's own functions. Values go as scalars, and what lies in memory goes as its address. */
import { CompileError } from '../../wgsl/errors';
import { functionName } from '../../wgsl/parse';
import type { FnElem } from '../../wgsl/tree';
import type { Body } from './body';
import { mismatch } from './conversions';
import { coerce, load, stored } from './memory';
import { addressOf, describe, js, makeValue, type Operand } from './operands';
import type { Span } from './unit';

/** V8 does not optimize a function that is much longer. */
const LONG_LINES = 1500;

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
  if (callee.inline && body.lines.length < LONG_LINES) return callee.inline(body, args);
  for (const what of ['waits', 'barriers', 'collectives', 'loops'] as const) seen[what] += Math.sign(callee.seen[what]);
  const trail = callee.depth ? `${body.mark(unit.site(span, { kind: 'call' }), callee.depth)} + 1` : '0';
  const passed = args.flatMap((arg) =>
    arg.form === 'value' ? arg.atoms.map(js) : 'offset' in arg ? addressOf(arg) : [],
  );
  const text = `${callee.seen.waits ? 'yield* ' : ''}${callee.id}(${['L', trail, ...passed].join(', ')})`;
  if (callee.returns && !callee.result) return makeValue(callee.returns, [body.temporary(text)]);
  body.emit(`${text};`);
  return callee.result && load(body, span, callee.result);
}
