/**
 * wesl 0.7.31 reads `a && b + c < d` as `(a && b + c) < d`: after an operand that binds more tightly, it does not look
 * for operators of the levels in between. This mends its tree, and can go once the parser is right.
 */
import { type AbstractElem, type BinaryExpression, childElems } from 'wesl/core';

/** Loosest first. WGSL lets the other operators mix with none of a looser level but these. */
const LEVELS = [
  ['||', '&&'],
  ['==', '!=', '<', '<=', '>', '>='],
  ['+', '-', '<<', '>>', '&', '|', '^'],
  ['*', '/', '%'],
];

const levelOf = ({ operator }: BinaryExpression) => LEVELS.findIndex((level) => level.includes(operator.value));

/** In place, since parents and scopes hold the node. */
function rotate(node: BinaryExpression): void {
  const { left, operator, right } = node;
  if (left.kind !== 'binary-expression' || levelOf(left) >= levelOf(node)) return;
  const inner: BinaryExpression = {
    ...left,
    left: left.right,
    operator,
    right,
    start: left.right.start,
    end: node.end,
  };
  rotate(inner);
  Object.assign(node, { left: left.left, operator: left.operator, right: inner });
}

export function mendPrecedence(node: AbstractElem): void {
  for (const child of childElems(node)) mendPrecedence(child);
  if (node.kind === 'binary-expression') rotate(node);
}
