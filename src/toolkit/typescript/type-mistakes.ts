/** The type errors in a file's `'use gpu'` functions that can be told without running the file. */
import { CompileError } from '../../wgsl/errors';
import { compiled, type Signature } from './compiler/program';
import * as library from './index';
import { asArgument } from './signature';
import { examineFile } from './source/mistakes';
import { siteOf } from './transform';

/** The check has come to a type or a value that only a run knows. */
class Unknown extends Error {}

const giveUp = (): never => {
  throw new Unknown();
};

/** `f32[]` may be a buffer or a stencil's window. */
const asAnnotated: Signature = (parameters) => ({
  given: parameters.map(({ declared, annotation }, index) =>
    declared && !annotation?.endsWith('[]') ? asArgument(declared, index) : giveUp(),
  ),
});

/** What a function at the top level sees under each name: the library, and numbers that are written out. */
function knownValues(source: string): Map<string, unknown> {
  const known = new Map<string, unknown>([['Math', Math]]);
  for (const [, names] of source.matchAll(/^import\s*\{([^}]*)\}\s*from\s*['"]kernelpad['"]/gm)) {
    for (const [name, value] of Object.entries(library))
      if (names.split(',').some((each) => each.trim() === name)) known.set(name, value);
  }
  for (const [, name, number] of source.matchAll(/^(?:export )?const (\w+) = (-?\d[\d_]*(?:\.\d+)?);/gm))
    known.set(name, Number(number.replaceAll('_', '')));
  return known;
}

/** The first of each function, as far as its parameters are annotated and what it captures is known. */
export function typeMistakes(file: string, source: string): CompileError[] {
  const { functions, mistakes } = examineFile(source);
  if (mistakes.length) return [];
  const known = knownValues(source);
  return functions.flatMap((found) => {
    // Further in, a name may stand for something else.
    const isTopLevel = /^\S/.test(source.slice(source.lastIndexOf('\n', found.start) + 1));
    function get(_: object, name: string): unknown {
      // Annotations are looked up too, in case they name a struct.
      if (/^(|number|void)$/.test(name)) return undefined;
      return known.has(name) && (isTopLevel || typeof known.get(name) !== 'number') ? known.get(name) : giveUp();
    }
    try {
      compiled({ site: siteOf(file, source, found), captured: new Proxy({}, { get }) }, '', asAnnotated, () => {});
      return [];
    } catch (error) {
      if (error instanceof CompileError) return error;
      if (error instanceof Unknown) return [];
      throw error;
    }
  });
}
