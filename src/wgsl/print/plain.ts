/** Standard WGSL from code that prints. Each call goes to a function of its own, whose parameters have its types. */
import { type AbstractElem, refDecl } from 'wesl/core';
import { Edits } from '../edits';
import { CompileError, type Place } from '../errors';
import { hasBarrier, lineAt, type Module, reach, rootOfTarget, walk } from '../parse';
import type { Shader } from '../shader';
import { type Print, printsOf, typeName } from './calls';

/**
 * Redirects every call, moving no column, and gives the functions that they now call.
 * A body finds the condition in `holds`, and the values in `v0`, `v1` and so on.
 */
export function redirectPrints(module: Module, edits: Edits, bodyOf: (print: Print) => string): string[] {
  return printsOf(module).prints.map((print, index) => {
    const { statement, condition, literal, values } = print;
    const callee = statement.call.function;
    const name = `kp_${index.toString(36).padStart(3, '0').toUpperCase()}`;
    edits.replace(callee, name.padEnd(callee.end - callee.start));
    const string = literal && module.strings.get(literal.start);
    if (string) edits.replace({ start: literal.start, end: string.end }, module.bare.slice(literal.start, string.end));
    const params = [
      ...(condition ? ['holds: bool'] : []),
      ...(literal ? ['text: u32'] : []),
      ...values.map((value, i) => `v${i}: ${typeName(value)}`),
    ];
    return `fn ${name}(${params.join(', ')}) { ${bodyOf(print)} }`;
  });
}

/** For a compiler's diagnostics: every line and column is where it was written. */
export function checkableCode(module: Module): string {
  if (!printsOf(module).prints.length) return module.code;
  const edits = new Edits(module.code);
  return edits.apply(redirectPrints(module, edits, () => '').join('\n'));
}

/**
 * For running without guards, with every line where it was. A call is switched off, not cut out, so that the kernel
 * uses the same bindings. One whose arguments change something still evaluates them, so that it gives the same result.
 */
export function plainCode(module: Module): string {
  const { prints } = printsOf(module);
  if (!prints.length) return module.code;
  const edits = new Edits(module.code);
  const inLoopHeads = new Set<AbstractElem | undefined>();
  walk(module.ast.moduleElem, (element) => {
    if (element.kind === 'for') inLoopHeads.add(element.init).add(element.update);
  });
  for (const { statement } of prints) {
    if (inLoopHeads.has(statement) || hasEffects(module, statement)) continue;
    edits.insert(statement.call.start, 'if false { ');
    edits.insert(module.bare.indexOf(';', statement.call.end) + 1, ' }');
  }
  return edits.apply(redirectPrints(module, edits, () => '').join('\n'));
}

export function hasEffects(module: Module, root: AbstractElem): boolean {
  const used = reach(module, root);
  let writes = hasBarrier(used) || [...used.builtins].some((name) => /^atomic(?!Load$)|^textureStore$/.test(name));
  for (const declaration of used.declarations) {
    if (declaration.kind !== 'fn') continue;
    walk(declaration.body, (element) => {
      const target = rootOfTarget(element);
      if (!target) return;
      writes ||= target.kind !== 'ref' || refDecl(target.ident, module.bindings)?.declElem?.kind !== 'var';
    });
  }
  return writes;
}

/** The first mistake in a shader's calls of `printf` and `assert`. */
export function printError(
  { module, code }: Shader,
  locate: (line: number) => Place | undefined,
): CompileError | undefined {
  const [mistake] = printsOf(module).mistakes;
  return mistake && new CompileError(mistake.message, locate(lineAt(code, mistake.start)));
}
