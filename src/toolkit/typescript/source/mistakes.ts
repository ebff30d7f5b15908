import { findFunctions, type Mistake } from './find';
import { examine } from './syntax';

/** A file's `'use gpu'` functions, and the syntax in them that cannot run, in order. Needs no values and no types. */
export function examineFile(source: string) {
  const { found, mistakes } = findFunctions(source);
  const functions = found.map((fn) => ({ ...fn, ...examine(fn.text) }));
  const inFile = functions.flatMap((fn) =>
    fn.mistakes.map(({ message, start, end }): Mistake => ({ message, start: fn.start + start, end: fn.start + end })),
  );
  return { functions, mistakes: [...mistakes, ...inFile].sort((a, b) => a.start - b.start) };
}
