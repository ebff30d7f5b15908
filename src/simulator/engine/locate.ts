import { usage } from '../../gpu/errors';
import { formatInvocation } from '../../report/invocation';
import type { Triple } from '../../wgsl/workgroup';

const flatten = ([x, y, z]: number[], [width, height]: Triple) => x + width * (y + height * z);

export const unflatten = (index: number, [x, y]: Triple): Triple => [
  index % x,
  Math.floor(index / x) % y,
  Math.floor(index / (x * y)),
];

export const globalIdOf = (workgroup: Triple, lane: number, size: Triple) =>
  unflatten(lane, size).map((id, axis) => workgroup[axis] * size[axis] + id) as Triple;

/** The number of an invocation's workgroup, as `Dispatch.only` takes it, and its lane there. */
export function locateInvocation(id: Triple, size: Triple, workgroups: Triple): { workgroup: number; lane: number } {
  const last = size.map((lanes, axis) => lanes * workgroups[axis] - 1);
  if (workgroups.includes(0)) throw usage('This dispatch has no workgroups.');
  if (id.some((at, axis) => at > last[axis])) {
    const range = `from (0, 0, 0) to ${formatInvocation(last)}`;
    throw usage(`This dispatch has the invocations ${range}, and no ${formatInvocation(id)}.`);
  }
  const workgroup = id.map((at, axis) => Math.floor(at / size[axis]));
  const local = id.map((at, axis) => at % size[axis]);
  return { workgroup: flatten(workgroup, workgroups), lane: flatten(local, size) };
}
