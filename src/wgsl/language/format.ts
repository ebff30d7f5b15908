/** Sets indentation and spacing. Like TypeScript's formatter it keeps the author's line breaks, and changes only blanks. */
import { nesting, type Token, tokenize } from './tokens';

const INDENT = '  ';
const TAKES_A_SPACE = /^(?:if|else|for|while|switch|return|case|const_assert|let|var|const)$/;

const endsOperand = (token: Token | undefined) =>
  token !== undefined &&
  (token.kind === 'symbol' ? /^[)\]]$/.test(token.text) : token.text !== '<' && !TAKES_A_SPACE.test(token.text));

/** Whether a space goes between two tokens of a line. `earlier` is the token before them. */
function spaced(earlier: Token | undefined, left: Token, right: Token, inImport: boolean): boolean {
  if (/^(?:[,;:.)\]]|::|\+\+|--)$/.test(right.text) || right.kind === 'template') return false;
  if (/^(?:[@.([!~]|::)$/.test(left.text) || (left.kind === 'template' && left.text === '<')) return false;
  if (left.text === '{' || right.text === '}') return !inImport && left.text + right.text !== '{}';
  if (right.text === '(' || right.text === '[') {
    if (endsOperand(left)) return left.text === ')' && right.text === '(';
  }
  return !/^[-*&]$/.test(left.text) || endsOperand(earlier);
}

const sameTokens = (a: Token[], b: Token[]) => a.length === b.length && a.every(({ text }, i) => text === b[i].text);

export function format(text: string): string {
  const tokens = tokenize(text);
  const newline = text.includes('\r\n') ? '\r\n' : '\n';
  /** For each open bracket, the depth of the line that it stands for. */
  const open: { token: Token; depth: number }[] = [];
  const code: Token[] = [];
  let [result, depth, statementDepth, inImport, inAttributes] = ['', 0, 0, false, true];

  function depthOf(token: Token): number {
    const [bracket, last] = [open.at(-1), code.at(-1)];
    if (bracket && nesting(token) < 0) return bracket.depth;
    const inList = bracket !== undefined && bracket.token.text !== '{';
    const continues = !inAttributes && !inList && token.text !== '{' && !/^[;{},]$/.test(last?.text ?? ';');
    return (bracket ? bracket.depth + 1 : 0) + Number(continues);
  }

  tokens.forEach((token, i) => {
    const left = tokens[i - 1];
    const gap = text.slice(left?.end ?? 0, token.start);
    const breaks = gap.split(/\r\n|[\n\r]/).length - 1;
    if (left && breaks) {
      depth = depthOf(token);
      result += newline.repeat(Math.min(breaks, 2)) + INDENT.repeat(depth);
    } else if (left?.kind === 'comment' || (left && token.kind === 'comment')) {
      // Comments that are lined up stay so.
      result += gap || ' ';
    } else if (left) {
      const wouldMerge = () => !sameTokens(tokenize(left.text + token.text), [left, token]);
      const isRisky = gap && token.kind !== 'template' && wouldMerge();
      // So do statements that share a line.
      if (left.text === ';' && open.at(-1)?.token.text === '{' && token.text !== '}' && gap) result += gap;
      else if (spaced(code.at(-2), left, token, inImport) || isRisky) result += ' ';
    }
    result += token.text;
    if (token.kind === 'comment') return;

    const last = code.at(-1)?.text ?? ';';
    const inList = open.length > 0 && open[open.length - 1].token.text !== '{';
    if (!inList && /^[;{},]$/.test(last)) [statementDepth, inAttributes] = [depth, true];
    if (!inList && token.text !== '@' && last !== '@' && token.text !== '(') inAttributes = false;
    if (token.text === 'import' || token.text === ';') inImport = token.text === 'import';
    if (token.text === '{' || token.text === '}') {
      // A bracket left open ends with its statement.
      while (open.length && open[open.length - 1].token.text !== '{') open.pop();
    }
    if (nesting(token) > 0) open.push({ token, depth: token.text === '{' ? statementDepth : depth });
    else if (nesting(token) < 0 && (inList || token.text === '}')) open.pop();
    code.push(token);
  });

  // A comment left open would take the last line break in.
  const formatted = [result + newline, result].find((each) => sameTokens(tokenize(each), tokens));
  return tokens.length ? (formatted ?? text) : '';
}
