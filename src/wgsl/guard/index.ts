/**
 * Compiles a loop budget, bounds checks, `printf` and `assert` into WGSL. An invocation keeps its first fault in
 * private memory and reports it as it ends; from then on, others leave their loops and new workgroups do not start.
 *
 * Barriers need uniform control flow, so loops are left by `break`, and one that holds a barrier counts in a local
 * variable. Whether the rest may use the shared counter is for the compiler to say: see `GuardOptions.localCounters`.
 */
import {
  type AbstractElem,
  type ComponentExpression,
  type ExpressionElem,
  evalConstExpr,
  type FnParamElem,
  type ForElem,
  type GlobalVarElem,
  type LoopElem,
  refDecl,
  type TypeRefElem,
  typeOfDecl,
  typeOfExpr,
  type WhileElem,
} from 'wesl/core';
import { insideBlock } from '../builtins';
import { Edits } from '../edits';
import { computeEntries, hasBarrier, isCollective, isLoop, lineAt, type Module, reach, textOf, walk } from '../parse';
import { type Print, printsOf } from '../print/calls';
import { redirectPrints } from '../print/plain';
import { entryPrologue, type Helper } from './entry';
import { guardLibrary } from './library';
import { printBody } from './print';
import type { FaultStore } from './record';
import { guardTexel, type TextureAxis } from './texture';

export interface GuardOptions {
  loopBudget: number;
  store: FaultStore;
  /** Always valid, but slower to stop: each loop has the whole budget, and does not notice others' faults. */
  localCounters: boolean;
  /** The number of this module's first site, from 1. */
  firstSite: number;
}

export type Site =
  | { kind: 'loop'; line: number }
  | { kind: 'index'; line: number; array: string; signed: boolean }
  | { kind: 'texel'; line: number; texture: string; axis: TextureAxis; signed: boolean }
  | Print;

/** Whether the shared loop counter might be rejected. */
export const hasCollectives = (module: Module) => computeEntries(module).some((fn) => isCollective(reach(module, fn)));

/** An iteration with a barrier takes far longer than one without, so it spends this much of the budget. */
export const BARRIER_WEIGHT = 64;

export function guard(module: Module, options: GuardOptions): { code: string; sites: Site[] } {
  const edits = new Edits(module.code);
  const sites: Site[] = [];
  const addSite = (site: Site) => `${options.firstSite + sites.push(site) - 1}u`;
  const lineOf = (element: { start: number }) => lineAt(module.code, element.start);
  const entries = computeEntries(module);
  const reached = new Set(entries.flatMap((entry) => [entry, ...reach(module, entry.body).declarations]));

  // Code that names the user's types or variables goes into a function of its own, where no local can shadow them.
  const helpers: string[] = [];
  const helper: Helper = (type, body) => {
    const name = `kp_helper_${helpers.length}`;
    helpers.push(`fn ${name}() -> ${type} { ${body} }`);
    return `${name}()`;
  };

  function guardLoop(loop: ForElem | WhileElem | LoopElem, functionTop: number): void {
    const site = addSite({ kind: 'loop', line: lineOf(loop) });
    const count = `kp_count_${site}`;
    const used = reach(module, loop);
    const isLocal = options.localCounters || isCollective(used);
    // A local counter is never reset, so that nested loops cannot multiply their budgets.
    edits.insert(isLocal ? functionTop : (loop.attributes?.[0] ?? loop).start, ` var ${count} = 0u; `);
    const limit = hasBarrier(used) ? `kp_budget / ${BARRIER_WEIGHT}u` : 'kp_budget';
    const test = isLocal
      ? `if (${count} >= ${limit}) { kp_overrun(${site}, ${count}); break; }`
      : `if (kp_spent(${site}, ${count})) { break; }`;
    edits.insert(insideBlock(module, loop.body), ` ${test} ${count}++;`);
  }

  function guardIndex(element: ComponentExpression): void {
    const length = lengthOf(module, element, helper);
    if (!length) return;
    const indexType = typeOfExpr(element.access, module);
    const signed = indexType.kind === 'scalar' && indexType.scalar !== 'u32';
    const site = addSite({ kind: 'index', line: lineOf(element), array: textOf(module, element.base), signed });
    edits.insert(element.access.start, 'kp_index(kp_u32(');
    edits.insert(element.access.end, `), ${length}, ${site})`);
  }

  for (const fn of reached) {
    if (fn.kind !== 'fn') continue;
    const isEntry = entries.includes(fn);
    const top = insideBlock(module, fn.body);
    if (isEntry) edits.insert(top, entryPrologue(module, fn, edits, helper));
    let loops = false;
    walk(fn.body, (element) => {
      loops ||= isLoop(element);
      if (isLoop(element)) guardLoop(element, top);
      else if (element.kind === 'component-expression') guardIndex(element);
      else if (element.kind === 'call-expression') {
        guardTexel(module, element, edits, (texture, axis, signed) =>
          addSite({ kind: 'texel', line: lineOf(element), texture, axis, signed }),
        );
      } else if (element.kind === 'return' && isEntry) edits.insert(element.start, 'kp_finish(); ');
      return element.kind !== 'const' && element.kind !== 'assert' && element.kind !== 'type';
    });

    if (isEntry) edits.insert(fn.body.end - 1, ' kp_finish(); ');
    else if (loops && fn.returnType) {
      // A loop that could only be left by `return` can now be left by `break`.
      const type = textOf(module, fn.returnType);
      edits.insert(fn.body.end - 1, ` return ${helper(type, `return ${type}();`)}; `);
    }
  }
  const printers = redirectPrints(module, edits, (print) => printBody(print, addSite(print)));
  const library = guardLibrary(options.store, options.loopBudget, printsOf(module).prints);
  return { code: edits.apply([library, ...helpers, ...printers].join('\n')), sites };
}

/** An expression for the length of what is indexed. Undefined where the compiler checks the index itself. */
function lengthOf(module: Module, { base, access }: ComponentExpression, helper: Helper): string | undefined {
  const outer = typeOfExpr(base, module);
  const type = outer.kind === 'ptr' ? outer.elem : outer;
  const fixed =
    type.kind === 'vector' ? type.size : type.kind === 'matrix' ? type.cols : type.kind === 'array' && type.count;
  if (fixed) return evalConstExpr(access, module) ? undefined : `${fixed}u`;
  if (type.kind !== 'array') return undefined;

  const root = rootDeclaration(module, base);
  const rootType = root && typeOfDecl(root.name.decl.ident, module);
  const space = root?.kind === 'gvar' ? root.template?.[0]?.name : rootType?.kind === 'ptr' && rootType.space;
  if (space === 'storage') return `arrayLength(${outer.kind === 'ptr' ? '' : '&'}(${textOf(module, base)}))`;
  const count = space === 'workgroup' && rootType === type && countExpression(module, root?.name.typeRef);
  return count ? helper('u32', `return u32(${textOf(module, count)});`) : undefined;
}

/** The variable or parameter that an expression is part of, also through `let p = &v`. */
function rootDeclaration(
  module: Module,
  expression: AbstractElem | undefined,
): GlobalVarElem | FnParamElem | undefined {
  if (expression?.kind === 'unary-expression' || expression?.kind === 'parenthesized-expression') {
    return rootDeclaration(module, expression.expression);
  }
  if (expression?.kind === 'component-member-expression') return rootDeclaration(module, expression.base);
  const declaration = expression?.kind === 'ref' ? refDecl(expression.ident, module.bindings)?.declElem : undefined;
  if (declaration?.kind === 'let') return rootDeclaration(module, declaration.init);
  return declaration?.kind === 'gvar' || declaration?.kind === 'param' ? declaration : undefined;
}

function countExpression(module: Module, type: TypeRefElem | undefined): ExpressionElem | undefined {
  const declaration = type && refDecl(type.name, module.bindings)?.declElem;
  if (declaration?.kind === 'alias') return countExpression(module, declaration.typeRef);
  return type?.name.originalName === 'array' ? type.templateParams?.[1] : undefined;
}
