/** Gives each host number in an expression the type that its place calls for, as WGSL does for a literal. */
import { type ExpressionElem, elemScalar, isAbstract, type RefIdentElem, typeOfExpr } from 'wesl/core';
import type { Module } from '../parse';

/** In `module`, the host numbers are abstract integers. Where nothing calls for another type, they become f32. */
export function numberTypes(module: Module, root: ExpressionElem, wanted = 'f32'): Map<RefIdentElem, string> {
  const types = new Map<RefIdentElem, string>();

  /** Undefined where it is still open. */
  function scalarOf(expression: ExpressionElem): string | undefined {
    const type = elemScalar(typeOfExpr(expression, module));
    if (type?.scalar === 'abstract-float') return 'f32';
    return type && !isAbstract(type) && type.scalar !== 'bool' ? type.scalar : undefined;
  }

  function together(expressions: ExpressionElem[], fallback: string): void {
    const scalar = expressions.map(scalarOf).find(Boolean) ?? fallback;
    for (const expression of expressions) settle(expression, scalar);
  }

  function settle(expression: ExpressionElem, scalar: string): void {
    if (expression.kind === 'ref') types.set(expression, scalar);
    else if (expression.kind === 'call-expression') together(expression.arguments, scalarOf(expression) ?? scalar);
    else if ('expression' in expression) settle(expression.expression, scalar);
    else if ('base' in expression) {
      settle(expression.base, scalar);
      if (expression.kind === 'component-expression') settle(expression.access, 'u32');
    } else if (expression.kind === 'binary-expression') {
      const { left, right, operator } = expression;
      const integer = scalar[0] === 'f' ? 'u32' : scalar;
      if (/^(<<|>>)$/.test(operator.value)) {
        settle(left, integer);
        settle(right, 'u32');
      } else if (/^[&|^]$/.test(operator.value)) together([left, right], integer);
      else together([left, right], /^[-+*/%]$/.test(operator.value) ? scalar : 'f32');
    }
  }

  settle(root, wanted);
  return types;
}
