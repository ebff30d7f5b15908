/** Definitions, references and the outline. */
import { type Declaration, documentOf, type Kind } from './document';
import { signatureText } from './functions';
import { signatureOf, spelled } from './hover';
import { moduleMentions, original, shadersOf } from './names';
import type { Files, Span } from './tokens';
import { isMemberAccess, resolve } from './types';

export interface Location extends Span {
  file: string;
}

export const locationOf = ({ file, name }: Declaration): Location => ({ file, start: name.start, end: name.end });

export function declarationAt(files: Files, file: string, offset: number): Declaration | undefined {
  const document = documentOf(files, file);
  const token = document.wordAt(offset);
  return token && resolve(files, document, token);
}

export function definition(files: Files, file: string, offset: number): Location | undefined {
  const declaration = original(files, declarationAt(files, file, offset));
  if (declaration) return locationOf(declaration);
  const document = documentOf(files, file);
  const token = document.wordAt(offset);
  const mention = moduleMentions(files, document).find(({ path }) => path.at(-1) === token);
  return mention && { file: mention.module.file, start: 0, end: 0 };
}

/** Where its own name stands for it, the declaration included. */
export function mentionsOf(files: Files, declaration: Declaration, searched = shadersOf(files)): Location[] {
  return (declaration.scope ? [declaration.file] : searched).flatMap((file) => {
    const document = documentOf(files, file);
    return document.tokens
      .filter(({ text }) => text === declaration.name.text)
      .filter((token) => declaration.kind === 'member' || !isMemberAccess(document, token))
      .filter((token) => resolve(files, document, token) === declaration)
      .map(({ start, end }) => ({ file, start, end }));
  });
}

/** Its mentions in WGSL, and those of the other names under which it is imported. */
export function referencesTo(files: Files, declaration: Declaration): Location[] {
  const aliases = shadersOf(files)
    .flatMap((file) => documentOf(files, file).imports.flatMap(({ alias }) => alias ?? []))
    .filter((alias) => original(files, alias) === declaration);
  return [declaration, ...aliases].flatMap((each) => mentionsOf(files, each));
}

export interface OutlineItem extends Span {
  name: string;
  kind: Kind;
  detail: string;
  nameSpan: Span;
  children: OutlineItem[];
}

export function outline(files: Files, file: string): OutlineItem[] {
  const item = (declaration: Declaration): OutlineItem => {
    const { kind, name, start, end, type, children } = declaration;
    const detail = kind === 'fn' ? signatureText('', signatureOf(declaration)) : spelled(type);
    const members = kind === 'struct' ? children.map(item) : [];
    return { name: name.text, kind, detail, start, end, nameSpan: name, children: members };
  };
  return documentOf(files, file).globals.map(item);
}
