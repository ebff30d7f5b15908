/** Atomics, barriers, and the other builtins that take pointers. */
import { BARRIERS } from '../../runtime/barriers';
import type { Template } from '../body';
import { plain } from '../constructors';
import { convert } from '../conversions';
import { cellOf, load, observeAccess, watch } from '../memory';
import { addressOf, type InMemory, js, makeValue } from '../operands';
import { scalarType, structType } from '../types';
import { type Builtin, type Builtins, type Call, refuse } from './builtin';

function pointer(call: Call, takes: (pointer: InMemory) => boolean): InMemory {
  const [first] = call.args;
  if (first.form === 'pointer' && takes(first)) return first;
  throw refuse(call);
}

/** `next` gives the new value from the old one and the arguments. Without it, this only reads. */
function atomic(call: Call, next?: Template) {
  const { body, span, args } = call;
  const place = pointer(call, ({ type }) => type.kind === 'atomic');
  const type = scalarType(place.type.scalar as 'i32' | 'u32');
  const given = args.slice(1).map((arg) => js(convert(plain(arg), type).atoms[0]));
  const cell = cellOf(place, type.scalar);
  const old = body.temporary(cell);
  if (next) body.emit(`${cell} = ${next(old, ...given)};`);
  const action = next ? 'atomic write' : 'atomic read';
  observeAccess(body, span, place.root, action, addressOf(place), 4);
  // Only another binding of the same buffer can reach an atomic as plain memory.
  if (place.root.binding) watch(body, span, place, action);
  return { old: makeValue(type, [old]), given };
}

const modify = (next: Template): Builtin => [2, (call) => atomic(call, next).old];

function barrier({ body, span }: Call, name: keyof typeof BARRIERS): null {
  body.unit.fences.set(body.wait(span, 'barrier'), BARRIERS[name]);
  return null;
}

export const SHARED_MEMORY: Builtins = {
  atomicLoad: [1, (call) => atomic(call).old],
  atomicStore: [2, (call) => atomic(call, (_, value) => value) && null],
  atomicExchange: modify((_, value) => value),
  atomicAdd: modify((old, value) => `${old} + ${value}`),
  atomicSub: modify((old, value) => `${old} - ${value}`),
  atomicAnd: modify((old, value) => `${old} & ${value}`),
  atomicOr: modify((old, value) => `${old} | ${value}`),
  atomicXor: modify((old, value) => `${old} ^ ${value}`),
  atomicMin: modify((old, value) => `Math.min(${old}, ${value})`),
  atomicMax: modify((old, value) => `Math.max(${old}, ${value})`),
  atomicCompareExchangeWeak: [
    3,
    (call) => {
      const { old, given } = atomic(call, (found, wanted, value) => `${found} === ${wanted} ? ${value} : ${found}`);
      const type = structType(`__atomic_compare_exchange_result_${old.type.name}`, [
        { name: 'old_value', type: old.type },
        { name: 'exchanged', type: scalarType('bool') },
      ]);
      return makeValue(type, [...old.atoms, call.body.temporary(`${old.atoms[0]} === ${given[0]}`)]);
    },
  ],

  workgroupBarrier: [0, (call) => barrier(call, 'workgroupBarrier')],
  storageBarrier: [0, (call) => barrier(call, 'storageBarrier')],
  textureBarrier: [0, (call) => barrier(call, 'textureBarrier')],
  workgroupUniformLoad: [
    1,
    (call) => {
      const place = pointer(call, ({ root }) => root.space === 'workgroup');
      barrier(call, 'workgroupBarrier');
      const value =
        place.type.kind === 'atomic' ? atomic(call).old : load(call.body, call.span, { ...place, form: 'reference' });
      barrier(call, 'workgroupBarrier');
      return value;
    },
  ],

  arrayLength: [
    1,
    (call) => {
      const { root } = pointer(call, ({ type }) => type.kind === 'array' && !type.count);
      return makeValue(scalarType('u32'), [`${root.id}n`]);
    },
  ],
};
