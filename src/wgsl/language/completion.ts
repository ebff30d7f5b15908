import { stdTypes, type Type, texelFormats } from 'wesl/core';
import { type Declaration, type Document, documentOf, type Kind } from './document';
import { FUNCTIONS, signatureText } from './functions';
import {
  type Description,
  describe,
  describeAttribute,
  describeBuiltin,
  describeBuiltinValue,
  signatureOf,
  spelled,
} from './hover';
import {
  absolutePath,
  enclosingList,
  inImport,
  inLibrary,
  moduleAt,
  modulePath,
  original,
  pathTo,
  shadersOf,
  visibleAt,
  vocabularyAt,
} from './names';
import type { Files, Span, Token } from './tokens';
import { ownerOf, typeName } from './types';
import {
  ACCESS_MODES,
  ADDRESS_SPACES,
  ATTRIBUTES,
  DECLARATION_KEYWORDS,
  nameObjection,
  STATEMENT_KEYWORDS,
  typeHelp,
  VOCABULARIES,
} from './words';

export interface Completion {
  label: string;
  kind: Kind | 'keyword' | 'type' | 'module' | 'word';
  detail?: string;
  /** Worked out only for the item that is selected. */
  describe?(): Description | undefined;
}

const words = (labels: string[], kind: Completion['kind'], about = describeBuiltin): Completion[] =>
  labels.map((label) => ({ label, kind, describe: () => about(label) }));

const TYPES = words(stdTypes.filter(typeHelp), 'type');
const BUILTINS = [...FUNCTIONS].map(([label, { signatures }]) => ({
  ...words([label], 'fn')[0],
  detail: signatureText('', signatures[0]),
}));

function offer(files: Files, named: Declaration): Completion {
  const declaration = original(files, named) ?? named;
  const { kind, type } = declaration;
  const detail = kind === 'fn' ? signatureText('', signatureOf(declaration)) : spelled(type);
  return { label: named.name.text, kind, detail, describe: () => describe(files, declaration) };
}

/** The components, the usual runs of them, and whatever one more letter makes of what is typed. */
function swizzles(vector: Type & { kind: 'vector' }, typed: string): Completion[] {
  const labels = ['xyzw', 'rgba'].flatMap((all) => {
    const letters = [...all.slice(0, vector.size)];
    const fits = typed.length <= 4 && [...typed].every((letter) => letters.includes(letter));
    const longer = fits ? [typed, ...letters.map((letter) => typed + letter)] : [];
    return [...letters, ...letters.map((_, i) => all.slice(0, i + 1)), ...longer];
  });
  return [...new Set(labels)]
    .filter((label) => label && label.length <= 4)
    .map((label) => {
      const type = label.length === 1 ? vector.elem : { ...vector, size: label.length as 2 | 3 | 4 };
      return { label, kind: 'member', detail: typeName(type) };
    });
}

function members(files: Files, document: Document, dot: number, typed: string): Completion[] {
  const { type, struct } = ownerOf(files, document, dot);
  if (struct) return struct.children.map((member) => offer(files, member));
  if (type.kind === 'vector') return swizzles(type, typed);
  if (type.kind !== 'struct') return [];
  return type.members.map((member) => ({ label: member.name, kind: 'member', detail: typeName(member.type) }));
}

/** What may follow the `::` at `index`: a file's declarations, or a folder's files. */
function inModule(files: Files, document: Document, index: number): Completion[] {
  const owner = document.tokens[index - 1];
  const path = owner && absolutePath(document, importPrefix(document, index) ?? pathTo(document, owner));
  if (!path) return [];
  const below = shadersOf(files)
    .filter((file) => file !== document.file && (path.length || !inLibrary(file)))
    .map(modulePath)
    .flatMap((other) => (path.every((word, i) => word === other[i]) ? (other[path.length] ?? []) : []));
  const globals = moduleAt(files, path)?.globals ?? [];
  const names = [...new Set(below)].filter((name) => !nameObjection(name));
  return [...globals.map((global) => offer(files, global)), ...words(names, 'module', () => undefined)];
}

/** The `::` before the import list that is open at `index`, or -1. */
function openList({ tokens }: Document, index: number): number {
  for (let i = index, depth = 0; tokens[i] && tokens[i].text !== 'import'; i--) {
    depth += Number(tokens[i].text === '}') - Number(tokens[i].text === '{');
    if (depth < 0) return i - 1;
  }
  return -1;
}

/** The path up to the `::` at `index` in an import, which may be unfinished and inside lists. */
function importPrefix(document: Document, index: number): Token[] | undefined {
  const { tokens } = document;
  if (!tokens[index] || !inImport(document, tokens[index].start)) return undefined;
  let first = index - 1;
  while (tokens[first - 1]?.text === '::') first -= 2;
  const outer = importPrefix(document, openList(document, first)) ?? [];
  return [...outer, ...tokens.slice(first, index).filter((token) => token.kind === 'word')];
}

function candidates(files: Files, document: Document, offset: number, typed: string): Completion[] {
  const index = document.before(offset);
  const previous = document.tokens[index]?.text ?? ';';
  if (previous === '.') return members(files, document, index, typed);
  if (previous === '@') return words(Object.keys(ATTRIBUTES), 'word', describeAttribute);
  if (previous === '::') return inModule(files, document, index);
  if (previous === 'import') return words(['package', 'kernelpad', 'super'], 'keyword');
  if (inImport(document, offset))
    return /[{,]/.test(previous) ? inModule(files, document, openList(document, index)) : [];
  const vocabulary = vocabularyAt(document, offset);
  if (vocabulary) return words(VOCABULARIES[vocabulary], 'word', describeBuiltinValue);
  if (/^(?:let|var|const|override|alias|fn|struct)$/.test(previous)) return [];

  const isTemplate = previous === '<' || previous === ',';
  const list = isTemplate ? enclosingList(document, offset, '<') : undefined;
  const slot = list ? `${list.callee.text.replace(/^(texture_storage).*/, '$1')} ${list.argument}` : '';
  if (/^(?:var|ptr) 0/.test(slot)) return words(Object.keys(ADDRESS_SPACES), 'word');
  if (/^(?:var 1|ptr 2|texture_storage 1)/.test(slot)) return words(Object.keys(ACCESS_MODES), 'word');
  if (slot === 'texture_storage 0') return words(texelFormats.trim().split(/\s+/), 'word');

  const visible = visibleAt(files, document, offset).map((declaration) => offer(files, declaration));
  if (previous === ':' || previous === '->' || /^(?:(?:array|atomic|bitcast|vec\d|mat\dx\d) 0|ptr 1)/.test(slot)) {
    return [...visible.filter(({ kind }) => kind === 'struct' || kind === 'alias'), ...TYPES];
  }
  const values = [...visible, ...BUILTINS, ...TYPES];
  if (document.bodies.some(({ start, end }) => start < offset && offset <= end)) {
    return [...values, ...words(STATEMENT_KEYWORDS, 'keyword')];
  }
  if (enclosingList(document, offset)?.isAttribute) return values;
  // Within a declaration, all that is not a type or a value is a new name.
  const around = document.globals.findLast(({ start }) => start < offset);
  const isOpen =
    around && !document.tokens.slice(document.before(around.end), index + 1).some(({ text }) => /[;}]/.test(text));
  if (!isOpen) return previous === '>' ? [] : words(DECLARATION_KEYWORDS, 'keyword');
  return around.kind === 'fn' || around.kind === 'struct' ? [] : [...values, ...words(['true', 'false'], 'keyword')];
}

/** The likeliest first. The span is the word that an item replaces. */
export function complete(files: Files, file: string, offset: number): Span & { items: Completion[] } {
  const document = documentOf(files, file);
  const last = document.tokens[document.before(offset)];
  const touched = last?.end >= offset ? last : undefined;
  const { start, end } = touched?.kind === 'word' ? touched : { start: offset, end: offset };
  const inComment = document.comments.some(
    (comment) => comment.start < offset && offset < comment.end + Number(!comment.text.endsWith('*/')),
  );
  if (inComment || touched?.kind === 'string' || touched?.kind === 'number') return { start, end, items: [] };
  const seen = new Set<string>();
  const items = candidates(files, document, start, document.text.slice(start, offset));
  return { start, end, items: items.filter(({ label }) => !seen.has(label) && seen.add(label)) };
}
