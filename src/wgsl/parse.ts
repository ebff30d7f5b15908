/** The parsed, name-bound form of one WGSL text, and the questions that reflection and the rewrites share. */
import {
  type AbstractElem,
  bindIdents,
  childElems,
  declsOfKind,
  type ExpressionElem,
  evalConstExpr,
  type FnElem,
  type GlobalVarElem,
  type HasAttributes,
  type OverrideElem,
  RecordResolver,
  refDecl,
  scalarToNumber,
  type TypeContext,
  type WeslAST,
} from 'wesl/core';
import { endOfBlockComment } from './comments';
import { parseWithinDepth } from './depth';
import { mendPrecedence } from './precedence';

export interface Module extends TypeContext {
  code: string;
  /** `code` with spaces in place of its comments, and a padded `0` in place of each string. */
  bare: string;
  /** By where they start. WGSL has none, but `printf` and `assert` do. `text` is what the quotes hold. */
  strings: Map<number, { end: number; text: string; isClosed: boolean }>;
  ast: WeslAST;
}

/** `masked` keeps the comments. */
function scan(code: string) {
  const strings: Module['strings'] = new Map();
  const opening = /\/\/.*|\/\*|"((?:[^"\\\r\n]|\\.)*)("?)/g;
  let [bare, masked] = ['', ''];
  for (let match = opening.exec(code); match; match = opening.exec(code)) {
    const [token, text, closing] = match;
    if (token === '/*') opening.lastIndex = endOfBlockComment(code, match.index);
    if (text !== undefined) strings.set(match.index, { end: opening.lastIndex, text, isClosed: Boolean(closing) });
    const before = code.slice(bare.length, match.index);
    const written = code.slice(match.index, opening.lastIndex);
    const blank = text === undefined ? ' '.repeat(written.length) : '0'.padEnd(written.length);
    bare += before + blank;
    masked += before + (text === undefined ? written : blank);
  }
  const rest = code.slice(bare.length);
  return { bare: bare + rest, masked: masked + rest, strings };
}

/** The `@diagnostic`s between a function's header and its body, which the parser does not expect there. */
export function bodyAttributes(bare: string): { fn: number; start: number; end: number }[] {
  if (!bare.includes('diagnostic')) return [];
  const pattern = /(\bfn\s[^{};]*?)((?:@\s*diagnostic\s*\([^()]*\)\s*)+)(?=\{)/g;
  return [...bare.matchAll(pattern)].map(({ 0: all, 1: header, index }) => ({
    fn: index,
    start: index + header.length,
    end: index + all.length,
  }));
}

/** Half-typed code gives the declarations that could be read. Throws only a `TooDeepError`. */
export function parse(code: string): Module {
  const { bare, masked, strings } = scan(code);
  const src = bodyAttributes(bare).reduce(
    (text, { start, end }) => text.slice(0, start) + text.slice(start, end).replace(/\S/g, ' ') + text.slice(end),
    masked,
  );
  const ast = parseWithinDepth(src, bare);
  mendPrecedence(ast.moduleElem);
  const resolver = new RecordResolver(Object.create(null));
  const { bindings } = bindIdents({ rootAst: ast, resolver, lenient: true, accumulateUnbound: true });
  return { code, bare, strings, ast, bindings };
}

export function declared<Kind extends AbstractElem['kind']>(module: Module, kind: Kind) {
  return declsOfKind(module.ast.moduleElem, kind);
}

/** The module-scope variable or override of this name. */
export const valueNamed = <Kind extends 'gvar' | 'override'>(module: Module, kind: Kind, name: string) =>
  declared(module, kind).find((each: GlobalVarElem | OverrideElem) => each.name.decl.ident.originalName === name);

export const lineAt = (code: string, offset: number) => code.slice(0, offset).split('\n').length;

/** On one line and without comments, so that it can be pasted anywhere without moving a line. */
export function textOf(module: Module, { start, end }: { start: number; end: number }): string {
  return module.bare.slice(start, end).replace(/\s+/g, ' ');
}

/** The arguments of `@name(...)`, or undefined without that attribute. */
export function attribute(element: HasAttributes, name: string): ExpressionElem[] | undefined {
  for (const { attribute } of element.attributes ?? []) {
    if (attribute.kind === '@attribute' && attribute.name === name) {
      return (attribute.params ?? []).map((param) => param.expression);
    }
  }
  return undefined;
}

export function constantNumber(module: Module, expression: ExpressionElem | undefined): number | undefined {
  const value = expression && evalConstExpr(expression, module);
  return (value && scalarToNumber(value)) ?? undefined;
}

export const attributeNumber = (module: Module, element: HasAttributes, name: string) =>
  constantNumber(module, attribute(element, name)?.[0]);

export const computeEntries = (module: Module) => declared(module, 'fn').filter((fn) => attribute(fn, 'compute'));

/** Visits `root` and all below it, parents first. Returning false leaves an element's children out. */
export function walk(root: AbstractElem, visit: (element: AbstractElem) => unknown): void {
  if (visit(root) === false) return;
  for (const child of childElems(root)) walk(child, visit);
}

export interface Reach {
  /** The functions and module-scope variables that are used, directly or through calls. */
  declarations: Set<AbstractElem>;
  /** The names of the builtins that are used. */
  builtins: Set<string>;
  /** The names at the root of what is assigned to. Writes through pointers are not found. */
  assigned: Set<string>;
  loops: boolean;
}

export const isLoop = (element: AbstractElem) =>
  element.kind === 'for' || element.kind === 'while' || element.kind === 'loop';

/** For a statement that stores, what its target starts with: the `a` of `a[i].x += 1`, or of `a[i]++`. */
export function rootOfTarget(element: AbstractElem): ExpressionElem | undefined {
  const isStep = element.kind === 'increment' || element.kind === 'decrement';
  let target = element.kind === 'assign' ? element.lhs : isStep ? element.target : undefined;
  if (!target || target.kind === 'phony') return undefined;
  while ('base' in target) target = target.base;
  return target;
}

export function reach(module: Module, root: AbstractElem): Reach {
  const found: Reach = { declarations: new Set(), builtins: new Set(), assigned: new Set(), loops: false };
  const visit = (element: AbstractElem) => {
    found.loops ||= isLoop(element);
    const written = rootOfTarget(element);
    if (written?.kind === 'ref' && refDecl(written.ident, module.bindings)?.isGlobal)
      found.assigned.add(written.ident.originalName);
    if (element.kind !== 'ref') return;
    const declaration = refDecl(element.ident, module.bindings);
    if (!declaration) found.builtins.add(element.ident.originalName);
    const target = declaration?.isGlobal ? declaration.declElem : undefined;
    if ((target?.kind === 'fn' || target?.kind === 'gvar') && !found.declarations.has(target)) {
      found.declarations.add(target);
      if (target.kind === 'fn') walk(target.body, visit);
    }
  };
  walk(root, visit);
  return found;
}

export const functionName = (fn: FnElem) => fn.name.ident.originalName;

const uses = (pattern: RegExp) => (used: Reach) => [...used.builtins].some((name) => pattern.test(name));

export const hasBarrier = uses(/Barrier$|^workgroupUniformLoad$/);

/** Whether it needs uniform control flow. */
export const isCollective = (used: Reach) => hasBarrier(used) || uses(/^subgroup|^quad/)(used);
