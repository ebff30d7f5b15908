/** What a guard says when it trips, on a GPU or in the simulator. */
import { formatCount } from '../../report/format';
import { formatInvocation } from '../../report/invocation';
import type { Place } from '../../wgsl/errors';
import { KernelpadError } from '../errors';

type Id = readonly number[];

const who = (invocation: Id) => `Invocation ${formatInvocation(invocation)}`;

export function outOfBounds(invocation: Id, array: string, index: number, length: number, place?: Place) {
  return new KernelpadError(
    'out-of-bounds',
    `${who(invocation)} used index ${index} of ${array}, whose length is ${length}. ` +
      'Test the index first, with `if`: `select` evaluates both sides. Some GPUs drop such an access, and others move it.',
    place,
  );
}

const EXTENTS = { x: 'width', y: 'height', z: 'depth', layer: 'number of layers', level: 'number of mip levels' };

export type Axis = keyof typeof EXTENTS;

export function outsideTexture(
  invocation: Id,
  texture: string,
  axis: Axis,
  index: number,
  length: number,
  place?: Place,
) {
  return new KernelpadError(
    'out-of-bounds',
    `${who(invocation)} used ${axis} = ${index} in the texture ${texture}, whose ${EXTENTS[axis]} is ${length}. ` +
      'Test or clamp it first. GPUs differ in what such an access does.',
    place,
  );
}

export function endlessLoop(invocation: Id, iterations: number, budget: number, place?: Place) {
  return new KernelpadError(
    'endless-loop',
    `${who(invocation)} was still in this loop after ${formatCount(iterations)} iterations, when its loop budget ran out. ` +
      `Check the condition that ends it. If it does end, raise the budget above ${formatCount(budget)}.`,
    place,
  );
}
