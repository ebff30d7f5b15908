/** Splits any text, however broken, into WGSL's tokens. */
import { endOfBlockComment } from '../comments';

export interface Span {
  start: number;
  end: number;
}

export interface Token extends Span {
  kind: 'word' | 'number' | 'string' | 'comment' | 'symbol' | 'template';
  text: string;
}

const SPACE = /[\s\u0085\u200e\u200f]*/y;
const PATTERNS = [
  ['word', /[_\p{XID_Start}]\p{XID_Continue}*/uy],
  ['number', /0x[\da-f]*\.?[\da-f]*(?:p[+-]?\d+)?\w*|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?\w*/iy],
  ['comment', /\/\/[^\r\n]*/y],
  ['string', /"(?:[^"\\\r\n]|\\.)*"?/y],
  ['symbol', /<<=?|>>=?|->|::|&&|\|\||\+\+|--|[-+*/%&|^<>=!]=|./suy],
] as const;

function tokenAt(text: string, start: number): Token {
  const upTo = (kind: Token['kind'], end: number) => ({ kind, start, end, text: text.slice(start, end) });
  if (text.startsWith('/*', start)) return upTo('comment', endOfBlockComment(text, start));
  for (const [kind, pattern] of PATTERNS) {
    pattern.lastIndex = start;
    if (pattern.test(text)) return upTo(kind, pattern.lastIndex);
  }
  return upTo('symbol', start + 1);
}

const ENDS_TEMPLATES = /^(?:[;{:]|(?:[-+*/%&|^]|<<|>>)?=)$/;

/** The brackets of `array<f32>` are told from comparisons by the specification's "template list discovery". */
export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let pending: { token: Token; depth: number }[] = [];
  let depth = 0;
  let previous: Token | undefined;
  for (let offset = 0; ; ) {
    SPACE.lastIndex = offset;
    SPACE.test(text);
    if (SPACE.lastIndex >= text.length) return tokens;
    const token = tokenAt(text, SPACE.lastIndex);
    const open = pending.at(-1);
    if (token.text[0] === '>' && open?.depth === depth) {
      Object.assign(token, { kind: 'template', text: '>', end: token.start + 1 });
      open.token.kind = 'template';
      pending.pop();
    } else if (token.text === '<' && previous?.kind === 'word') pending.push({ token, depth });
    else if (token.text === '(' || token.text === '[') depth++;
    else if (/^(?:[)\]]|&&|\|\|)$/.test(token.text)) {
      pending = pending.filter((each) => each.depth < depth);
      if (token.text.length === 1) depth = Math.max(0, depth - 1);
    } else if (ENDS_TEMPLATES.test(token.text)) [pending, depth] = [[], 0];
    if (token.kind !== 'comment') previous = token;
    tokens.push(token);
    offset = token.end;
  }
}

/** 1 for an opening bracket of any kind, -1 for a closing one. */
export function nesting({ kind, text }: Token): number {
  if (kind === 'template') return text === '<' ? 1 : -1;
  return kind !== 'symbol' ? 0 : '([{'.includes(text) ? 1 : ')]}'.includes(text) ? -1 : 0;
}

/** The index of the bracket that pairs with this one within its statement, or -1. */
export function partner(tokens: Token[], index: number): number {
  const step = nesting(tokens[index]);
  for (let i = index, depth = 0; step && tokens[i] && !/^[;{}]$/.test(tokens[i].text); i += step) {
    depth += nesting(tokens[i]);
    if (!depth) return i;
  }
  return -1;
}

export interface Edit extends Span {
  file: string;
  text: string;
}

export type Files = Record<string, string>;

export function applyEdits(files: Files, edits: Edit[]): Files {
  const edited = { ...files };
  for (const { file, start, end, text } of edits.toSorted((a, b) => b.start - a.start)) {
    edited[file] = edited[file].slice(0, start) + text + edited[file].slice(end);
  }
  return edited;
}
