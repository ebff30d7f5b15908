/** Moves values into shared memory and out again. Where there is none, ordinary memory keeps the same rules. */
import type { NumberArray } from '../../gpu/element-type';
import { usage } from '../../gpu/errors';
import { fieldPath, visitObjects } from '../values';

/** False unless the page is cross-origin isolated. */
export const canShare = typeof SharedArrayBuffer === 'function';

type ArrayType = (new (source: ArrayBufferLike | NumberArray) => NumberArray) & { BYTES_PER_ELEMENT: number };

const isTypedArray = (value: unknown): value is NumberArray => ArrayBuffer.isView(value) && 'length' in value;
const typeOf = (array: NumberArray) => array.constructor as ArrayType;

/**
 * V8 does not count shared memory when it decides whether to collect, so dead arrays would pile up over the repeats.
 * Each has an ordinary buffer of its size beside it, which is counted, and costs no memory as it is never touched.
 */
const sharedBuffers = new WeakMap<ArrayBufferLike, ArrayBuffer | undefined>();
let newBytes = 0;

export function sharedZeros(Type: ArrayType, length: number): NumberArray {
  if (!Number.isInteger(length) || length < 0)
    throw usage(`The length of an array must be a whole number from 0, but is ${length}.`);
  const buffer = new (canShare ? SharedArrayBuffer : ArrayBuffer)(length * Type.BYTES_PER_ELEMENT);
  sharedBuffers.set(buffer, canShare ? new ArrayBuffer(Math.min(buffer.byteLength, 2 ** 28)) : undefined);
  newBytes += buffer.byteLength;
  return new Type(buffer);
}

/** The bytes of shared memory made since the last call. */
export function takeNewBytes(): number {
  const bytes = newBytes;
  newBytes = 0;
  return bytes;
}

export function sharedCopy<Data>(data: Data): Data {
  const copies = new Map<object, unknown>();
  function copy(value: unknown, path: string): unknown {
    if (Object(value) !== value) return value;
    const object = value as object;
    if (copies.has(object)) return copies.get(object);
    if (isTypedArray(object)) {
      if (sharedBuffers.has(object.buffer)) return object;
      const array = sharedZeros(typeOf(object), object.length);
      array.set(object);
      copies.set(object, array);
      return array;
    }
    if (!Array.isArray(object) && Object.getPrototypeOf(object) !== Object.prototype) {
      const what = `${path || 'the data'} is a ${object.constructor?.name ?? 'bare object'}`;
      throw usage(`Threads can share numbers, text, typed arrays, lists and plain objects, but ${what}.`);
    }
    const isList = Array.isArray(object);
    const fields = isList ? [] : {};
    copies.set(object, fields);
    for (const [name, field] of Object.entries(object))
      Reflect.set(fields, name, copy(field, fieldPath(path, isList ? Number(name) : name)));
    return fields;
  }
  return frozen(copy(data, '') as Data);
}

/** Each thread has its own copy of all but the typed arrays. Freezing makes a write an error, and not a lost one. */
export function frozen<Data>(data: Data): Data {
  visitObjects(data, (value) => ArrayBuffer.isView(value) || Object.freeze(value));
  return data;
}

/** A copy in ordinary memory, which later loops cannot change and which every API accepts. */
export function unsharedCopy<Value>(value: Value): Value {
  const root = [structuredClone(value)];
  const isShared = (field: unknown): field is NumberArray =>
    isTypedArray(field) && !(field.buffer instanceof ArrayBuffer);
  visitObjects(root, (holder) => {
    if (ArrayBuffer.isView(holder)) return;
    for (const [key, field] of holder instanceof Map ? holder : Object.entries(holder)) {
      if (!isShared(field)) continue;
      const copy = new (typeOf(field))(field);
      if (holder instanceof Map) holder.set(key, copy);
      else Reflect.set(holder, key, copy);
    }
  });
  return root[0];
}
