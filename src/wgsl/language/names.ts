/** What a name refers to, in its scope or through imports. Members need types, and are in `types.ts`. */
import { LIBRARY_BUNDLE, LIBRARY_FILES } from '../library';
import { type Declaration, type Document, documentOf } from './document';
import { type Files, nesting, partner, type Token } from './tokens';

export const shadersOf = (files: Files) => Object.keys(files).filter((name) => name.endsWith('.wgsl'));

export const inLibrary = (file: string) => Object.hasOwn(LIBRARY_FILES, file);

/** The files that a question is asked of: a project's, and those that it may import. */
export const withLibrary = (files: Files): Files => ({ ...LIBRARY_FILES, ...files });

export const modulePath = (file: string) => file.replace(/\.wgsl$/, '').split('/');

const within = (offset: number, { start, end }: { start: number; end: number }) => start <= offset && offset <= end;

export const inImport = (document: Document, offset: number) =>
  document.importStatements.some((span) => span.start < offset && within(offset, span));

/** The words of `a::b::c` up to `token`. In an import's `{...}` list, those before the list too. */
export function pathTo(document: Document, token: Token): Token[] {
  const imported = document.imports.find(({ path }) => path.includes(token))?.path;
  if (imported) return imported.slice(0, imported.indexOf(token) + 1);
  const previous = document.neighbour(token, -1)?.text === '::' ? document.neighbour(token, -2) : undefined;
  return previous?.kind === 'word' ? [...pathTo(document, previous), token] : [token];
}

const importNamed = (document: Document, name: string) =>
  document.imports.find(({ path, alias }) => (alias?.name ?? path.at(-1))?.text === name);

/** The same path from the project's root, without `package`, or undefined for one that leads elsewhere. */
export function absolutePath(document: Document, path: Token[], throughImports = true): string[] | undefined {
  const words = path.map((token) => token.text);
  const ups = words.lastIndexOf('super') + 1;
  if (ups) return [...modulePath(document.file).slice(0, -ups), ...words.slice(ups)];
  if (words[0] === 'package') return words.slice(1);
  if (words[0] === LIBRARY_BUNDLE.name) return words;
  const imported = throughImports && importNamed(document, words[0]);
  return imported ? absolutePath(document, [...imported.path, ...path.slice(1)], false) : undefined;
}

export function moduleAt(files: Files, path: string[] | undefined): Document | undefined {
  const file = `${path?.join('/')}.wgsl`;
  return Object.hasOwn(files, file) ? documentOf(files, file) : undefined;
}

export const globalNamed = (document: Document | undefined, name: string | undefined) =>
  document?.globals.find((global) => global.name.text === name);

function itemAt(files: Files, document: Document, path: Token[]): Declaration | undefined {
  const absolute = absolutePath(document, path);
  return globalNamed(moduleAt(files, absolute?.slice(0, -1)), absolute?.at(-1));
}

/** The declaration behind an import's other name. */
export function original(files: Files, declaration: Declaration | undefined): Declaration | undefined {
  if (declaration?.kind !== 'import') return declaration;
  return itemAt(files, documentOf(files, declaration.file), declaration.value);
}

/** Every name that can be used at `offset`, the innermost first. */
export function visibleAt(files: Files, document: Document, offset: number): Declaration[] {
  const locals = document.locals.filter(({ scope }) => scope && within(offset, scope)).reverse();
  const imported = document.imports.flatMap(({ path, alias }) => alias ?? itemAt(files, document, path) ?? []);
  return [...locals, ...document.globals, ...imported];
}

/** The innermost `(` or `<` that is open at `offset`, and which of its arguments that is in. */
export function enclosingList(document: Document, offset: number, opener = '(') {
  const { tokens } = document;
  let argument = 0;
  for (let i = document.before(offset); i >= 0 && !/^[;{}]$/.test(tokens[i].text); i--) {
    if (nesting(tokens[i]) < 0) i = partner(tokens, i);
    else if (tokens[i].text === opener) {
      const callee = tokens[i - 1]?.kind === 'template' ? partner(tokens, i - 1) - 1 : i - 1;
      if (tokens[callee]?.kind === 'word' && !/^(?:return|if|while|for|switch)$/.test(tokens[callee].text)) {
        return { callee: tokens[callee], isAttribute: tokens[callee - 1]?.text === '@', argument };
      }
      argument = 0;
    } else if (nesting(tokens[i])) argument = 0;
    else if (tokens[i].text === ',') argument++;
  }
  return undefined;
}

/** The attribute or directive whose own vocabulary, and no declared name, is used at `offset`. */
export function vocabularyAt(document: Document, offset: number): string | undefined {
  const list = enclosingList(document, offset);
  if (list?.callee.text === 'diagnostic' || (list?.isAttribute && /^(builtin|interpolate)$/.test(list.callee.text))) {
    return list.callee.text;
  }
  let i = document.before(offset);
  while (document.tokens[i]?.text === ',') i -= 2;
  return /^(?:enable|requires)$/.exec(document.tokens[i]?.text)?.[0];
}

export function resolveName(files: Files, document: Document, token: Token): Declaration | undefined {
  const declared = document.declaredBy.get(token);
  if (declared || token.kind !== 'word') return declared;
  const previous = document.neighbour(token, -1)?.text;
  if (previous === '.' || previous === '@' || vocabularyAt(document, token.start)) return undefined;
  const path = pathTo(document, token);
  if (document.neighbour(token, 1)?.text === '::')
    return path[1] ? undefined : importNamed(document, token.text)?.alias;
  if (path.length > 1) return itemAt(files, document, path);
  return visibleAt(files, document, token.start).find(({ name }) => name.text === token.text);
}

/** The words that name a file, each with that file. */
export function moduleMentions(files: Files, document: Document): { path: Token[]; module: Document }[] {
  const ends = new Set(document.imports.map(({ path }) => path.at(-1)));
  return document.tokens.flatMap((token, i) => {
    if (token.kind !== 'word' || (document.tokens[i + 1]?.text !== '::' && !ends.has(token))) return [];
    const path = pathTo(document, token);
    const module = moduleAt(files, absolutePath(document, path));
    return module ? [{ path, module }] : [];
  });
}

/** Whether `file` is `other`, or imports from it, directly or not. */
export const dependsOn = (files: Files, file: string, other: string) =>
  linkedWith(files, file).some((linked) => linked.file === other);

/** A file and all that it imports from, directly or not. */
export function linkedWith(files: Files, file: string): Document[] {
  const found = new Set([documentOf(files, file)]);
  for (const document of found) for (const { module } of moduleMentions(files, document)) found.add(module);
  return [...found];
}
