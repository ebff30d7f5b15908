import type {
  AnyNode,
  CallExpression,
  ConditionalExpression,
  Identifier,
  LogicalExpression,
  NewExpression,
  Property,
} from 'acorn';
import { arrayLayout, type Layout, structLayout } from '../../../wgsl/layout';
import { atomic, element, fresh, member, read } from './access';
import type { Capture } from './captures';
import { constantOf, MAX_ELEMENTS } from './constants';
import { callLibrary } from './library';
import { arithmetic, binary, commonScalar, condition, unary, VECTOR_METHODS } from './operators';
import type { Instance, Scope } from './scope';
import { BOOL, ELEMENTS, isBuffer, isNumber, isVector, refuse, VOID } from './types';
import { aggregate, both, builtin, converted, folded, literal, looseNumber, make, owned, type Value } from './value';

/** Calls another `'use gpu'` function. It is handed in, as functions are made of expressions in turn. */
export type Caller = (scope: Scope, callee: Capture, args: Value[]) => Value;

/** The type that branches, elements or results share. */
export function commonType(values: Value[]): Layout {
  if (values.every(({ type }) => isNumber(type))) return commonScalar(values);
  return (values.find(({ parts }) => !parts) ?? values[0]).type;
}

export function callOf({ name, parameters, result }: Instance, args: Value[]): Value {
  // On the GPU an array is a global, and each function is made for the arrays that it is given.
  const gpu = args.filter((_, index) => !isBuffer(parameters[index].type)).map((arg) => arg.gpu);
  return { type: result, cpu: `${name}(${args.map(({ cpu }) => cpu)})`, gpu: `${name}(${gpu})` };
}

export class Expressions {
  constructor(
    readonly scope: Scope,
    private readonly callFunction: Caller,
  ) {}

  /** An expression that is read. */
  value(node: AnyNode): Value {
    return this.scope.within(node, () => {
      const value = fresh(this.any(node));
      return value.type === VOID ? refuse(`${this.scope.textOf(node)} gives no value.`) : value;
    });
  }

  /** An expression that may also be assigned to, or give nothing. */
  any(node: AnyNode): Value {
    return this.scope.within(node, () => {
      const value = this.#check(node);
      this.scope.unit.note(value.type);
      return value;
    });
  }

  /** Where only the truth matters, numbers can be joined by && and || too. */
  test(node: AnyNode): Value {
    return this.scope.within(node, () =>
      node.type === 'LogicalExpression' ? this.#logical(node, true) : condition(this.value(node)),
    );
  }

  /** What a name from outside, or a chain of members and constant indices on one, holds. */
  captured(node: AnyNode): Capture | undefined {
    if (node.type === 'Identifier')
      return this.scope.find(node.name) ? undefined : this.scope.capture.member(node.name);
    if (node.type !== 'MemberExpression') return undefined;
    const holder = this.captured(node.object);
    if (!holder || holder.tag || holder.site) return undefined;
    if (!node.computed) return holder.member((node.property as Identifier).name);
    const isListOfObjects = Array.isArray(holder.value) && typeof holder.value[0] !== 'number';
    return isListOfObjects && node.property.type === 'Literal' ? holder.member(`${node.property.value}`) : undefined;
  }

  #check(node: AnyNode): Value {
    const { scope } = this;
    const at = scope.at(node);
    const capture = this.captured(node);
    if (capture) return constantOf(scope, capture, scope.textOf(node));
    switch (node.type) {
      case 'Identifier':
        return read(scope, scope.find(node.name) ?? refuse(`${node.name} is not declared.`));
      case 'Literal':
        if (typeof node.value === 'boolean') return literal(BOOL, node.value);
        return looseNumber(Number(node.value), node.raw?.includes('.'));
      case 'UnaryExpression':
        return unary(node.operator, node.operator === '!' ? this.test(node.argument) : this.value(node.argument), at);
      case 'BinaryExpression':
        if (node.operator === '/' || node.operator === '%') scope.risks++;
        return binary(node.operator, this.value(node.left), this.value(node.right), at);
      case 'LogicalExpression':
        return this.#logical(node, false);
      case 'ConditionalExpression':
        return this.#choice(node);
      case 'MemberExpression':
        if (!node.computed) return member(this.any(node.object), (node.property as Identifier).name);
        return element(scope, this.any(node.object), this.value(node.property), scope.textOf(node.object), at);
      case 'CallExpression':
        return this.#call(node);
      case 'NewExpression':
        return this.#zeros(node);
      case 'ArrayExpression': {
        const values = node.elements.map((part) => this.#part(part as AnyNode));
        if (!values.length) refuse('An array cannot grow here. Give it its length: new Float32Array(8).');
        return aggregate(arrayLayout(commonType(values), values.length), Object.fromEntries(values.entries()));
      }
      case 'ObjectExpression':
        return this.#object(node.properties as Property[]);
      default:
        return refuse(`${scope.textOf(node)} is not supported in a 'use gpu' function.`);
    }
  }

  #part(node: AnyNode): Value {
    const value = this.value(node);
    return isBuffer(value.type) ? refuse("A loop's array cannot be put inside another value.") : value;
  }

  #object(properties: Property[]): Value {
    if (!properties.length) refuse('An object needs a member.');
    const parts = Object.fromEntries(properties.map(({ key, value }) => [(key as Identifier).name, this.#part(value)]));
    const fields = Object.keys(parts)
      .sort()
      .map((name) => ({ name, layout: parts[name].type }));
    return aggregate(
      structLayout(`{ ${fields.map(({ name, layout }) => `${name}: ${layout.name}`).join(', ')} }`, fields),
      parts,
    );
  }

  #zeros({ callee, arguments: args }: NewExpression): Value {
    const { name } = (this.captured(callee)?.value ?? {}) as { name?: string };
    const length = args.length === 1 ? this.value(args[0]).constant : undefined;
    if (
      !Object.hasOwn(ELEMENTS, `${name}`) ||
      !Number.isInteger(length) ||
      Number(length) < 1 ||
      Number(length) > MAX_ELEMENTS
    )
      refuse(
        `new can make only a Float32Array, Int32Array or Uint32Array here, of a constant length from 1 to ${MAX_ELEMENTS}.`,
      );
    const type = arrayLayout(ELEMENTS[`${name}`], Number(length));
    return { type, cpu: `new Array(${length}).fill(0)`, gpu: make(type) };
  }

  #logical({ operator, left, right }: LogicalExpression, asTest: boolean): Value {
    const side = (node: AnyNode) => {
      const value = asTest ? this.test(node) : this.value(node);
      return value.type === BOOL
        ? value
        : refuse(
            `Outside a condition, ${operator} needs true or false on both sides. Use ? : to choose between numbers.`,
          );
    };
    const a = side(left);
    if (a.constant !== undefined) return a.constant === (operator === '||') ? a : side(right);
    const b = side(right);
    return folded({ type: BOOL, ...both`(${a} ${operator} ${b})` }, [a, b]);
  }

  #choice(node: ConditionalExpression): Value {
    const { scope } = this;
    const firstRead = scope.reads.length;
    const test = this.test(node.test);
    if (test.constant !== undefined) return this.value(test.constant ? node.consequent : node.alternate);
    const { risks } = scope;
    const given = [this.#part(node.consequent), this.#part(node.alternate)];
    const type = commonType(given);
    const [yes, no] = given.map((value) => owned(converted(value, type)));
    const cpu = `(${test.cpu} ? ${yes.cpu} : ${no.cpu})`;
    // select evaluates both branches, and its condition last.
    if (scope.risks === risks && !scope.stores && (type.kind === 'scalar' || isVector(type)))
      return { type, cpu, gpu: builtin('select', type, no.gpu, yes.gpu, test.gpu) };
    const used = [...new Set(scope.reads.slice(firstRead))];
    const name = `$f${scope.unit.instances.length}`;
    scope.unit.instances.push({
      name,
      label: 'choose',
      parameters: used.map((variable) => ({ name: variable.code.gpu, type: variable.type })),
      result: type,
      body: { cpu: '', gpu: `${scope.lineMark(node).gpu} if (${test.gpu}) { return ${yes.gpu}; } return ${no.gpu};` },
      writes: false,
    });
    return {
      type,
      cpu,
      gpu: `${name}(${used.flatMap((variable) => (isBuffer(variable.type) ? [] : variable.code.gpu))})`,
    };
  }

  #call(node: CallExpression): Value {
    const { scope } = this;
    const { callee } = node;
    const at = scope.at(node);
    const label = scope.textOf(callee);
    const capture = this.captured(callee);
    if (capture && !capture.site && !capture.tag)
      refuse(`${label} cannot be called on the GPU. A function that is called here must start with 'use gpu'; too.`);
    const args = node.arguments.map((arg) => this.value(arg));
    if (capture?.site) return this.callFunction(scope, capture, args);
    if (capture?.tag?.startsWith('std.atomic'))
      return atomic(scope, capture.tag.slice(4), args, scope.textOf(node.arguments[0] ?? node), at);
    if (capture?.tag) return callLibrary(capture.tag, args, at);
    if (callee.type === 'MemberExpression' && !callee.computed && args.length === 1) {
      const { name } = callee.property as Identifier;
      const vector = this.value(callee.object);
      if (isVector(vector.type) && Object.hasOwn(VECTOR_METHODS, name))
        return arithmetic(VECTOR_METHODS[name], vector, args[0], at);
    }
    return refuse(
      `${label} cannot be called on the GPU. Arrays have no methods there, and vectors have add, sub, mul and div.`,
    );
  }
}
