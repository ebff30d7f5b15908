/** Everything that reads a syntax tree recurses, so one that would overflow the stack is refused first. */
import { type AbstractElem, childElems, parseSrcModule, type WeslAST } from 'wesl/core';
import { CompileError } from './errors';

/** Chromium's compiler stops at 512. */
const MOST_LEVELS = 600;

export class TooDeepError extends CompileError {
  constructor(readonly offset: number) {
    super('This is nested too deeply, or is too long a chain. Split it up with `let`, or into functions.');
  }
}

function limitDepth(element: AbstractElem, level = 0): void {
  if (level > MOST_LEVELS) throw new TooDeepError('start' in element ? element.start : 0);
  for (const child of childElems(element)) limitDepth(child, level + 1);
}

/** The parser looks ahead from each `<` for its `>`, which takes quadratic time where there is none. */
function limitOpenTemplates(bare: string): void {
  let open = 0;
  for (const { 0: token, index } of bare.matchAll(/<[<=]?|[>;{}]/g)) {
    if (token === '<' && ++open > MOST_LEVELS) throw new TooDeepError(index);
    if (token[0] !== '<') open = token === '>' ? Math.max(0, open - 1) : 0;
  }
}

/** `bare` is `src` without its comments. */
export function parseWithinDepth(src: string, bare: string): WeslAST {
  limitOpenTemplates(bare);
  let ast: WeslAST;
  try {
    ast = parseSrcModule({ modulePath: 'package::main', debugFilePath: 'main', src });
  } catch (error) {
    // The parser keeps only the message of an overflow, which Firefox words differently.
    throw /call stack|too much recursion/.test(String(error)) ? new TooDeepError(0) : error;
  }
  limitDepth(ast.moduleElem);
  return ast;
}
