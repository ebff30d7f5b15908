/** Expressions. Each is typed, folded if it is constant, and otherwise written out one scalar operation at a time. */
import { CompileError } from '../../wgsl/errors';
import { attribute } from '../../wgsl/parse';
import type { BinaryExpression, ExpressionElem, FunctionCallExpression, UnaryExpression } from '../../wgsl/tree';
import { UnsupportedError } from '../errors';
import { index, member } from './access';
import type { Body } from './body';
import { BUILTINS, isUnsupportedBuiltin } from './builtins';
import { callFunction } from './calls';
import { construct, inferredType, plain } from './constructors';
import { convert, mismatch } from './conversions';
import { literal } from './literals';
import { load } from './memory';
import { type Atom, describe, isConstant, isKnown, js, makeValue, type Operand, type Value } from './operands';
import { binary, unary } from './operators';
import { namedType, nameOf, templateOf, typeFrom } from './type-names';
import { isInteger, scalarType } from './types';

const BOOL = scalarType('bool');

/** May give a reference. */
export function evaluate(body: Body, node: ExpressionElem): Operand {
  return body.unit.at(node, (): Operand => {
    switch (node.kind) {
      case 'literal':
        if (node.value.endsWith('h')) body.unit.need('f16');
        return literal(node.value);
      case 'ref':
      case 'type':
        return named(body, nameOf(node) as string);
      case 'parenthesized-expression':
        return evaluate(body, node.expression);
      case 'component-member-expression':
        return member(body, node, evaluate(body, node.base), node.access.name);
      case 'component-expression':
        return index(body, node.base, evaluate(body, node.base), plainValue(body, node.access));
      case 'unary-expression':
        return prefixed(body, node);
      case 'binary-expression':
        if (node.operator.value === '&&' || node.operator.value === '||') return shortCircuit(body, node);
        return binary(body, node.operator.value, plainValue(body, node.left), plainValue(body, node.right));
      case 'call-expression': {
        const result = call(body, node);
        if (result) return result;
        throw new CompileError(`${nameOf(node.function)} returns nothing.`);
      }
    }
  });
}

export const loaded = (body: Body, node: ExpressionElem) => load(body, node, evaluate(body, node));

export const plainValue = (body: Body, node: ExpressionElem) => plain(loaded(body, node));

export const condition = (body: Body, node: ExpressionElem): Atom => convert(plainValue(body, node), BOOL).atoms[0];

export function constant(body: Body, node: ExpressionElem): Value {
  const value = loaded(body, node);
  if (isConstant(value)) return value as Value;
  throw new CompileError('This must be a constant expression.', body.unit.placeOf(node));
}

export function constantInteger(body: Body, node: ExpressionElem): number {
  const { type, atoms } = constant(body, node);
  if (type.kind === 'scalar' && isInteger(type.scalar)) return Number(atoms[0]);
  throw mismatch('an integer', type.name);
}

export const typeOf = (body: Body, node: ExpressionElem) => typeFrom(body, node, constantInteger);

function named(body: Body, name: string): Operand {
  const meaning = body.lookUp(name);
  if (!meaning) throw new CompileError(`'${name}' is not declared.`);
  if (meaning.form === 'type' || meaning.form === 'function')
    throw new CompileError(`'${name}' is a ${meaning.form}, not a value.`);
  return meaning;
}

function prefixed(body: Body, { operator: { value: operator }, expression }: UnaryExpression): Operand {
  if (operator !== '&' && operator !== '*') return unary(body, operator, plainValue(body, expression));
  const operand = evaluate(body, expression);
  if (operator === '&' && operand.form === 'reference') return { ...operand, form: 'pointer' };
  if (operator === '*' && operand.form === 'pointer') return { ...operand, form: 'reference' };
  throw mismatch(operator === '&' ? 'a variable' : 'a pointer', describe(operand));
}

function shortCircuit(body: Body, { operator, left, right }: BinaryExpression): Value {
  const first = condition(body, left);
  const goesOnIf = operator.value === '&&';
  if (isKnown(first)) return makeValue(BOOL, [first === goesOnIf ? condition(body, right) : first]);
  const result = body.temporary(js(first));
  body.emit(`if (${goesOnIf ? '' : '!'}${result}) {`);
  const second = condition(body, right);
  body.emit(`${result} = ${js(second)}; }`);
  return makeValue(BOOL, [result]);
}

/** A call that is a statement. */
export function callAlone(body: Body, node: FunctionCallExpression): void {
  const name = nameOf(node.function) as string;
  const meaning = body.lookUp(name);
  const mustUse = meaning?.form === 'function' ? attribute(meaning.fn, 'must_use') : !name.startsWith('atomic');
  if (call(body, node) && mustUse)
    throw new CompileError(`The result of ${name} must be used. To drop it, assign it to \`_\`.`);
}

/** Undefined if what is called returns nothing. */
function call(body: Body, node: FunctionCallExpression): Operand | undefined {
  const name = nameOf(node.function) as string;
  const template = node.templateArgs ?? templateOf(node.function);
  const meaning = body.lookUp(name);
  if (!meaning && isUnsupportedBuiltin(name)) throw new UnsupportedError(name);
  const args = node.arguments.map((argument) => loaded(body, argument));
  if (meaning?.form === 'function') return callFunction(body, node, meaning.fn, args);
  const type = namedType(body, name, template, constantInteger) ?? (meaning ? undefined : inferredType(name, args));
  if (type) return construct(body, node, type, args);
  const builtin = meaning ? undefined : BUILTINS.get(name);
  if (!builtin) throw new CompileError(`'${name}' is not a function${meaning ? '' : ' that the simulator knows'}.`);
  const [counts, compile] = builtin;
  if (![counts].flat().includes(args.length))
    throw new CompileError(`${name} takes ${[counts].flat().join(' or ')} arguments, but got ${args.length}.`);
  return compile({ body, span: node, name, args, template: template[0] && typeOf(body, template[0]) }) ?? undefined;
}
