/** Subgroup and quad builtins. A lane leaves its arguments in the exchange, waits, and finds its result there. */
import { withNumbers } from '../../runtime/numbers';
import { EXCHANGE_WORDS, type SubgroupCall } from '../../runtime/subgroups';
import type { Template } from '../body';
import { plain } from '../constructors';
import { concretize, convert, NARROW } from '../conversions';
import { type Atom, js, makeValue, type Value } from '../operands';
import { scalarOperator } from '../operators';
import { isInteger, type Scalar, scalarType, type Type, vectorType } from '../types';
import { type Builtin, type Builtins, type Call, operands, refuse } from './builtin';
import { extreme } from './numeric';

const BOOL = scalarType('bool');

function exchange({ body, span }: Call, atoms: Atom[], result: Type, operation: SubgroupCall): Value {
  body.unit.need('subgroups');
  const word = (i: number) => `X[L * ${EXCHANGE_WORDS} + ${i}]`;
  for (const [i, atom] of atoms.entries()) body.emit(`${word(i)} = +${js(atom)};`);
  body.unit.subgroupCalls.set(body.wait(span, 'subgroup'), operation);
  const component = (i: number) => body.temporary(NARROW[result.scalar as Scalar](word(i)));
  return makeValue(
    result,
    Array.from({ length: result.width }, (_, i) => component(i)),
  );
}

function numbers(call: Call): Value {
  const value = concretize(operands(call, 'number', 1).values[0]);
  if (value.type.kind === 'matrix') throw refuse(call);
  return value;
}

type Combining = Extract<SubgroupCall, { combine: unknown }>;

const combining = (operator: string, kind: Combining['kind'] = 'reduce', isLogical = false): Builtin => [
  1,
  (call) => {
    const { type, atoms } = isLogical ? convert(plain(call.args[0]), BOOL) : numbers(call);
    const scalar = type.scalar as Scalar;
    const template: Template | undefined =
      operator === '<' || operator === '>' ? extreme(operator, scalar) : scalarOperator(operator, scalar);
    if (!template) throw refuse(call);
    const combine = withNumbers<Combining['combine']>('a, b', `return ${template('a', 'b')};`);
    return exchange(call, atoms, type, { kind, width: type.width, combine, identity: operator === '*' ? 1 : 0 });
  },
];

const shuffle = (count: number, source: Extract<SubgroupCall, { kind: 'shuffle' }>['source']): Builtin => [
  count,
  (call) => {
    const { type, atoms } = numbers(call);
    const amounts = call.args.slice(1).map((arg) => concretize(plain(arg)));
    if (amounts.some((amount) => amount.type.kind !== 'scalar' || !isInteger(amount.type.scalar))) throw refuse(call);
    const given = [...atoms, ...amounts.flatMap((amount) => amount.atoms)];
    return exchange(call, given, type, { kind: 'shuffle', width: type.width, source });
  },
];

export const SUBGROUPS: Builtins = {
  subgroupAdd: combining('+'),
  subgroupMul: combining('*'),
  subgroupMin: combining('<'),
  subgroupMax: combining('>'),
  subgroupAnd: combining('&'),
  subgroupOr: combining('|'),
  subgroupXor: combining('^'),
  subgroupAll: combining('&', 'reduce', true),
  subgroupAny: combining('|', 'reduce', true),
  subgroupInclusiveAdd: combining('+', 'inclusive'),
  subgroupInclusiveMul: combining('*', 'inclusive'),
  subgroupExclusiveAdd: combining('+', 'exclusive'),
  subgroupExclusiveMul: combining('*', 'exclusive'),
  subgroupBroadcast: shuffle(2, (_, id) => id),
  subgroupBroadcastFirst: shuffle(1, (_, __, first) => first),
  subgroupShuffle: shuffle(2, (_, id) => id),
  subgroupShuffleXor: shuffle(2, (own, mask) => own ^ mask),
  subgroupShuffleUp: shuffle(2, (own, delta) => own - delta),
  subgroupShuffleDown: shuffle(2, (own, delta) => own + delta),
  quadBroadcast: shuffle(2, (own, id) => (own & ~3) + id),
  quadSwapX: shuffle(1, (own) => own ^ 1),
  quadSwapY: shuffle(1, (own) => own ^ 2),
  quadSwapDiagonal: shuffle(1, (own) => own ^ 3),
  subgroupElect: [0, (call) => exchange(call, [], BOOL, { kind: 'elect' })],
  subgroupBallot: [
    1,
    (call) => exchange(call, convert(plain(call.args[0]), BOOL).atoms, vectorType(4, 'u32'), { kind: 'ballot' }),
  ],
};
