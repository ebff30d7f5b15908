/** Loads and stores, with what the race check and observers are told of them. */
import { CompileError } from '../../wgsl/errors';
import type { Action, Space } from '../interface';
import type { AccessKind } from '../races/keys';
import { viewOf } from '../runtime/views';
import type { Body } from './body';
import { convert, mismatch } from './conversions';
import {
  type Address,
  type Atom,
  addressOf,
  describe,
  type InMemory,
  isConstant,
  js,
  makeValue,
  type Operand,
  type Root,
  type Value,
} from './operands';
import { leavesOf, type Scalar, type Type } from './types';
import type { Span } from './unit';

/** The element of a typed array that holds a scalar. */
export function cellOf(place: Address, scalar: Scalar, offset = 0): string {
  const shift = scalar === 'f16' ? 1 : 2;
  const index = place.dynamic ? `(${addressOf(place, offset)}) >>> ${shift}` : (place.offset + offset) >>> shift;
  return `${place.root.id}${viewOf(scalar)}[${index}]`;
}

const decoded = (cell: string, scalar: Scalar) =>
  scalar === 'bool' ? `${cell} !== 0` : scalar === 'f16' ? `fromHalfBits(${cell})` : cell;

const encoded = (atom: Atom, scalar: Scalar) =>
  scalar === 'bool' ? `${js(atom)} ? 1 : 0` : scalar === 'f16' ? `halfBits(${js(atom)})` : js(atom);

const isShared = (root: Root) => root.space !== 'private' && root.space !== 'constant';

export function observeAccess(body: Body, span: Span, root: Root, action: Action, address: string, bytes: number) {
  if (!isShared(root)) return;
  root.actions.add(action);
  if (!body.unit.options.observe) return;
  const site = body.unit.site(span, { kind: 'access', action, space: root.space as Space, variable: root.name, bytes });
  body.observe('access', site, address);
}

/**
 * The call that tells the race check of one cell. A binding that cannot race has no shadow `s`. Where vectors are only
 * ever written whole, a read of one is told by its first component alone, and the rest have no shadow `r`.
 */
export function watchCell(
  body: Body,
  span: Span,
  root: Root,
  kind: AccessKind,
  address: string,
  bits = '0',
  follows = false,
): string {
  const key = body.unit.watch(span, root, kind);
  const offset = root.binding ? `${root.id}o + ` : '';
  const shadow = root.id + (follows && kind === 'read' ? 'r' : 's');
  const cell = `${shadow}, ${offset}${address}, ${key}, L`;
  return `if (${shadow}) races.${kind === 'read' ? `read(${cell})` : `access(${cell}, ${bits})`};`;
}

/** Comes after a store, so that it sees what was stored. */
export function watch(body: Body, span: Span, place: InMemory, kind: AccessKind, except?: string): void {
  const { root, type } = place;
  const { options, hasHalves } = body.unit;
  if (!options.races || !isShared(root)) return;
  for (const leaf of leavesOf(type)) {
    for (const offset of hasHalves && leaf.scalar !== 'f16' ? [0, 2] : [0]) {
      const bits = kind === 'write' ? cellOf(place, hasHalves ? 'f16' : 'i32', leaf.offset + offset) : undefined;
      const call = watchCell(body, span, root, kind, addressOf(place, leaf.offset + offset), bits, leaf.follows);
      body.emit(except ? `if (${addressOf(place, leaf.offset)} !== ${except}) ${call}` : call);
    }
  }
}

function read(body: Body, span: Span, place: InMemory): Value {
  const atoms = leavesOf(place.type).map(({ scalar, offset }) =>
    body.temporary(decoded(cellOf(place, scalar, offset), scalar)),
  );
  observeAccess(body, span, place.root, 'read', addressOf(place), place.type.layout.size);
  watch(body, span, place, 'read');
  return makeValue(place.type, atoms);
}

function write(body: Body, span: Span, place: InMemory, { atoms }: Value): void {
  for (const [i, { scalar, offset }] of leavesOf(place.type).entries())
    body.emit(`${cellOf(place, scalar, offset)} = ${encoded(atoms[i], scalar)};`);
  observeAccess(body, span, place.root, 'write', addressOf(place), place.type.layout.size);
  watch(body, span, place, 'write');
  if (!place.vector) return;
  place.root.splitsVectors = true;
  watch(body, span, place.vector, 'neighbour', addressOf(place));
}

export function partAt(place: InMemory, type: Type, offset: number, dynamic = place.dynamic): InMemory {
  const vector = place.type.kind === 'vector' ? place : undefined;
  return { ...place, type, offset: place.offset + offset, dynamic, vector };
}

export function elementAt(body: Body, place: InMemory, element: Type, stride: number, index: string): InMemory {
  return partAt(place, element, 0, body.temporary(`${place.dynamic ? `${place.dynamic} + ` : ''}${index} * ${stride}`));
}

function copy(body: Body, span: Span, to: InMemory, from: InMemory): void {
  const { type } = to;
  if (type.kind === 'array') {
    const i = body.temporary('0');
    const site = body.unit.site(span, { kind: 'loop' });
    body.emit(`for (; ${i} < ${type.count}; ${i}++) {`);
    // Each element is a turn of its own to an observer.
    if (body.unit.options.observe) body.emit(`T[${body.mark(site, 1)} + 1] = ${i};`);
    body.level += 2;
    const [target, source] = [to, from].map((place) => elementAt(body, place, type.element, type.stride, i));
    copy(body, span, target, source);
    body.level -= 2;
    body.emit('}');
  } else if (type.kind === 'struct' && type.hasArray) {
    for (const member of type.members)
      copy(body, span, partAt(to, member.type, member.offset), partAt(from, member.type, member.offset));
  } else write(body, span, to, read(body, span, from));
}

/** A value that has an array, in memory. */
export function stored(body: Body, value: Value | InMemory): InMemory {
  if (value.form !== 'value') return value;
  return { form: 'stored', type: value.type, ...body.unit.table(value.type, value.atoms) };
}

export function isCopyable(type: Type): boolean {
  if (type.kind === 'struct') return type.members.every((member) => isCopyable(member.type));
  return type.kind === 'array' ? type.count > 0 && isCopyable(type.element) : type.kind !== 'atomic';
}

/** WGSL's load rule: a reference becomes its value, and anything else stays as it is. */
export function load(body: Body, span: Span, operand: Operand): Operand {
  if (operand.form === 'local') {
    const [first, ...others] = operand.choices;
    if (!others.length) return makeValue(operand.type, first.atoms);
    const choose = (atom: Atom, i: number) =>
      body.temporary(others.map(({ when, atoms }) => `${when} ? ${js(atoms[i])} : `).join('') + js(atom));
    return makeValue(operand.type, first.atoms.map(choose));
  }
  if (operand.form !== 'reference' && operand.form !== 'stored') return operand;
  if (!isCopyable(operand.type))
    throw new CompileError(
      `${operand.type.name} cannot be read as a whole. An atomic needs atomicLoad, and a pointer \`&\`, as in arrayLength(&x).`,
    );
  if (!operand.type.hasArray) return read(body, span, operand);
  if (operand.form === 'stored') return operand;
  const snapshot = body.unit.slot('stored', operand.type);
  copy(body, span, snapshot, operand);
  return snapshot;
}

/** A loaded operand, as a value of this type. */
export function coerce(operand: Operand, type: Type): Value | InMemory {
  if (operand.form === 'value') return convert(operand, type);
  if (operand.form === 'stored' && operand.type.name === type.name) return operand;
  throw mismatch(type.name, describe(operand));
}

/** `source` is loaded already. */
export function store(body: Body, span: Span, target: Operand, source: Operand): void {
  if (target.form !== 'local' && target.form !== 'reference')
    throw new CompileError('Only a `var` can be assigned to, not a `let`, a constant or a parameter.');
  const value = coerce(source, target.type);
  if (target.form !== 'local') {
    if (!target.root.writable) throw new CompileError(`'${target.root.name}' is read-only.`);
    if (value.form === 'value' && !value.type.hasArray) write(body, span, target, value);
    else copy(body, span, target, stored(body, value));
    return;
  }
  // `v = v.yx` must read both before it writes either.
  const { atoms } = value as Value;
  const safe = atoms.length === 1 || isConstant(value) ? atoms : atoms.map((atom) => body.temporary(js(atom)));
  const leaves = leavesOf(target.type);
  for (const { when, atoms: names } of target.choices) {
    body.assignments.push(...names.map((name, i) => ({ name: js(name), scalar: leaves[i].scalar })));
    const assignments = names.map((name, i) => `${name} = ${js(safe[i])};`).join(' ');
    body.emit(when ? `if (${when}) { ${assignments} }` : assignments);
  }
}

export function clear(body: Body, place: InMemory): void {
  const start = `(${addressOf(place)}) >>> 2`;
  const words = Math.ceil(place.type.layout.size / 4);
  if (words > 16) body.emit(`pi.fill(0, ${start}, (${start}) + ${words});`);
  else for (let word = 0; word < words; word++) body.emit(`${cellOf(place, 'i32', 4 * word)} = 0;`);
}
