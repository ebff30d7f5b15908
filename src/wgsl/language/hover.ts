import { type Layout, namedLayout, openTail, type StructLayout } from '../layout';
import { type Declaration, documentOf } from './document';
import { FUNCTIONS, functionHelp, signatureText } from './functions';
import { original, vocabularyAt } from './names';
import type { Files, Span, Token } from './tokens';
import { factsOf, isMemberAccess, resolve, typeName, typeOfAccess, unmarked } from './types';
import { ACCESS_MODES, ADDRESS_SPACES, ATTRIBUTES, BUILTIN_VALUES, entryOf, typeHelp } from './words';

export interface Description {
  /** WGSL. */
  code: string;
  /** Markdown. */
  help: string;
}

/** On one line, spaced as written. */
export const spelled = (tokens: Token[]) =>
  tokens.map((token, i) => (i && tokens[i - 1].end < token.start ? ' ' : '') + token.text).join('');

const fieldText = ({ name, type }: Declaration) => `${name.text}: ${spelled(type)}`;

export const signatureOf = ({ kind, children, type }: Declaration) => ({
  parameters: children.map(fieldText),
  result: kind === 'fn' && type.length ? ` -> ${spelled(type)}` : '',
});

/** The comments directly above a declaration, or else the one after it on its line. */
export function commentOn(files: Files, { file, start, end }: Declaration): string {
  const { comments, text } = documentOf(files, file);
  const alone = (offset: number) => !text.slice(text.lastIndexOf('\n', offset) + 1, offset).trim();
  const found: Token[] = [];
  for (const comment of comments.filter((each) => each.end <= start).reverse()) {
    if (!/^[ \t]*\r?\n[ \t]*$/.test(text.slice(comment.end, found[0]?.start ?? start)) || !alone(comment.start)) break;
    found.unshift(comment);
  }
  const next = comments.find((comment) => comment.start >= end);
  if (!found.length && next && /^[;, \t]*$/.test(text.slice(end, next.start))) found.push(next);
  const plain = found.map((comment) => comment.text.replace(/^\/[/*]+ ?|\s*\*\/$/g, '')).join('\n');
  // A comment is text: it must not bring in a link or a picture.
  return plain.replace(/[\\[\]<>*_#|]/g, '\\$&').replace(/`[^`]*`/g, (code) => code.replace(/\\(.)/g, '$1'));
}

function layoutTable(struct: StructLayout): string {
  const tail = openTail(struct);
  const rows = struct.members.flatMap(({ name, offset, layout }, i) => {
    const row = (at: number, size: number | string, what: string) => `| ${at} | ${size} | ${what} |`;
    const member = `\`${name}: ${unmarked(layout.name)}\``;
    if (name === tail?.name) return row(offset, `${tail.layout.stride} each`, member);
    const padding = (struct.members[i + 1]?.offset ?? struct.size) - offset - layout.size;
    return [row(offset, layout.size, member), ...(padding ? [row(offset + layout.size, padding, '*padding*')] : [])];
  });
  const whole = tail ? `Aligned to ${struct.align} bytes.` : sizeText(struct);
  return [`${whole}\n`, '| Offset | Bytes | Member |', '| --: | --: | :-- |', ...rows].join('\n');
}

function sizeText(layout: Layout): string {
  if (layout.kind !== 'array') return `${layout.size} bytes, aligned to ${layout.align}.`;
  const padding = layout.stride - layout.element.size;
  const stride = `Elements are ${layout.stride} bytes apart${padding ? `, of which ${padding} are padding` : ''}.`;
  return layout.count === undefined ? stride : `${layout.size} bytes. ${stride}`;
}

export function describe(files: Files, declaration: Declaration): Description {
  const { kind, name, attributes, template, parent } = declaration;
  const comment = commentOn(files, declaration);
  const prefix = attributes.length ? spelled(attributes) + (kind === 'fn' ? '\n' : ' ') : '';
  if (kind === 'fn')
    return { code: `${prefix}fn ${signatureText(name.text, signatureOf(declaration))}`, help: comment };

  const { type, value, layout } = factsOf(files, declaration);
  const notes = [comment];
  if (kind === 'member' && parent) {
    const struct = factsOf(files, parent).layout as StructLayout | undefined;
    const member = struct?.members.find((each) => each.name === name.text);
    if (member) notes.push(`At byte ${member.offset} of \`${parent.name.text}\`. ${sizeText(member.layout)}`);
  } else if (layout?.kind === 'struct' && (kind === 'struct' || template.length)) notes.push(layoutTable(layout));
  else if (layout && (template.length || kind === 'alias')) notes.push(sizeText(layout));
  notes.push(...attributes.map((token) => entryOf(BUILTIN_VALUES, token.text)?.[1] ?? ''));
  const help = notes.filter(Boolean).join('\n\n');
  if (kind === 'struct') return { code: `struct ${name.text}`, help };

  const written = spelled(declaration.type) || (kind === 'alias' ? '' : typeName(type));
  const keyword = kind === 'member' || kind === 'parameter' ? '' : `${kind}${spelled(template)} `;
  const shown = value ?? (kind === 'alias' || kind === 'override' ? spelled(declaration.value) : '');
  return { code: `${prefix}${keyword}${name.text}${written ? `: ${written}` : ''}${shown && ` = ${shown}`}`, help };
}

export function describeBuiltin(name: string): Description | undefined {
  const signatures = FUNCTIONS.get(name)?.signatures.map((each) => `fn ${signatureText(name, each)}`);
  if (signatures) return { code: signatures.join('\n'), help: functionHelp(name) };
  const help = typeHelp(name) ?? entryOf(ADDRESS_SPACES, name) ?? entryOf(ACCESS_MODES, name);
  const size = /^(?:vec[234][fiuh]|mat[234]x[234][fh])$/.test(name) ? ` ${sizeText(namedLayout(name))}` : '';
  return help ? { code: name, help: help + size } : undefined;
}

export function describeAttribute(name: string): Description | undefined {
  const [parameters, help] = entryOf(ATTRIBUTES, name) ?? [];
  return help ? { code: `@${name}${parameters && `(${parameters})`}`, help } : undefined;
}

export function describeBuiltinValue(name: string): Description | undefined {
  const [type, help] = entryOf(BUILTIN_VALUES, name) ?? [];
  return help ? { code: `${name}: ${type}`, help } : undefined;
}

export function hover(files: Files, file: string, offset: number): (Description & Span) | undefined {
  const document = documentOf(files, file);
  const token = document.wordAt(offset);
  if (!token) return undefined;
  const declaration = original(files, resolve(files, document, token));
  let description: Description | undefined;
  if (declaration) description = describe(files, declaration);
  else if (isMemberAccess(document, token)) {
    const type = typeName(typeOfAccess(files, document, token));
    description = type ? { code: `${token.text}: ${type}`, help: '' } : undefined;
  } else if (document.neighbour(token, -1)?.text === '@') description = describeAttribute(token.text);
  else if (vocabularyAt(document, token.start)) description = describeBuiltinValue(token.text);
  else description = describeBuiltin(token.text);
  return description && { ...description, start: token.start, end: token.end };
}
