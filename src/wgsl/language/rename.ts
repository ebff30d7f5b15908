/** The WGSL side of a rename. `host-names.ts` has the TypeScript side. */

import { lineAt } from '../parse';
import { type Declaration, documentOf } from './document';
import { dependsOn, inLibrary, linkedWith, original, resolveName, shadersOf } from './names';
import { mentionsOf } from './navigation';
import { applyEdits, type Edit, type Files } from './tokens';
import { nameObjection } from './words';

/** A rename that would break something. The message says what. */
export class Refusal extends Error {}

/** For each word, where it is declared, counted in tokens, which a rename does not move. */
function meanings(files: Files, names: string[]): Map<string, string> {
  const found = new Map<string, string>();
  for (const file of shadersOf(files)) {
    const document = documentOf(files, file);
    document.tokens.forEach((token, i) => {
      const declaration = names.includes(token.text) && resolveName(files, document, token);
      if (!declaration) return;
      found.set(
        `${i} ${file}`,
        `${documentOf(files, declaration.file).before(declaration.name.end)} ${declaration.file}`,
      );
    });
  }
  return found;
}

/** The declarations that may not share its name. */
function rivalsOf(files: Files, declaration: Declaration): Declaration[] {
  const { kind, file, parent, scope } = declaration;
  if (kind === 'member') return parent?.children ?? [];
  if (scope) return documentOf(files, file).locals.filter((local) => local.scope?.end === scope.end);
  // The linker would rename one of the two, and TypeScript would then look for it in vain.
  return shadersOf(files)
    .filter((root) => dependsOn(files, root, file))
    .flatMap((root) => linkedWith(files, root))
    .flatMap(({ globals, imports }) => [...globals, ...imports.flatMap(({ alias }) => alias ?? [])])
    .filter((other) => original(files, declaration) !== other);
}

/** Throws a `Refusal` if the name is not allowed, is taken, or would change what any word means. */
export function renameInShaders(files: Files, declaration: Declaration, name: string): Edit[] {
  if (name === declaration.name.text) return [];
  if (inLibrary(declaration.file))
    throw new Refusal(`'${declaration.name.text}' is Kernelpad's own. An import can rename it: add 'as ${name}'.`);
  const objection = nameObjection(name);
  if (objection) throw new Refusal(objection);
  const rival = rivalsOf(files, declaration).find((other) => other.name.text === name);
  if (rival) {
    throw new Refusal(`'${name}' is already declared at ${rival.file}:${lineAt(files[rival.file], rival.name.start)}.`);
  }
  const edits = mentionsOf(files, declaration).map((location) => ({ ...location, text: name }));
  const names = [name, declaration.name.text];
  const [before, after] = [meanings(files, names), meanings(applyEdits(files, edits), names)];
  const changed = [...before.keys(), ...after.keys()].find((key) => before.get(key) !== after.get(key));
  if (!changed) return edits;
  const file = changed.slice(changed.indexOf(' ') + 1);
  const line = lineAt(files[file], documentOf(files, file).tokens[Number.parseInt(changed, 10)].start);
  throw new Refusal(`'${name}' already means something else at ${file}:${line}.`);
}
