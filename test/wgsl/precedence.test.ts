import fc from 'fast-check';
import { expect, test } from 'vitest';
import { declared, parse, textOf } from '../../src/wgsl/parse';

/** A chain of one level, as `{ plain, grouped }`: as it is written, and with every parenthesis put in. */
const chain = (operators, operand, maxLength = 3) =>
  fc.array(fc.tuple(operators, operand), { minLength: 1, maxLength }).map(([[, first], ...rest]) =>
    rest.reduce(
      (left, [operator, right]) => ({
        plain: `${left.plain} ${operator} ${right.plain}`,
        grouped: `(${left.grouped} ${operator} ${right.grouped})`,
      }),
      first,
    ),
  );

const name = fc.constantFrom('a', 'b', '1').map((text) => ({ plain: text, grouped: text }));
const sum = chain(fc.constantFrom('+', '-'), chain(fc.constantFrom('*', '/', '%'), name));
const side = fc.oneof(sum, sum, chain(fc.constant('<<'), name, 2));
const comparison = chain(fc.constantFrom('<', '<=', '==', '!=', '>', '>='), side, 2);
const expression = fc.constantFrom('&&', '||').chain((operator) => chain(fc.constant(operator), comparison));

test('operators group by their precedence, and each node spans its own text', () => {
  fc.assert(
    fc.property(expression, ({ plain, grouped }) => {
      const module = parse(`const x = ${plain};`);
      const shown = (node) => {
        if (node.kind !== 'binary-expression') return textOf(module, node);
        expect([node.start, node.end]).toEqual([node.left.start, node.right.end]);
        return `(${shown(node.left)} ${node.operator.value} ${shown(node.right)})`;
      };
      expect(module.ast.diagnostics).toEqual([]);
      expect(shown(declared(module, 'const')[0].init)).toBe(grouped);
    }),
    { numRuns: 500 },
  );
});
