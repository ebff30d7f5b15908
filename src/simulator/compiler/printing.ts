/** `printf` and `assert`. As on the GPU, an assertion's values are evaluated even when it holds. */
import { printsOf } from '../../wgsl/print/calls';
import type { Statement } from '../../wgsl/tree';
import type { Body } from './body';
import { toScalar } from './conversions';
import { condition, plainValue } from './expressions';
import { js } from './operands';
import { isAbstract } from './types';

/** Whether the statement was one of the two. */
export function compilePrint(body: Body, node: Statement): boolean {
  const { prints } = printsOf(body.unit.shader.module);
  const number = prints.findIndex(({ statement }) => statement === node);
  if (number < 0) return false;
  const print = prints[number];
  const holds = print.condition ? js(condition(body, print.condition)) : 'false';
  const numbers = print.values.flatMap(({ expression, scalar }) => {
    const value = plainValue(body, expression);
    return (isAbstract(value.type.scalar) ? toScalar(value, scalar) : value).atoms.map((atom) => `+${js(atom)}`);
  });
  body.emit(`if (!${holds}) m.print(L, ${number}, [${numbers}]);`);
  return true;
}
