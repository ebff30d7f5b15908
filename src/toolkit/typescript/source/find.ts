/** Finds the functions marked `'use gpu'` in TypeScript, and blanks their types so that offsets and lines hold. */
// @ts-expect-error: sucrase keeps the types of its parser in another folder
import { parse as untypedParse } from 'sucrase/dist/esm/parser/index.js';
// @ts-expect-error: as above
import { TokenType } from 'sucrase/dist/esm/parser/tokenizer/types.js';
import type { parse as Parse } from 'sucrase/dist/types/parser';

/** Sucrase throws errors of other kinds too, as for a stray `@` or code that is nested very deeply. */
function parse(source: string): ReturnType<typeof Parse> {
  try {
    return untypedParse(source, false, true, false);
  } catch (error) {
    throw error instanceof SyntaxError ? error : new SyntaxError((error as Error).message);
  }
}

/** Offsets are in the file. */
export interface Mistake {
  message: string;
  start: number;
  end: number;
}

export interface Found {
  name: string;
  /** From the parameters to the end of the body. */
  start: number;
  end: number;
  arrow: boolean;
  /** As `Site` has them. */
  text: string;
  types: Record<number, string>;
}

const blank = (text: string) => text.replace(/[^\r\n]/g, ' ');
const GPU_TYPE = /^([fiu]32|vec[234][fiu])$/;
const ALIAS = /^(?:export\s+)?type\s+([\w$]+)\s*=\s*([\w$]+(?:\[\])*)\s*(?:;|$)/gm;

/** Throws a `SyntaxError` where the file does not parse. */
export function findFunctions(source: string): { found: Found[]; mistakes: Mistake[] } {
  const { tokens, scopes } = parse(source);
  const word = (index: number) => (tokens[index] ? source.slice(tokens[index].start, tokens[index].end) : '');
  const before = (index: number) => tokens.findLastIndex((token, at) => at < index && !token.isType);
  const found: Found[] = [];
  const mistakes: Mistake[] = [];
  const refuse = (message: string, from: number, to = from) =>
    mistakes.push({ message, start: tokens[from].start, end: tokens[to].end });

  const aliases = new Map([...source.matchAll(ALIAS)].map(([, name, type]) => [name, type]));
  const followed = (type: string, depth = 0): string =>
    type.replace(/^[\w$]+/, (name) =>
      aliases.has(name) && depth < 8 ? followed(`${aliases.get(name)}`, depth + 1) : name,
    );

  function nameBefore(first: number): string {
    const previous = before(first);
    const name = word(/^[=:]$/.test(word(previous)) ? before(previous) : previous);
    return /^[\p{L}_$][\p{L}\d_$]*$/u.test(name) && !/^(function|return|default)$/.test(name) ? name : 'anonymous';
  }

  function read(first: number, last: number, body: number): Found {
    const { start } = tokens[first];
    const types: Found['types'] = {};
    let text = '';
    for (let index = first; index <= last; index++) {
      const from = index;
      while (tokens[from].isType && tokens[index + 1].isType) index++;
      const anchor = text.length;
      const piece = source.slice(start + anchor, tokens[index].end);
      if (!tokens[from].isType) {
        const isArrow = index === body - 1 && word(index) === '=>';
        text += isArrow || tokens[index].type === TokenType.nonNullAssertion ? blank(piece) : piece;
        continue;
      }
      text += blank(piece);
      const type = source.slice(tokens[from].end, tokens[index].end).trim();
      if (word(from) === ':') types[anchor] = followed(type);
      if (word(from) === 'as' && GPU_TYPE.test(followed(type)))
        refuse(`\`as ${type}\` converts nothing. Write ${type}(...) to convert.`, from, index);
    }
    return { name: nameBefore(first), start, end: tokens[last].end, arrow: word(body - 1) === '=>', text, types };
  }

  for (const [index, token] of tokens.entries()) {
    if (token.isType || !/^(['"])use gpu\1$/.test(word(index)) || token.start < (found.at(-1)?.end ?? 0)) continue;
    if (index > 0 && !/^[{;}]$/.test(word(index - 1))) continue;
    if (word(index + 1) === ':') continue;
    // A function has one scope for its body, and after it one that starts at its parameters.
    const functions = scopes.slice(0, -1).filter((scope) => scope.isFunctionScope);
    const at = functions.findIndex((scope) => scope.startTokenIndex === index - 1);
    const whole = at < 0 ? undefined : functions[at + 1];
    if (!whole) {
      refuse("'use gpu' must be the first statement of a function.", index);
      continue;
    }
    const first = tokens.findIndex((candidate, position) => position >= whole.startTokenIndex && !candidate.isType);
    const heading = [before(first), before(before(first)), before(before(before(first)))];
    const modifier = heading.find((position, step) => {
      const between = heading.slice(0, step).map(word).join(' ');
      return /^(async|\*)$/.test(word(position)) && /^(function|[\w$]+( function)?)?$/.test(between);
    });
    if (modifier !== undefined) refuse("A 'use gpu' function cannot be async or a generator.", modifier);
    found.push(read(first, whole.endTokenIndex - 1, index - 1));
  }
  return { found, mistakes };
}
