/** Makes a WGSL function of an expression, with a parameter or a binding for each name that it uses. */
import {
  type AbstractElem,
  type AssignElem,
  concretize,
  type ExpressionElem,
  isAbstract,
  stdWgsl,
  typeOfExpr,
} from 'wesl/core';
import { Edits } from '../edits';
import { CompileError, type Place } from '../errors';
import { arrayLayout, type Layout, SCALAR_BYTES, soleScalar, widened } from '../layout';
import { constantNumber, declared, type Module, parse, walk } from '../parse';
import { layoutOf } from '../reflect';
import { numberTypes } from './number-types';
import { TypeNames } from './type-names';

/** An array gives an element, or is indexed. A number's type depends on where it stands. */
export type Meaning = { array: Layout } | { value: Layout } | 'number' | 'bool';

export interface Scope {
  /** The first parameters, used or not. */
  leading: { name: string; layout: Layout }[];
  names: Map<string, Meaning>;
  /** In a stencil, where calling an array gives a neighbour, the number of axes. */
  rank?: number;
  result?: Layout;
  place?: Place;
}

/** The name that a parameter or a binding stands for, and a neighbour's offset. */
export type Aliases = Record<string, { name: string; offset?: number[] }>;

export const EXPRESSION_FUNCTION = 'expression';

/** An expression stands in TypeScript, and is easily written as that. */
const JAVASCRIPT: [RegExp, string][] = [
  [/[\w)\]]\s*\*\*/, 'WGSL has no `**`. Write `x * x`, or `pow(x, y)`.'],
  [/\?/, 'WGSL has no `?:`. Write `select(ifFalse, ifTrue, condition)`.'],
  [/\bMath\./, "WGSL's functions need no `Math.`: write `sqrt(x)`."],
  [/[=!]==/, 'WGSL compares with `==` and `!=`.'],
];

export function functionOfExpression(text: string, scope: Scope): { code: string; aliases: Aliases } {
  const { leading, names, rank } = scope;
  const refuse = (message: string) => new CompileError(`In '${text.trim()}': ${message}`, scope.place);
  const types = new TypeNames((name) => name);
  const parameters = new Map(leading.map(({ name, layout }) => [name, types.of(layout)]));
  const bindings = new Map<string, string>();
  const numbers = new Set<string>();
  const aliases: Aliases = {};
  for (const meaning of names.values()) {
    if (typeof meaning === 'object' && 'array' in meaning) types.of(meaning.array);
  }
  if (scope.result) types.of(scope.result);

  const unused = (name: string): string => (names.has(name) ? unused(`${name}_`) : name);
  const header = (result: string) =>
    `fn ${EXPRESSION_FUNCTION}(${[...parameters].map((pair) => pair.join(': ')).join(', ')})${result} {\n`;
  const globals = () => [
    ...types.declarations,
    ...[...bindings].map(([name, type], i) => `@group(0) @binding(${i}) var<storage> ${name}: ${type};`),
    ...[...numbers].map((name) => `const ${name} = 1;`),
  ];

  /** Parses `expression` in what is known so far, and gives it back with the edits that `change` makes. */
  function rewrite(expression: string, change: (module: Module, root: ExpressionElem, edits: Edits) => void): string {
    const [before, after] = [`${header('')}_ = `, `\n;}\n${globals().join('\n')}`];
    const module = parse(before + expression + after);
    const [mistake] = module.ast.diagnostics;
    const statements = declared(module, 'fn')[0]?.body.body;
    const habit = JAVASCRIPT.find(([pattern]) => pattern.test(module.bare))?.[1];
    if (habit) throw refuse(habit);
    if (mistake || statements.length !== 1)
      throw refuse(`this is not one WGSL expression${mistake ? ` (${mistake.message})` : ''}.`);
    const edits = new Edits(module.code);
    change(module, (statements[0] as AssignElem).rhs, edits);
    return edits.apply().slice(before.length, -after.length - 1);
  }

  function arrayAt(element: AbstractElem): { name: string; layout: Layout } | undefined {
    const name = element.kind === 'ref' ? element.ident.originalName : '';
    const meaning = names.get(name);
    return typeof meaning === 'object' && 'array' in meaning ? { name, layout: meaning.array } : undefined;
  }

  function wholeArray({ name, layout }: { name: string; layout: Layout }): string {
    if (layout.kind === 'scalar' && layout.scalar !== 'f16' && SCALAR_BYTES[layout.scalar] < 4)
      throw refuse(`${name} holds ${layout.name}, which WGSL cannot index. Pass gpu.map('${name}', { ${name} }).`);
    const binding = unused(`all_${name}`);
    bindings.set(binding, types.of(arrayLayout(layout)));
    aliases[binding] = { name };
    return binding;
  }

  function neighbour({ name, layout }: { name: string; layout: Layout }, steps: (number | undefined)[]): string {
    if (!rank)
      throw refuse(`${name}(...) is a neighbour, which only gpu.stencil has. To index it, write ${name}[...].`);
    if (steps.length !== rank || !steps.every(Number.isInteger))
      throw refuse(`a neighbour is ${name}(${['dx', 'dy', 'dz'].slice(0, rank).join(', ')}), with whole literals.`);
    const parameter = unused(`${name}_at_${steps.join('_').replaceAll('-', 'm')}`);
    parameters.set(parameter, types.of(widened(layout)));
    aliases[parameter] = { name, offset: steps as number[] };
    return parameter;
  }

  function plainName(name: string): void {
    const meaning = names.get(name);
    if (meaning === 'number') numbers.add(name);
    else if (meaning === 'bool') parameters.set(name, 'bool');
    else if (meaning) parameters.set(name, types.of('array' in meaning ? widened(meaning.array) : meaning.value));
    else if (!parameters.has(name) && !stdWgsl(name) && !types.declarations.some((line) => line.includes(` ${name} {`)))
      throw refuse(
        `${name} has no value. It can use ${[...leading.map((it) => it.name), ...names.keys()].join(', ')}.`,
      );
  }

  let expression = rewrite(text, (module, root, edits) => {
    const done = new Set<AbstractElem>();
    walk(root, (element) => {
      const isAddress = element.kind === 'unary-expression' && element.operator.value === '&';
      const inner = element.kind === 'component-expression' ? element.base : isAddress && element.expression;
      const whole = inner && arrayAt(inner);
      if (whole) {
        edits.replace(inner, wholeArray(whole));
        done.add(inner);
      }
      const called = element.kind === 'call-expression' && arrayAt(element.function);
      if (called) {
        const steps = element.arguments.map((step) => constantNumber(module, step));
        edits.replace(element, neighbour(called, steps));
      } else if (element.kind === 'ref' && !done.has(element)) plainName(element.ident.originalName);
      return !called;
    });
  });

  expression = rewrite(expression, (module, root, edits) => {
    for (const [use, scalar] of numberTypes(module, root, scope.result && soleScalar(scope.result))) {
      const name = use.ident.originalName;
      if (!numbers.has(name)) continue;
      const parameter = scalar === 'f32' ? name : unused(`${name}_${scalar}`);
      edits.replace(use, parameter);
      parameters.set(parameter, scalar);
      aliases[parameter] = { name };
    }
  });
  numbers.clear();

  // Where the expression has no type, the compiler says why, whatever the function claims to return.
  let result = scope.result ? types.of(scope.result) : 'f32';
  rewrite(expression, (module, root) => {
    const type = typeOfExpr(root, module);
    const layout = layoutOf(module, concretize(type));
    if (type.kind === 'scalar' && type.scalar === 'bool') result = 'bool';
    else if (layout && !(isAbstract(type) && layout.kind === scope.result?.kind)) result = types.of(layout);
  });
  const end = expression.includes('//') ? '\n' : '';
  return {
    code: [`${header(` -> ${result}`)}  return ${expression.trim()}${end};\n}`, ...globals()].join('\n'),
    aliases,
  };
}
