/** Members, swizzles and indices, of values and of references. */
import { CompileError } from '../../wgsl/errors';
import type { Body } from './body';
import { concretize, mismatch } from './conversions';
import { elementAt, load, partAt, stored } from './memory';
import { type Atom, describe, isKnown, js, type Local, makeValue, type Operand, type Value } from './operands';
import { isInteger, type Part, partsOf, type Scalar, vectorType } from './types';
import type { Span } from './unit';

/** `p.x` and `p[i]` mean `(*p).x` and `(*p)[i]`. */
const pointee = (operand: Operand): Operand =>
  operand.form === 'pointer' ? { ...operand, form: 'reference' } : operand;

const atomsOf = (atoms: Atom[], { first, type }: Omit<Part, 'name'>) => atoms.slice(first, first + type.width);

function select(base: Exclude<Operand, { form: 'texture' }>, part: Omit<Part, 'name'>): Operand {
  if (base.form === 'value') return makeValue(part.type, atomsOf(base.atoms, part));
  if (base.form !== 'local') return partAt(base, part.type, part.offset);
  const choices = base.choices.map(({ when, atoms }) => ({ when, atoms: atomsOf(atoms, part) }));
  return { form: 'local', type: part.type, choices };
}

export function member(body: Body, span: Span, operand: Operand, name: string): Operand {
  const base = pointee(operand);
  if (base.form !== 'texture') {
    const { type } = base;
    const found = type.kind === 'struct' && type.members.find((candidate) => candidate.name === name);
    if (found) return select(base, found);
    const letters = /^[xyzw]+$/.test(name) ? 'xyzw' : 'rgba';
    const indices = [...name].map((letter) => letters.slice(0, type.width).indexOf(letter));
    if (type.kind === 'vector' && indices.length <= 4 && !indices.includes(-1)) {
      if (indices.length === 1) return select(base, partsOf(type)[indices[0]]);
      const { atoms } = load(body, span, base) as Value;
      const picked = indices.map((i) => atoms[i]);
      return makeValue(vectorType(indices.length, type.scalar as Scalar), picked);
    }
  }
  throw new CompileError(`${describe(base)} has no member '${name}'.`);
}

/** `span` is what is indexed. */
export function index(body: Body, span: Span, operand: Operand, subscript: Value): Operand {
  let base = pointee(operand);
  if (base.form === 'texture' || !('element' in base.type))
    throw new CompileError(`${describe(base)} has no elements.`);
  if (subscript.type.kind !== 'scalar' || !isInteger(subscript.type.scalar))
    throw mismatch('an integer', subscript.type.name);
  const [at] = subscript.atoms;
  const { count, stride } = base.type;
  if (isKnown(at) && Number(at) >= 0 && Number(at) < count) {
    const { element } = base.type;
    return select(base, { type: element, offset: Number(at) * stride, first: Number(at) * element.width });
  }
  if (isKnown(at) && base.form === 'value') throw new CompileError(`Index ${at} is outside ${base.type.name}.`);

  const i = js(isKnown(at) ? Number(at) : at);
  const length = count || ('root' in base && `${base.root.id}n`);
  const site = body.unit.site(span, { kind: 'index' });
  body.emit(`if (${i} >>> 0 >= ${length}) m.outOfBounds(L, ${site}, ${i}, ${length});`);

  if (base.form === 'value') base = concretize(base);
  const { element } = base.type as Extract<typeof base.type, { element: unknown }>;
  if (base.form === 'value' && base.type.hasArray) base = stored(body, base);
  if (base.form !== 'value' && base.form !== 'local') return elementAt(body, base, element, stride, i);
  const parts = partsOf(base.type);
  const choices = (base.form === 'value' ? [{ when: '', atoms: base.atoms }] : base.choices).flatMap((outer) =>
    parts.map((part, n) => ({
      when: `${outer.when && `${outer.when} && `}${i} === ${n}`,
      atoms: atomsOf(outer.atoms, part),
    })),
  );
  const chosen: Local = { form: 'local', type: element, choices };
  return base.form === 'value' ? load(body, span, chosen) : chosen;
}
