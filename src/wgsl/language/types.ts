/**
 * Types, values and layouts. A question is put to the parser as a tiny module of just the declarations that it depends on,
 * from whichever file or scope, so that broken code elsewhere cannot spoil the answer.
 */
import { evalConstExpr, type Type, typeOfDecl, typeToString } from 'wesl/core';
import { declared, parse } from '../parse';
import { layoutOf } from '../reflect';
import { type Declaration, type Document, documentOf } from './document';
import { original, resolveName } from './names';
import { type Files, partner, type Token } from './tokens';

/** Declarations from different scopes may share a name, so each gets a number after this letter. */
const MARK = 'ǂ';
export const unmarked = (text: string) => text.replace(/ǂ\d+/g, '');

function ask(files: Files, question: Declaration | { document: Document; expression: Token[] }) {
  const needed: Declaration[] = [];
  const nameOf = (declaration: Declaration) => {
    if (!needed.includes(declaration)) needed.push(declaration);
    return `${declaration.name.text}${MARK}${needed.indexOf(declaration)}`;
  };
  const write = (document: Document, tokens: Token[]) =>
    tokens
      .filter((token, i) => token.text !== '::' && tokens[i + 1]?.text !== '::')
      .map((token) => {
        const declaration = original(files, resolveName(files, document, token));
        return declaration ? nameOf(declaration) : token.text;
      })
      .join(' ');
  function restate(declaration: Declaration): string {
    const { kind, template, type, value, children } = declaration;
    const document = documentOf(files, declaration.file);
    const part = (before: string, tokens: Token[]) => (tokens.length ? before + write(document, tokens) : '');
    const name = nameOf(declaration);
    if (kind === 'fn') return `fn ${name}()${part(' -> ', type)} {}`;
    if (kind === 'struct') {
      const whole = children.filter((member) => member.type.length);
      return `struct ${name} {${whole.map((m) => `${part('', m.attributes)} ${m.name.text}${part(': ', m.type)}`)}}`;
    }
    const variable = `var${part('', template) || '<function>'}`;
    const keyword = kind === 'const' || kind === 'alias' || kind === 'override' ? kind : variable;
    return `${keyword} ${name}${part(': ', type)}${keyword === variable && type.length ? '' : part(' = ', value)};`;
  }

  const lines =
    'kind' in question ? [restate(question)] : [`const it = ${write(question.document, question.expression)};`];
  for (let i = needed[0] === question ? 1 : 0; i < needed.length; i++) lines.push(restate(needed[i]));
  const module = parseOrNothing(lines.join('\n'));
  const kinds = ['const', 'gvar', 'override', 'alias', 'struct'] as const;
  const element = kinds.flatMap((kind) => [...declared(module, kind)]).find(({ start }) => start === 0);
  const ident = element && ('decl' in element.name ? element.name.decl : element.name).ident;
  const type: Type = ident ? typeOfDecl(ident, module) : { kind: 'unknown' };
  return { module, element, type, needed };
}

/** What is nested too deeply has no known type. */
function parseOrNothing(code: string) {
  try {
    return parse(code);
  } catch {
    return parse('');
  }
}

/** As a person would write it. Undefined if it is not known. */
export function typeName(type: Type): string | undefined {
  // For a name such as `constructor`, the parser finds something that is no type.
  if (!type.kind || type.kind === 'unknown') return undefined;
  const short = (_: string, shape: string, scalar: string) => shape + (scalar === 'f16' ? 'h' : scalar[0]);
  return unmarked(typeToString(type)).replace(/(vec\d|mat\dx\d)<([fiu]\d\d)>/g, short);
}

export function factsOf(files: Files, declaration: Declaration) {
  const { module, element, type } = ask(files, declaration);
  const constant = element?.kind === 'const' && element.init ? evalConstExpr(element.init, module) : undefined;
  const value = constant?.kind === 'scalar' ? String(constant.value) : undefined;
  return { type, value, layout: layoutOf(module, type) };
}

/** The tokens of `a.b[i](x)` that end just before `index`. */
function operandBefore({ tokens }: Document, index: number): Token[] {
  let i = index - 1;
  for (;;) {
    const token = tokens[i];
    if (token?.kind === 'word') {
      if (!/^(?:\.|::)$/.test(tokens[i - 1]?.text)) break;
      i -= 2;
    } else if (token && (/^[)\]]$/.test(token.text) || token.kind === 'template')) {
      i = partner(tokens, i);
      const ahead = tokens[i - 1];
      const isCallee =
        ahead?.kind === 'template' || (ahead?.kind === 'word' && !/^(?:return|if|while|switch)$/.test(ahead.text));
      if (tokens[i]?.text === '(' && !isCallee) break;
      i--;
    } else return [];
  }
  return tokens.slice(i, index);
}

/** What stands before the dot at `index`, with a pointer followed. */
export function ownerOf(files: Files, document: Document, index: number): { type: Type; struct?: Declaration } {
  const { type: written, needed } = ask(files, { document, expression: operandBefore(document, index) });
  const type = written.kind === 'ptr' ? written.elem : written;
  return { type, struct: type.kind === 'struct' ? needed[Number(type.name.split(MARK)[1])] : undefined };
}

export const isMemberAccess = (document: Document, token: Token) => document.neighbour(token, -1)?.text === '.';

export function typeOfAccess(files: Files, document: Document, token: Token): Type {
  return ask(files, { document, expression: operandBefore(document, document.before(token.end) + 1) }).type;
}

/** The declaration of any word, a member after a dot included. */
export function resolve(files: Files, document: Document, token: Token): Declaration | undefined {
  if (!isMemberAccess(document, token)) return resolveName(files, document, token);
  const { struct } = ownerOf(files, document, document.before(token.start));
  return struct?.children.find(({ name }) => name.text === token.text);
}
