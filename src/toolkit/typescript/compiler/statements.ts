import type {
  AnyNode,
  AssignmentExpression,
  ForStatement,
  Identifier,
  UpdateExpression,
  VariableDeclarator,
  WhileStatement,
} from 'acorn';
import { CompileError } from '../../../wgsl/errors';
import { arrayLayout, type Layout } from '../../../wgsl/layout';
import { fresh, store } from './access';
import type { Expressions } from './expressions';
import { binary } from './operators';
import { type Scope, StartOver, type Variable } from './scope';
import { BITS, F32, isBuffer, isFloat, isInteger, isNumber, refuse, refuseUnknownAnnotation, U32, VOID } from './types';
import { both, type Code, converted, joined, looseNumber, MIXED, owned, type Value } from './value';

/** `ends` says that control never reaches the next statement. */
type Checked = Code & { ends?: boolean };

const NOTHING: Code = { cpu: '', gpu: '' };

/** An annotation that leaves an array's length open takes the value as it is. */
export function asDeclared(value: Value, declared: Layout | undefined): Value {
  if (declared?.kind !== 'array' || declared.count !== undefined) return declared ? converted(value, declared) : value;
  const { type } = value;
  if (type.kind === 'array' && type.element.name === declared.element.name) return value;
  if (type.kind === 'array' && value.parts) return converted(value, arrayLayout(declared.element, type.count));
  return refuse(`This is ${type.name}, where an array of ${declared.element.name} is needed.`);
}

export class Statements {
  readonly #scope: Scope;
  #broken = false;

  constructor(private readonly expressions: Expressions) {
    this.#scope = expressions.scope;
  }

  list(nodes: AnyNode[]): Checked {
    const codes: Code[] = [];
    for (const node of nodes) {
      const checked = this.#scope.within(node, () => this.#check(node));
      if (checked.gpu || checked.cpu) codes.push(this.#scope.lineMark(node), checked);
      if (checked.ends) return { ...joined(codes, '\n'), ends: true };
    }
    return joined(codes, '\n');
  }

  #block(node: AnyNode): Checked {
    const inner = this.#scope.block(() => this.list(node.type === 'BlockStatement' ? node.body : [node]));
    return { ...both`{${inner}\n}`, ends: inner.ends };
  }

  #check(node: AnyNode): Checked {
    const { expressions } = this;
    switch (node.type) {
      case 'BlockStatement':
        return this.#block(node);
      case 'VariableDeclaration':
        return joined(
          node.declarations.map((declarator) => this.#declaration(declarator, node.kind as 'let' | 'const')),
          '',
        );
      case 'ExpressionStatement':
        return node.directive ? NOTHING : both`${this.#effect(node.expression)};`;
      case 'IfStatement': {
        const test = expressions.test(node.test);
        if (test.constant !== undefined) {
          const taken = test.constant ? node.consequent : node.alternate;
          return taken ? this.#block(taken) : NOTHING;
        }
        const yes = this.#block(node.consequent);
        if (!node.alternate) return both`if (${test}) ${yes}`;
        const no = this.#block(node.alternate);
        return { ...both`if (${test}) ${yes} else ${no}`, ends: yes.ends && no.ends };
      }
      case 'ForStatement':
      case 'WhileStatement':
        return this.#scope.block(() => this.#loop(node));
      case 'BreakStatement':
        this.#broken = true;
        return { ...both`break;`, ends: true };
      case 'ContinueStatement':
        return { ...both`continue;`, ends: true };
      case 'ReturnStatement':
        return { ...this.#return(node.argument ?? undefined), ends: true };
      default:
        return NOTHING;
    }
  }

  #return(argument: AnyNode | undefined): Code {
    const scope = this.#scope;
    const value: Value = argument ? fresh(this.expressions.any(argument)) : { type: VOID, ...NOTHING };
    if (isBuffer(value.type)) refuse("A loop's array cannot be returned.");
    scope.returned.push(value);
    const result = scope.settled.get(scope.node.body);
    if (value.type === VOID && (result ?? VOID) === VOID) return argument ? both`${value}; return;` : both`return;`;
    return both`return ${owned(asDeclared(value, result))};`;
  }

  #loop(node: ForStatement | WhileStatement): Checked {
    const { init, update } = node as Partial<ForStatement>;
    const start = init && (init.type === 'VariableDeclaration' ? this.#check(init) : both`${this.#effect(init)};`);
    const test = node.test && this.expressions.test(node.test);
    const endless = !test || test.constant === true;
    const outer = this.#broken;
    this.#broken = false;
    const body = this.#block(node.body);
    const ends = endless && !this.#broken;
    this.#broken = outer;
    const rest = both`${endless ? '' : test}; ${update ? this.#effect(update) : ''}) ${body}`;
    // WGSL has room for one declaration in the header.
    if (start && start.gpu.split(';').length === 2) return { ...both`for (${start} ${rest}`, ends };
    return { ...both`{${start ?? ''} for (; ${rest}}`, ends };
  }

  #declaration(node: VariableDeclarator, kind: 'let' | 'const'): Code {
    const scope = this.#scope;
    const { name } = node.id as Identifier;
    const declared = scope.typeNamed(scope.annotationOf(node.id)) ?? scope.settled.get(node);
    if (!node.init && declared?.kind !== 'scalar') refuse(`${name} needs a first value, which gives it its type.`);
    const first = node.init ? this.expressions.value(node.init) : looseNumber(0);
    if (!declared && isNumber(first.type)) refuseUnknownAnnotation(scope.annotationOf(node.id));
    return this.bind(name, kind, asDeclared(first, declared), declared ? undefined : node);
  }

  /** `node` is where the variable is declared, if its type is left to its values. */
  bind(name: string, kind: 'let' | 'const' | 'parameter', value: Value, node?: AnyNode): Code {
    const { type, reference } = value;
    const scope = this.#scope;
    if (isBuffer(type)) refuse("A loop's array cannot be kept in a variable. Use its parameter's name.");
    const details: Omit<Variable, 'label' | 'code'> = { type, kind };
    if (kind === 'const')
      details.known =
        value.constant === undefined ? { rounded: value.rounded, quotient: value.quotient && 'stored' } : value;
    else if (isInteger(type)) details.guessedAt = node;
    if (type.kind !== 'scalar') details.copyOf = reference;
    const { code } = scope.declare(name, { ...details, loose: Boolean(value.loose) });
    if (details.known?.constant !== undefined) return NOTHING;
    scope.unit.note(type);
    return both`let ${code} = ${owned(value)};`;
  }

  #effect(node: AnyNode): Code {
    return this.#scope.within(node, () => {
      if (node.type === 'AssignmentExpression' || node.type === 'UpdateExpression') return this.#assignment(node);
      const value = this.expressions.any(node);
      if (/^\$f\d|^\$builtin\('\w+', 'atomic[AM]/.test(value.gpu) && node.type === 'CallExpression') return value;
      return refuse(`The value of ${this.#scope.textOf(node)} is not used. Assign it to something.`);
    });
  }

  #assignment(node: AssignmentExpression | UpdateExpression): Code {
    const scope = this.#scope;
    const left = node.type === 'UpdateExpression' ? node.argument : node.left;
    if (this.expressions.captured(left))
      refuse(`${scope.textOf(left)} is captured from outside, so it cannot be changed. Pass an array to store into.`);
    const { stores } = scope;
    const target = this.expressions.any(left);
    const operator = node.operator.slice(0, -1);
    if (operator && scope.stores > stores)
      refuse(`The index before ${node.operator} stores to an array. Put it in a const first.`);
    const variable = target.reference?.path.length ? undefined : target.reference?.root;
    const widen = (type: Layout) => {
      scope.settled.set(variable?.guessedAt as AnyNode, type);
      return new StartOver();
    };
    // `let sum = 0` is an i32 only until something else is assigned to it.
    const mayBeUnsigned = variable?.guessedAt && variable.loose && variable.type.name === 'i32';
    let value: Value;
    try {
      const right = node.type === 'UpdateExpression' ? looseNumber(1) : this.expressions.value(node.right);
      value = operator ? binary(operator, fresh(target), right, scope.at(node)) : right;
    } catch (error) {
      throw mayBeUnsigned && error instanceof CompileError && error.message === MIXED ? widen(U32) : error;
    }
    if (variable?.guessedAt && isFloat(value.type)) throw widen(F32);
    if (mayBeUnsigned && (value.type === BITS || value.type.name === 'u32')) throw widen(U32);
    return store(scope, target, operator === '>>>' && isInteger(target.type) ? { ...value, type: BITS } : value);
  }
}
