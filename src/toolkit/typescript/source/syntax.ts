/** The part of JavaScript that `'use gpu'` code may use, and what such a function takes from around it. */
import { type AnyNode, type FunctionExpression, type Identifier, parseExpressionAt } from 'acorn';
import type { Mistake } from './find';

export interface Parsed {
  node: FunctionExpression;
  /** What to add to a node's offset to get the offset in the text. */
  shift: number;
}

export function parseFunction(text: string): Parsed {
  const bare = text.startsWith('(') ? '' : (/^[^\s{/]+/.exec(text)?.[0] ?? '');
  // The blanked arrow makes room for the bracket after a bare parameter.
  const source = bare ? `function (${bare})${text.slice(bare.length).replace(' ', '')}` : `function  ${text}`;
  const node = parseExpressionAt(source, 0, { ecmaVersion: 'latest', locations: true }) as FunctionExpression;
  return { node, shift: -'function  '.length };
}

const SUPPORTED = new Set(
  `ArrayExpression AssignmentExpression BinaryExpression BlockStatement BreakStatement CallExpression
  ConditionalExpression ContinueStatement EmptyStatement ExpressionStatement ForStatement Identifier IfStatement Literal
  LogicalExpression MemberExpression NewExpression ObjectExpression Property ReturnStatement UnaryExpression
  UpdateExpression VariableDeclaration VariableDeclarator WhileStatement`.split(/\s+/),
);

/** The compiler recurses, and would overflow the stack. */
const MOST_LEVELS = 200;
const TOO_DEEP = ['Such deep nesting, or so long a chain,', 'Split it up with const.'];
const INNER_FUNCTION = ['A function inside another', "Move it out, and mark it 'use gpu' too."];
const DESTRUCTURING = ['Destructuring', 'Give each value a name of its own.'];
const OTHER_LOOP = 'Write for (let k = 0; k < n; k++), or a while loop.';
const ADVICE: Record<string, string[]> = {
  ArrowFunctionExpression: INNER_FUNCTION,
  FunctionExpression: INNER_FUNCTION,
  FunctionDeclaration: INNER_FUNCTION,
  ObjectPattern: DESTRUCTURING,
  ArrayPattern: DESTRUCTURING,
  AssignmentPattern: ['A default value', 'Pass the argument.'],
  ForOfStatement: ['for...of', OTHER_LOOP],
  ForInStatement: ['for...in', OTHER_LOOP],
  DoWhileStatement: ['do...while', OTHER_LOOP],
  SwitchStatement: ['switch', 'Use if and else.'],
  LabeledStatement: ['A label', 'Move the loops into a function, and return from it.'],
  SequenceExpression: ['The comma operator', 'Write separate statements.'],
  SpreadElement: ['Spreading', 'List the values.'],
  RestElement: ['A rest parameter', 'List the parameters.'],
  TemplateLiteral: ['Text'],
  ChainExpression: ['?.'],
  ThisExpression: ['this', 'Pass the values as arguments.'],
};

/** What is wrong with this node itself: the thing's name, and advice. */
function objection(node: AnyNode, parent: AnyNode): string[] | undefined {
  if (!SUPPORTED.has(node.type))
    return ADVICE[node.type] ?? [node.type.replace(/(Statement|Expression|Declaration)$/, '').toLowerCase()];
  if ('operator' in node && /^(\?\?=?|&&=|\|\|=|in|instanceof|typeof|void|delete)$/.test(node.operator))
    return [node.operator];
  switch (node.type) {
    case 'Literal':
      if (/^(number|boolean)$/.test(typeof node.value) || node.value === 'use gpu') return undefined;
      return [typeof node.value === 'string' ? 'Text' : `${node.raw}`, 'Only numbers, true and false are.'];
    case 'VariableDeclaration':
      return node.kind === 'let' || node.kind === 'const' ? undefined : [node.kind, 'Use let or const.'];
    case 'Property':
      return node.computed || node.key.type !== 'Identifier' ? ['A computed or quoted key'] : undefined;
    case 'ArrayExpression':
      return node.elements.includes(null) ? ['A hole in an array'] : undefined;
    case 'AssignmentExpression':
    case 'UpdateExpression':
      if (parent.type === 'ExpressionStatement' || (parent.type === 'ForStatement' && parent.test !== node)) return;
      return [`${node.operator} inside an expression`, 'Make it a statement of its own.'];
  }
  return undefined;
}

function childrenOf(node: AnyNode): AnyNode[] {
  if (node.type === 'Property') return [node.value];
  if (node.type === 'MemberExpression' && !node.computed) return [node.object];
  return Object.values(node)
    .flat()
    .filter((child) => typeof child?.type === 'string');
}

const declaredBy = (node: AnyNode) =>
  childrenOf(node)
    .flatMap((child) => (child.type === 'VariableDeclaration' ? child.declarations : []))
    .map(({ id }) => (id as Identifier).name);

/** Offsets are in the function's text. `captured` has each outer name with its first line there, from 1. */
export function examine(text: string): { mistakes: Mistake[]; captured: Map<string, number> } {
  const mistakes: Mistake[] = [];
  const captured = new Map<string, number>();
  let parsed: Parsed;
  try {
    parsed = parseFunction(text);
  } catch (error) {
    const { message, pos } = error as SyntaxError & { pos: number };
    const start = pos - 'function  '.length;
    return { mistakes: [{ message: `${message.replace(/ \(\d+:\d+\)$/, '')}.`, start, end: start + 1 }], captured };
  }
  function visit(node: AnyNode, parent: AnyNode, declared: string[], level = 0): void {
    const [thing, advice = ''] = level > MOST_LEVELS ? TOO_DEEP : (objection(node, parent) ?? []);
    if (thing) {
      const message = `${thing} is not supported in a 'use gpu' function. ${advice}`.trim();
      const start = node.start + parsed.shift;
      const end = Math.min(node.end + parsed.shift, `${text}\n`.indexOf('\n', start));
      mistakes.push({ message, start, end });
    } else if (node.type === 'Identifier') {
      if (!declared.includes(node.name) && !captured.has(node.name)) captured.set(node.name, node.loc?.start.line ?? 1);
    } else {
      const inner = [...declared, ...declaredBy(node)];
      for (const child of childrenOf(node)) visit(child, node, inner, level + 1);
    }
  }
  const { params, body } = parsed.node;
  const names = params.map((parameter) => (parameter as Identifier).name);
  for (const part of [...params, body]) visit(part, parsed.node, names);
  return { mistakes, captured };
}
