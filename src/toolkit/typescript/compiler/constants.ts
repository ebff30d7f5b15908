/** What a function captures becomes a constant of its WGSL. */
import { arrayLayout, type ScalarLayout } from '../../../wgsl/layout';
import { describeValue } from '../../../wgsl/scalars';
import type { Capture } from './captures';
import { callLibrary } from './library';
import { commonScalar } from './operators';
import type { Scope, Variable } from './scope';
import { BOOL, ELEMENTS, refuse } from './types';
import { converted, literal, looseNumber, type Value } from './value';

export const MAX_ELEMENTS = 1024;

function table(scope: Scope, capture: Capture, label: string): Value {
  const { length, constructor: kind } = capture.value as unknown[];
  if (!(length >= 1 && length <= MAX_ELEMENTS))
    refuse(
      `${label} has ${length} elements, and a captured list can have 1 to ${MAX_ELEMENTS}. Pass it to gpu.for as an argument.`,
    );
  const elements = capture.elements();
  if (!elements.every((element) => typeof element === 'number'))
    refuse(`${label} is captured, so it can hold only numbers.`);
  const values = elements.map((element) => looseNumber(element));
  const scalar: ScalarLayout = ELEMENTS[kind.name] ?? commonScalar(values);
  const numbers = values.map((value) => converted(value, scalar).constant as number);
  const type = arrayLayout(scalar, length);
  const { tables } = scope.unit;
  const same = tables.find((other) => other.type.name === type.name && `${other.numbers}` === `${numbers}`);
  const name = same?.name ?? `$table${tables.length}`;
  if (!same) tables.push({ name, label, type, numbers });
  const root: Variable = { label, code: { cpu: name, gpu: `${name}.$` }, type, kind: 'captured' };
  return { type, ...root.code, reference: { root, path: [], target: name } };
}

export function constantOf(scope: Scope, capture: Capture, label: string): Value {
  const { value, tag } = capture;
  if (typeof value === 'number') return looseNumber(value, scope.site.floats.includes(label));
  if (typeof value === 'boolean') return literal(BOOL, value);
  if (tag && Array.isArray(value))
    return callLibrary(
      tag,
      capture.elements().map((x) => looseNumber(x as number)),
      '',
    );
  if (Array.isArray(value) || ArrayBuffer.isView(value)) return table(scope, capture, label);
  if (typeof value === 'object' && value && 'byteLength' in value)
    refuse(
      `${label} is an array on the GPU, which cannot be captured. Make it a parameter, and pass it as an argument.`,
    );
  return refuse(
    `${label} is ${describeValue(value)}. A 'use gpu' function can capture numbers, true and false, vectors, short lists of numbers and other such functions.`,
  );
}
