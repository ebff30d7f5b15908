/** Finds the calls of `printf` and `assert`, and says what is wrong with them. A name that is declared is the user's own. */
import { type CallElem, type ExpressionElem, type FunctionCallExpression, refDecl, typeOfExpr } from 'wesl/core';
import { constantNumber, lineAt, type Module, textOf, walk } from '../parse';
import {
  type Conversion,
  conversionsOf,
  type Format,
  isForFloats,
  type PrintedScalar,
  type PrintedType,
  parseFormat,
  suits,
} from './format';

/** The most numbers that one call can print. */
const MOST_COMPONENTS = 64;

export interface Print {
  kind: 'printf' | 'assert';
  statement: CallElem;
  line: number;
  condition?: ExpressionElem;
  /** The condition as written. */
  claim?: string;
  /** Where the format stands. An `assert` may have none. */
  literal?: ExpressionElem;
  format: Format;
  values: (PrintedType & { expression: ExpressionElem })[];
}

export interface Mistake {
  start: number;
  end: number;
  message: string;
}

export const componentCount = (values: PrintedType[]) =>
  values.reduce((sum, { columns, rows }) => sum + columns * rows, 0);

export const typeName = ({ scalar, columns, rows }: PrintedType) =>
  columns > 1 ? `mat${columns}x${rows}<${scalar}>` : rows > 1 ? `vec${rows}<${scalar}>` : scalar;

/** A quick test that spares most code the search. */
export const mayPrint = (code: string) => /"|\b(kp_)?(printf|assert)\b/.test(code);

/** Linking gives the prefix `kp_` to a call whose name another file has taken. */
export function printKind(module: Module, { function: callee }: FunctionCallExpression): Print['kind'] | undefined {
  if (callee.kind !== 'ref' || refDecl(callee.ident, module.bindings)) return undefined;
  const name = /^(?:kp_)?(printf|assert)$/.exec(callee.ident.originalName)?.[1] as Print['kind'] | undefined;
  const isImported =
    name && module.ast.imports.length > 0 && new RegExp(`\\bimport\\b[^;]*\\b${name}\\s*[,;}]`).test(module.bare);
  return isImported ? undefined : name;
}

const found = new WeakMap<Module, { prints: Print[]; mistakes: Mistake[] }>();

/** `prints` has only the calls without a mistake. */
export function printsOf(module: Module): { prints: Print[]; mistakes: Mistake[] } {
  const result = found.get(module) ?? (mayPrint(module.code) ? search(module) : { prints: [], mistakes: [] });
  found.set(module, result);
  return result;
}

function search(module: Module) {
  const prints: Print[] = [];
  const mistakes: Mistake[] = [];
  const strays = new Map(module.strings);
  let statement: CallElem | undefined;
  walk(module.ast.moduleElem, (element) => {
    if (element.kind === 'call') statement = element;
    const kind = element.kind === 'call-expression' && printKind(module, element);
    if (!kind) return;
    for (const { start } of element.arguments) strays.delete(start);
    const print =
      statement?.call === element
        ? readCall(module, kind, statement)
        : mistakeAt(element.function, `${kind} gives no value, so it must be a statement of its own.`);
    if ('message' in print) mistakes.push(print);
    else prints.push(print);
  });
  for (const [start, { end, isClosed }] of strays) {
    // A call that is broken in another way is not in the tree, and the compiler says why.
    if (isClosed && module.ast.diagnostics.length) continue;
    const message = isClosed
      ? 'WGSL has no strings. One can only be the format of the built-in printf, or the message of assert.'
      : 'This string needs a closing " on its line.';
    mistakes.push({ start, end, message });
  }
  return { prints, mistakes: mistakes.sort((a, b) => a.start - b.start) };
}

const mistakeAt = ({ start, end }: { start: number; end: number }, message: string): Mistake => ({
  start,
  end,
  message,
});

function readCall(module: Module, kind: Print['kind'], statement: CallElem): Print | Mistake {
  const { call } = statement;
  const args = [...call.arguments];
  const condition = kind === 'assert' ? args.shift() : undefined;
  const [literal, ...expressions] = args;
  const wrong = (element: ExpressionElem, message: string) =>
    mistakeAt({ start: element.start, end: module.strings.get(element.start)?.end ?? element.end }, message);

  if (kind === 'assert') {
    const type = condition && typeOfExpr(condition, module);
    if (!type || (type.kind !== 'unknown' && !(type.kind === 'scalar' && type.scalar === 'bool'))) {
      const hint = type?.kind === 'vector' ? ' Reduce a vector with all(...) or any(...).' : '';
      return wrong(condition ?? call, `assert needs a bool first, as in assert(i < n).${hint}`);
    }
  }
  const string = literal?.kind === 'literal' ? module.strings.get(literal.start) : undefined;
  if (!string && (literal || kind === 'printf')) {
    const example = kind === 'printf' ? 'printf("i = %d", i)' : 'assert(i < n, "i = %d", i)';
    return wrong(literal ?? call, `${kind} needs a format in double quotes before its values, as in ${example}.`);
  }
  const format = parseFormat(string?.text ?? '');
  if (typeof format === 'string') return wrong(literal, format);
  const conversions = conversionsOf(format);
  if (conversions.length !== expressions.length) {
    const wanted = `${conversions.length} ${conversions.length === 1 ? 'value' : 'values'}`;
    return wrong(
      expressions[conversions.length] ?? literal,
      `This format takes ${wanted}, but got ${expressions.length}.`,
    );
  }

  const values: Print['values'] = [];
  for (const [i, expression] of expressions.entries()) {
    const type = printedType(module, expression, conversions[i]);
    if (typeof type === 'string') return wrong(expression, type);
    values.push({ ...type, expression });
  }
  if (componentCount(values) > MOST_COMPONENTS) {
    return wrong(call, `One ${kind} takes at most ${MOST_COMPONENTS} numbers, but this has ${componentCount(values)}.`);
  }
  const claim = condition && textOf(module, condition);
  return { kind, statement, line: lineAt(module.code, call.start), condition, claim, literal, format, values };
}

const UNPRINTABLE: Record<string, string> = {
  atomic: 'an atomic. Print atomicLoad(&...) of it',
  ptr: 'a pointer. Print what it points to, with *',
  struct: 'a struct. Print its members',
  array: 'an array. Print its elements',
};

/** Gives a message where the value cannot be printed so. */
function printedType(module: Module, expression: ExpressionElem, conversion: Conversion): PrintedType | string {
  if (module.strings.has(expression.start)) return 'A string cannot be a value. Write it into the format.';
  const type = typeOfExpr(expression, module);
  const asked: PrintedScalar = isForFloats(conversion) ? 'f32' : 'di'.includes(conversion.letter) ? 'i32' : 'u32';
  // Most likely the expression is wrong, which the compiler explains better. It also checks this guess.
  if (type.kind === 'unknown') return { scalar: asked, columns: 1, rows: 1 };
  const name = textOf(module, expression);
  if (type.kind !== 'scalar' && type.kind !== 'vector' && type.kind !== 'matrix') {
    return `${name} is ${UNPRINTABLE[type.kind] ?? 'no scalar, vector or matrix, so it cannot be printed'}.`;
  }
  const own = type.kind === 'scalar' ? type.scalar : type.elem.scalar;
  const whole = (constantNumber(module, expression) ?? 0) < 2 ** 31 ? 'i32' : 'u32';
  const scalar = own === 'abstract-float' ? 'f32' : own === 'abstract-int' ? (asked === 'f32' ? asked : whole) : own;
  const printed = {
    scalar,
    columns: type.kind === 'matrix' ? type.cols : 1,
    rows: type.kind === 'matrix' ? type.rows : type.kind === 'vector' ? type.size : 1,
  } as const;
  if (suits(conversion, scalar)) return printed;
  const [purpose, better] = isForFloats(conversion) ? ['floats', '%d'] : ['integers', '%f'];
  return `${conversion.text} is for ${purpose}, but ${name} is ${typeName(printed)}. Use ${better}, or %v for any type.`;
}
