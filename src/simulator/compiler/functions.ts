/** A WGSL function as a JavaScript one, which is a generator only if it can wait. */
import { functionName, walk } from '../../wgsl/parse';
import type { AbstractElem, FnElem } from '../../wgsl/tree';
import { Body } from './body';
import { typeOf } from './expressions';
import { makeValue, type Operand } from './operands';
import { statements } from './statements';
import type { Instance, Unit } from './unit';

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

/** Of `args`, only the types and the variables that they lead to matter. */
export function compileFunction(unit: Unit, fn: FnElem, args: Operand[]): Instance {
  const body = new Body(unit);
  const returns = fn.returnType && typeOf(body, fn.returnType);
  const result = returns && returns.kind !== 'scalar' ? unit.slot('reference', returns) : undefined;
  const parameters: string[] = [];
  const parameter = () => `a${parameters.push(`a${parameters.length}`) - 1}`;
  for (const [i, arg] of args.entries()) {
    const name = fn.params[i].name.decl.ident.originalName;
    if (arg.form === 'value') body.declare(name, makeValue(arg.type, arg.atoms.map(parameter)));
    else body.declare(name, 'offset' in arg ? { ...arg, offset: 0, dynamic: parameter() } : arg);
  }
  statements({ body, function: { returns, result }, addressed: addressedNames(fn) }, fn.body.body);

  const id = `f${unit.functions.length}`;
  const { waits, barriers, collectives } = body.seen;
  const framed = (text: string) =>
    `const F = m.enter(L, ${JSON.stringify(functionName(fn))});\ntry {\n${text}\n} finally { m.leave(L); }`;
  unit.functions.push(`function${waits ? '*' : ''} ${id}(${['L', 'D', ...parameters].join(', ')}) {
const P = L * OWN_BYTES;
${unit.options.step ? framed(body.text()) : body.text()}
}`);
  return {
    id,
    waits: waits > 0,
    barriers: barriers > 0,
    collective: collectives > 0,
    depth: body.depth,
    returns,
    result,
  };
}
