/** What an expression is at compile time. */
import type { Binding } from '../../wgsl/reflect';
import type { Action, Space } from '../interface';
import type { Type } from './types';

/** One scalar: a constant, or the name of a JavaScript variable. Abstract integers are bigints. */
export type Atom = string | number | bigint | boolean;

export interface Value {
  form: 'value';
  type: Type;
  atoms: Atom[];
}

/** A variable in memory. All of an invocation's own memory is one root, and so are the constant tables. */
export interface Root {
  /** The prefix of its memory's names in the generated code. */
  id: string;
  space: Space | 'private' | 'constant';
  name: string;
  writable: boolean;
  /** Where it starts in its memory. */
  base: number;
  type?: Type;
  binding?: Binding;
  actions: Set<Action>;
  /** Whether a component of one of its vectors is ever written alone. */
  splitsVectors?: boolean;
}

/** A byte address, `dynamic + offset`. */
export interface Address {
  root: Root;
  offset: number;
  dynamic?: string;
}

export interface InMemory extends Address {
  /** `stored` is a value that has an array. Nothing changes it. */
  form: 'reference' | 'pointer' | 'stored';
  type: Type;
  /** For a component, its vector. */
  vector?: InMemory;
}

/** A reference to a `var` that is held in JavaScript variables. A dynamic index gives it several choices. */
export interface Local {
  form: 'local';
  type: Type;
  choices: { when: string; atoms: Atom[] }[];
}

export interface TextureHandle {
  form: 'texture';
  root: Root;
  type?: undefined;
}

export type Operand = Value | InMemory | Local | TextureHandle;

export const makeValue = (type: Type, atoms: Atom[]): Value => ({ form: 'value', type, atoms });

export const isKnown = (atom: Atom) => typeof atom !== 'string';

export const isConstant = (operand: Operand) => operand.form === 'value' && operand.atoms.every(isKnown);

export function js(atom: Atom): string {
  if (typeof atom === 'string') return atom;
  const text = typeof atom === 'bigint' ? `${atom}n` : Object.is(atom, -0) ? '-0' : String(atom);
  return text[0] === '-' ? `(${text})` : text;
}

export function addressOf({ dynamic, offset }: Address, further = 0): string {
  const fixed = offset + further;
  return dynamic ? (fixed ? `${dynamic} + ${fixed}` : dynamic) : `${fixed}`;
}

export function describe(operand: Operand): string {
  if (operand.form === 'texture') return 'a texture';
  return operand.form === 'pointer' ? `a pointer to ${operand.type.name}` : operand.type.name;
}
