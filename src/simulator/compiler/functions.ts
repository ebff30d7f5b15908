/** A WGSL function as a JavaScript one, which is a generator only if it can wait; or written into its caller. */

import { paramName } from '../../wgsl/builtins';
import { CompileError } from '../../wgsl/errors';
import { functionName, walk } from '../../wgsl/parse';
import type { AbstractElem, FnElem } from '../../wgsl/tree';
import { Body } from './body';
import { zero } from './constructors';
import { kept } from './declarations';
import { typeOf } from './expressions';
import { js, type Local, makeValue, type Operand } from './operands';
import { statements } from './statements';
import type { Type } from './types';
import type { Instance, Unit } from './unit';
import { checkPointerParameter, reachesEnd } from './validity';

/** A call that V8 does not inline boxes every float that it passes. These bound what is inlined here instead. */
const SMALL_LINES = 150;
const SMALL_BYTES = 256;

function addressedNames(fn: FnElem): Set<string> {
  const names = new Set<string>();
  walk(fn.body, (node) => {
    if (node.kind !== 'unary-expression' || node.operator.value !== '&') return;
    let root: AbstractElem = node.expression;
    while ('base' in root || root.kind === 'parenthesized-expression')
      root = 'base' in root ? root.base : root.expression;
    if (root.kind === 'ref') names.add(root.ident.originalName);
  });
  return names;
}

function inline(body: Body, fn: FnElem, args: Operand[], returns?: Type): Operand | undefined {
  const atoms = returns ? zero(returns).atoms.map((atom) => body.temporary(js(atom))) : [];
  const result: Local | undefined = returns && { form: 'local', type: returns, choices: [{ when: '', atoms }] };
  const label = `call${body.lines.length}`;
  body.emit(`${label}: {`);
  body.apart(() => {
    for (const [i, arg] of args.entries()) body.declare(paramName(fn.params[i]), kept(body, arg));
    statements({ body, function: { returns, result, label }, addressed: addressedNames(fn) }, fn.body.body);
  });
  body.emit('}');
  return returns && makeValue(returns, atoms);
}

/** Of `args`, only the types and the variables that they lead to matter. */
export function compileFunction(unit: Unit, fn: FnElem, args: Operand[]): Instance {
  const body = new Body(unit);
  const bytesBefore = unit.bytes.private;
  const returns = fn.returnType && typeOf(body, fn.returnType);
  const result = returns && returns.kind !== 'scalar' ? unit.slot('reference', returns) : undefined;
  const parameters: string[] = [];
  const parameter = () => `a${parameters.push(`a${parameters.length}`) - 1}`;
  for (const [i, arg] of args.entries()) checkPointerParameter(body, fn.params[i].name.typeRef, arg);
  for (const [i, arg] of args.entries()) {
    const name = paramName(fn.params[i]);
    if (arg.form === 'value') body.declare(name, makeValue(arg.type, arg.atoms.map(parameter)));
    else body.declare(name, 'offset' in arg ? { ...arg, offset: 0, dynamic: parameter() } : arg);
  }
  statements({ body, function: { returns, result }, addressed: addressedNames(fn) }, fn.body.body);
  if (returns && reachesEnd(fn.body)) {
    const end = { start: fn.end - 1, end: fn.end };
    throw new CompileError(`${functionName(fn)} can end without returning its ${returns.name}.`, unit.placeOf(end));
  }

  const id = `f${unit.functions.length}`;
  const framed = (text: string) =>
    `const F = m.enter(L, ${JSON.stringify(functionName(fn))});\ntry {\n${text}\n} finally { m.leave(L); }`;
  unit.functions.push(`function${body.seen.waits ? '*' : ''} ${id}(${['L', 'D', ...parameters].join(', ')}) {
const P = L * OWN_BYTES;
${unit.options.step ? framed(body.text()) : body.text()}
}`);
  const isSmall =
    !body.seen.loops && body.lines.length <= SMALL_LINES && unit.bytes.private - bytesBefore <= SMALL_BYTES;
  const mayInline = isSmall && !returns?.hasArray && !unit.options.step && !unit.options.observe;
  return {
    id,
    seen: body.seen,
    depth: body.depth,
    returns,
    result,
    inline: mayInline ? (caller, given) => inline(caller, fn, given, returns) : undefined,
  };
}
