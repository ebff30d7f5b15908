/** Renames a file, and keeps the imports of it, and in it, working. */
import { type Document, documentOf } from './document';
import { absolutePath, inImport, modulePath, pathTo } from './names';
import { applyEdits, type Edit, type Files, type Token } from './tokens';
import { nameObjection } from './words';

const SPECIFIER = /(?<=\b(?:from|import)\s*\(?\s*(['"]))\.[^'"\n]*(?=\1)/g;

const folderOf = (file: string) => file.split('/').slice(0, -1);

/** The path that a relative specifier in `importer` stands for, perhaps without its extension. */
export const specifiedPath = (importer: string, specifier: string) =>
  decodeURI(new URL(encodeURI(specifier), `file:///${encodeURI(importer)}`).pathname.slice(1));

function relative(importer: string, path: string): string {
  const [from, to] = [folderOf(importer), path.split('/')];
  while (from.length && to.length > 1 && from[0] === to[0]) [from.shift(), to.shift()];
  return (from.length ? '../'.repeat(from.length) : './') + to.join('/');
}

function typeScriptEdits(files: Files, file: string, moved: (file: string) => string): Edit[] {
  return [...files[file].matchAll(SPECIFIER)].flatMap(({ 0: specifier, index: start }) => {
    const path = specifiedPath(file, specifier);
    const forms = [path, `${path}.ts`, path.replace(/\.js$/, '.ts'), `${path.replace(/\/$/, '')}/index.ts`];
    const form = forms.findIndex((name) => Object.hasOwn(files, name));
    if (form < 0 || (moved(file) === file && moved(forms[form]) === forms[form])) return [];
    const text = relative(moved(file), moved(forms[form]).replace(/\.ts$/, ['.ts', '', '.js', ''][form]));
    return [{ file, start, end: start + specifier.length, text }];
  });
}

function shaderEdits(document: Document, from: string, to: string): Edit[] {
  const { file, tokens } = document;
  const oldPath = modulePath(from).join('::');
  /** The path as it must now be written, or undefined where it can stay. */
  const rewritten = (path: Token[]) => {
    const words = absolutePath(document, path, false);
    if (!words) return undefined;
    const length = [words.length - 1, words.length].find((n) => words.slice(0, n).join('::') === oldPath);
    if (length === undefined && !(file === from && path[0].text === 'super')) return undefined;
    const moved = length === undefined ? words : [...modulePath(to), ...words.slice(length)];
    const unfit = moved.find(nameObjection);
    if (unfit) throw new Error(`${file} imports from ${from}, and '${unfit}' cannot be part of a WGSL import.`);
    return ['package', ...moved];
  };

  const statements = document.importStatements.flatMap(({ start, end }) => {
    const items = document.imports.filter(({ path }) => start < path[0].start && path[0].start < end);
    if (!items.some(({ path }) => rewritten(path))) return [];
    const written = items.map(({ path, alias }) => {
      const words = rewritten(path) ?? path.map((token) => token.text);
      const name = (alias?.name ?? path[path.length - 1]).text;
      return {
        prefix: words.slice(0, -1).join('::'),
        item: words.at(-1) + (name === words.at(-1) ? '' : ` as ${name}`),
      };
    });
    const { path } = items[0];
    const prefix = path.slice(0, -1);
    // Where only the common prefix changes, the list keeps its layout and comments.
    const onlyPrefix = items.every(
      (each, i) => each.path.at(-2) === prefix.at(-1) && written[i].item.split(' ')[0] === each.path.at(-1)?.text,
    );
    const isPlain = prefix.every((token) => document.neighbour(token, -1)?.text !== '{');
    if (onlyPrefix && isPlain && written.every((each) => each.prefix === written[0].prefix)) {
      return [{ file, start: path[0].start, end: prefix[prefix.length - 1].end, text: written[0].prefix }];
    }
    return [{ file, start, end, text: written.map((each) => `import ${each.prefix}::${each.item}`).join(';\n') }];
  });

  const inline = tokens.flatMap((token, i) => {
    if (tokens[i - 1]?.text !== '::' || tokens[i + 1]?.text === '::' || inImport(document, token.start)) return [];
    const path = pathTo(document, token);
    const words = rewritten(path);
    return words ? [{ file, start: path[0].start, end: token.end, text: words.join('::') }] : [];
  });
  return [...statements, ...inline];
}

/** All the files, in their order. Throws where WGSL imports the file and could not spell its new name. */
export function moveFile(files: Files, from: string, to: string): Files {
  const moved = (file: string) => (file === from ? to : file);
  const staysShader = from.endsWith('.wgsl') && to.endsWith('.wgsl');
  const edits = Object.keys(files).flatMap((file) => {
    if (file.endsWith('.ts')) return typeScriptEdits(files, file, moved);
    return staysShader && file.endsWith('.wgsl') ? shaderEdits(documentOf(files, file), from, to) : [];
  });
  return Object.fromEntries(Object.entries(applyEdits(files, edits)).map(([file, text]) => [moved(file), text]));
}
