/** Reads and stores of variables and their parts. Vectors, structs and local arrays are values: keeping one copies it. */
import type { Layout, ScalarLayout, SequenceLayout } from '../../../wgsl/layout';
import type { Scope, Variable } from './scope';
import { StartOver } from './scope';
import { BITS, type BufferType, I32, isBuffer, isInteger, isNumber, isVector, refuse, vectorOf } from './types';
import {
  builtin,
  type Code,
  cast,
  converted,
  copied,
  looseNumber,
  make,
  narrowed,
  owned,
  type Reference,
  type Value,
} from './value';

export function read(scope: Scope, variable: Variable): Value {
  if (variable.known?.constant !== undefined) return variable.known as Value;
  scope.reads.push(variable);
  const { type, code, known } = variable;
  return { ...known, type, ...code, reference: { root: variable, path: [], target: code.cpu } };
}

/** Refuses a copy whose original has changed, where JavaScript would show the change. */
export function fresh(value: Value): Value {
  const { root, path } = value.reference ?? {};
  const stale = root?.stale;
  if (stale && (stale.has('') || !path?.[0] || stale.has(path[0])))
    refuse(
      `${root.label} is a copy, and its original has changed since. In JavaScript it would have changed too. Read the original again, or make the copy plain: vec3f(v), or an object of its members.`,
    );
  return value;
}

function partOf(whole: Value, type: Layout, step: string, suffix: Code): Value {
  const gpu = whole.gpu + suffix.gpu;
  const { reference } = whole;
  if (!reference) return { type, cpu: whole.cpu + suffix.cpu, gpu };
  const target = reference.offset
    ? `${reference.target}[${reference.offset} + ${suffix.cpu.slice(1, -1)}]`
    : reference.target + suffix.cpu;
  // An array of structs holds whatever numbers its maker put there.
  const fromOutside = isBuffer(reference.root.type) && reference.root.type.element.kind === 'struct';
  const cpu = fromOutside && (type.kind === 'scalar' || isVector(type)) ? copied(type, target) : target;
  return { type, cpu, gpu, reference: { root: reference.root, path: [...reference.path, step], target } };
}

const lengthOf = ({ element }: BufferType, array: string) =>
  isVector(element) ? `${array}.length / ${element.count}` : `${array}.length`;

export function member(whole: Value, name: string): Value {
  const { type } = whole;
  if (type.kind === 'struct') {
    const found = type.members.find((candidate) => candidate.name === name);
    if (found) return partOf(whole, found.layout, name, { cpu: `.${name}`, gpu: `.${name}` });
  }
  if (type.kind === 'array' && name === 'length') {
    if (!isBuffer(type)) return looseNumber(type.count ?? refuse('The length of this array is not known.'));
    return { type: I32, cpu: `(${lengthOf(type, whole.cpu)})`, gpu: make(I32, `${whole.gpu}.length`) };
  }
  const axes = [...name].map((axis) => 'xyzw'.indexOf(axis));
  if (!isVector(type) || axes.length > 4 || axes.some((axis) => axis < 0 || axis >= type.count))
    return refuse(`${type.name} has no member named ${name}.`);
  if (axes.length === 1) return partOf(whole, type.element, name, { cpu: `[${axes[0]}]`, gpu: `.${name}` });
  const cpu = `((v) => [${axes.map((axis) => `v[${axis}]`)}])(${fresh(whole).cpu})`;
  const swizzled = vectorOf(axes.length, type.element as ScalarLayout);
  return { type: swizzled, cpu, gpu: make(swizzled, `${whole.gpu}.${name}`) };
}

/** `label` names the array in a fault, and `at` is its place. */
export function element(scope: Scope, whole: Value, given: Value, label: string, at: string): Value {
  const { type } = whole;
  if (type.kind !== 'array' && !isVector(type)) refuse(`${label} is ${type.name}, which has no elements.`);
  const { count, element: part } = type as SequenceLayout;
  const index = given.type === BITS ? cast(given, I32) : isInteger(given.type) ? given : converted(given, I32);
  const constant = index.constant as number | undefined;
  if (constant !== undefined && (constant < 0 || constant >= (count ?? Infinity)))
    refuse(`${label} has no index ${constant}.`);
  const length = isBuffer(type) ? lengthOf(type, whole.cpu) : (count ?? refuse(`The length of ${label} is not known.`));
  const safe = constant !== undefined && count !== undefined;
  if (!safe) scope.risks++;
  const checked = safe ? `${constant}` : `$.index(${index.cpu}, ${length}, ${JSON.stringify(label)}, ${at})`;
  const value = partOf(whole, part, '', { cpu: `[${checked}]`, gpu: `[${index.gpu}]` });
  if (!isBuffer(type)) return value;
  if (scope.unit.atomic.has(type.binding)) {
    const address = builtin('&', part, value.gpu);
    return {
      ...value,
      gpu: builtin('atomicLoad', part, address),
      reference: { ...(value.reference as Reference), address },
    };
  }
  if (!isVector(part)) return value;
  const offset = `${part.count} * ${checked}`;
  const cpu = `((at) => [${Array.from({ length: part.count }, (_, k) => `${whole.cpu}[at + ${k}]`)}])(${offset})`;
  return { ...value, cpu, reference: { ...(value.reference as Reference), target: whole.cpu, offset } };
}

/** Marks the copies of which JavaScript would have changed a part along with `stored`. */
function outdateCopies(scope: Scope, stored: Reference): void {
  for (const variable of scope.variables) {
    const { root, path } = variable.copyOf ?? {};
    if (root !== stored.root || !path || stored.path.length <= path.length) continue;
    if (path.some((step, k) => step && stored.path[k] && step !== stored.path[k])) continue;
    variable.stale = (variable.stale ?? new Set<string>()).add(stored.path[path.length]);
  }
}

function noteStore(scope: Scope, { root, path }: Reference): void {
  if (isBuffer(root.type) && path.length) {
    scope.unit.written.add(root.type.binding);
    scope.stores++;
  } else if (root.kind === 'captured')
    refuse(`${root.label} is captured from outside, so it cannot be changed. Pass an array to store into.`);
  else if (!path.length && (root.kind === 'const' || isBuffer(root.type)))
    refuse(`${root.label} cannot be assigned to.`);
  else if (path.length && (root.kind === 'parameter' || root.copyOf))
    refuse(
      `${root.label} is a copy, so changing a part of it would not change the original, as it would in JavaScript. Assign to the original, or build a new value.`,
    );
}

export function store(scope: Scope, target: Value, given: Value): Code {
  const reference = target.reference ?? refuse('Only a variable, or a part of one, can be assigned to.');
  const { root, path, offset, address } = reference;
  noteStore(scope, reference);
  outdateCopies(scope, reference);
  if (!path.length && target.type.kind !== 'scalar')
    Object.assign(root, { copyOf: given.reference ?? root.copyOf, stale: undefined });
  // As in a typed array, an integer takes the sign of the element that it is stored in.
  const asElement = path.length && isInteger(target.type) && isInteger(given.type);
  const value = owned(asElement ? cast(given, target.type as ScalarLayout) : converted(given, target.type));
  const cpu = offset ? `$.store(${reference.target}, ${offset}, ${value.cpu})` : `${reference.target} = ${value.cpu}`;
  return {
    cpu,
    gpu: address ? builtin('atomicStore', target.type, address, value.gpu) : `${target.gpu} = ${value.gpu}`,
  };
}

const ATOMICS: Record<string, string> = {
  atomicAdd: 'a + b',
  atomicMin: 'Math.min(a, b)',
  atomicMax: 'Math.max(a, b)',
};

export function atomic(scope: Scope, name: string, args: Value[], label: string, at: string): Value {
  const [array, index, operand] = args;
  if (args.length !== 3 || !isBuffer(array.type) || !isInteger(array.type.element) || !isNumber(operand.type))
    return refuse(`std.${name} needs an i32 or u32 array of the loop, an index and a number.`);
  if (!scope.unit.atomic.has(array.type.binding)) {
    scope.unit.atomic.add(array.type.binding);
    throw new StartOver();
  }
  const type = array.type.element as ScalarLayout;
  const slot = element(scope, array, index, label, at);
  const reference = slot.reference as Reference;
  noteStore(scope, reference);
  const value = name === 'atomicAdd' && isInteger(operand.type) ? cast(operand, type) : converted(operand, type);
  const position = reference.target.slice(array.cpu.length + 1, -1);
  const cpu = `$.atomic(${array.cpu}, ${position}, ${value.cpu}, (a, b) => ${narrowed(type, ATOMICS[name])})`;
  return { type, cpu, gpu: builtin(name, type, reference.address as string, value.gpu) };
}
