/** Statements and control flow. */
import { CompileError } from '../../wgsl/errors';
import type {
  AssignElem,
  BlockElem,
  ExpressionElem,
  ForElem,
  LoopElem,
  Statement,
  SwitchElem,
  WhileElem,
} from '../../wgsl/tree';
import { UnsupportedError } from '../errors';
import type { Body } from './body';
import { plain } from './constructors';
import { concretize, mismatch } from './conversions';
import { checkAssertion, declareLocal } from './declarations';
import { callAlone, condition, constantInteger, evaluate, loaded, plainValue } from './expressions';
import { literal } from './literals';
import { type Labels, writeLoop } from './loops';
import { coerce, load, store } from './memory';
import { addressOf, js, type Operand } from './operands';
import { binary } from './operators';
import { compilePrint } from './printing';
import { isInteger, type Type } from './types';
import type { Span } from './unit';

interface Context extends Partial<Labels> {
  body: Body;
  /** `result` takes what is not returned as a JavaScript value, and an inlined function is left by its `label`. */
  function: { returns?: Type; result?: Operand; label?: string };
  /** The names of the variables whose address is taken. */
  addressed: Set<string>;
}

function pause(body: Body, span: Span): void {
  body.startStatement();
  if (!body.unit.options.step) return;
  const locals = body.inScope();
  const contents = (operand: Operand) => {
    if (operand.form === 'texture') return '0';
    if ('root' in operand) return addressOf(operand);
    return `[${(operand.form === 'value' ? operand.atoms : operand.choices[0].atoms).map(js)}]`;
  };
  const line = body.emit('');
  const site = body.wait(span, 'statement');
  body.unit.scopes.set(site, locals);
  body.lines[line] = `F.site = ${site}; F.read = () => [${locals.map(({ operand }) => contents(operand))}];`;
}

function branchOn(body: Body, node: ExpressionElem): string {
  const taken = js(condition(body, node));
  if (body.unit.options.observe) body.observe('branch', body.unit.site(node, { kind: 'branch' }), `+${taken}`);
  return taken;
}

export function statements(context: Context, list: Statement[]): void {
  for (const node of list) statement(context, node);
}

const block = (context: Context, node: BlockElem) => context.body.scoped(() => statements(context, node.body));

/** Where a debugger stops for it: for a compound statement, only its head. */
function headOf(node: Statement): Span | undefined {
  if (node.kind === 'if') return { start: node.start, end: node.condition.end };
  if (node.kind === 'switch') return { start: node.start, end: node.selector.end };
  return /^(block|for|while|loop|continuing|empty|const|assert)$/.test(node.kind) ? undefined : node;
}

function statement(context: Context, node: Statement, pauses = true): void {
  const head = pauses && headOf(node);
  if (head) pause(context.body, head);
  else context.body.startStatement();
  context.body.unit.at(node, () => compile(context, node));
}

function leave(body: Body, label: string | undefined, word: string, test?: ExpressionElem): void {
  if (!label) throw new CompileError(`\`${word}\` needs a loop around it.`);
  body.emit(`${test ? `if (${branchOn(body, test)}) ` : ''}break ${label};`);
}

function compile(context: Context, node: Statement): unknown {
  const { body } = context;
  switch (node.kind) {
    case 'block':
      return block(context, node);
    case 'var':
    case 'let':
    case 'const':
      return declareLocal(body, node, context.addressed);
    case 'assign':
      return assign(body, node);
    case 'increment':
    case 'decrement':
      return count(body, node.target, node.kind === 'increment' ? '+' : '-');
    case 'call':
      return compilePrint(body, node) || callAlone(body, node.call);
    case 'if':
      body.emit(`if (${branchOn(body, node.condition)}) {`);
      block(context, node.body);
      body.emit('} else {');
      if (node.else) statement(context, node.else);
      return body.emit('}');
    case 'switch':
      return choose(context, node);
    case 'for':
    case 'while':
    case 'loop':
      return body.scoped(() => loop(context, node));
    case 'break':
      return leave(body, context.exit, 'break', node.condition);
    case 'continue':
      return leave(body, context.next, 'continue');
    case 'return':
      return giveBack(context, node, node.value);
    case 'assert':
      return checkAssertion(body, node.expression);
    case 'discard':
      throw new CompileError('`discard` belongs in a fragment shader.');
    default:
      // An empty statement, or a `continuing` block, which its loop compiles.
      return undefined;
  }
}

function giveBack({ body, function: { returns, result, label } }: Context, span: Span, node?: ExpressionElem): void {
  if (!returns !== !node) throw mismatch(returns?.name ?? 'no value', node ? 'one' : 'nothing');
  const value = node && returns && coerce(loaded(body, node), returns);
  if (value && result) store(body, span, result, value);
  body.emit(label ? `break ${label};` : `return ${value && !result ? js(plain(value).atoms[0]) : ''};`);
}

function update(body: Body, node: ExpressionElem, operator: string, amount: () => Operand): Type {
  const target = evaluate(body, node);
  const value = binary(body, operator, plain(load(body, node, target)), plain(amount()));
  store(body, node, target, value);
  return value.type;
}

function count(body: Body, node: ExpressionElem, operator: string): void {
  const type = update(body, node, operator, () => literal('1'));
  if (type.kind !== 'scalar' || !isInteger(type.scalar)) throw mismatch('an integer', type.name);
}

function assign(body: Body, { lhs, op, rhs }: AssignElem): void {
  if (lhs.kind === 'phony') loaded(body, rhs);
  else if (op.value !== '=') update(body, lhs, op.value.slice(0, -1), () => loaded(body, rhs));
  else {
    const target = evaluate(body, lhs);
    if (
      target.form === 'value' &&
      lhs.kind === 'component-member-expression' &&
      /^[xyzwrgba]{2,4}$/.test(lhs.access.name)
    )
      throw new UnsupportedError('assignment to a swizzle of several components');
    store(body, lhs, target, loaded(body, rhs));
  }
}

function choose(context: Context, { selector, clauses }: SwitchElem): void {
  const { body } = context;
  const { type, atoms } = concretize(plainValue(body, selector));
  if (type.kind !== 'scalar' || !isInteger(type.scalar)) throw mismatch('an integer', type.name);
  if (clauses.flatMap(({ selectors }) => selectors).filter((value) => value === 'default').length !== 1)
    throw new CompileError('A `switch` needs one `default` clause.');
  const site = body.unit.site(selector, { kind: 'selector' });
  const exit = `switch${site}`;
  body.emit(`${exit}: switch (${js(atoms[0])}) {`);
  for (const [number, clause] of clauses.entries()) {
    for (const value of clause.selectors)
      body.emit(value === 'default' ? 'default:' : `case ${constantInteger(body, value)}:`);
    if (body.unit.options.observe) body.observe('branch', site, `${number}`);
    block({ ...context, exit }, clause.body);
    body.emit('break;');
  }
  body.emit('}');
}

function loop(context: Context, node: ForElem | WhileElem | LoopElem): void {
  const { body } = context;
  if (node.kind === 'for' && node.init) statement(context, node.init);
  const test = () => {
    if (node.kind === 'loop' || !node.condition) return;
    pause(body, node.condition);
    body.emit(`if (!${branchOn(body, node.condition)}) break;`);
  };
  writeLoop(body, node, test, (labels) => {
    const inner = { ...context, ...labels };
    body.scoped(() => {
      body.emit(`${labels.next}: {`);
      statements(inner, node.body.body);
      body.emit('}');
      if (node.kind === 'loop' && node.continuing) block({ ...inner, next: undefined }, node.continuing.body);
    });
    if (node.kind === 'for' && node.update) statement(context, node.update, false);
  });
}
