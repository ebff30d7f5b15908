/** Hands a dispatch's resources to generated code, with a shadow for each that could race. */
import { BindingError } from '../../wgsl/errors';
import { openTail } from '../../wgsl/layout';
import type { Root } from '../compiler/operands';
import type { Dispatch } from '../interface';
import type { Detector, Shadow } from '../races/detector';
import { Texels } from '../runtime/texels';
import { type Views, viewsOf } from '../runtime/views';

/** Generated code knows the fields by these letters. */
export interface Bound extends Partial<Views> {
  root: Root;
  bytes: Uint8Array;
  /** The length of its runtime-sized array. */
  n: number;
  t?: Texels;
  s?: Shadow;
  /** The same, if each component of a vector that is read needs checking. */
  r?: Shadow;
  /** Where it starts in its shadow, which its aliases share. */
  o: number;
}

function bindOne(root: Root, resource: Dispatch['resources'][string] | undefined): Bound {
  const { name, type } = root;
  const declared = root.binding?.resource;
  if (!resource || 'format' in resource !== (declared?.kind === 'texture'))
    throw new BindingError(`'${name}' needs ${type ? 'a buffer' : 'a texture'}.`);
  if ('format' in resource) {
    const texels = new Texels(name, resource);
    const { format, sampled } = declared?.kind === 'texture' ? declared : {};
    if (format ? format !== resource.format : sampled !== texels.format.scalar)
      throw new BindingError(`'${name}' needs a texture of ${format ?? sampled}, but got ${resource.format}.`);
    return { root, bytes: resource.bytes, n: 0, t: texels, o: 0 };
  }
  const layout = (type as NonNullable<typeof type>).layout;
  const tail = layout.kind === 'array' && !layout.count ? { offset: 0, layout } : openTail(layout);
  const least = tail ? tail.offset : layout.size;
  if (resource.length < least) throw new BindingError(`'${name}' needs ${least} bytes, but has ${resource.length}.`);
  const n = tail ? Math.floor((resource.length - tail.offset) / tail.layout.stride) : 0;
  return { root, bytes: resource, n, o: 0, ...viewsOf(resource) };
}

const startOf = ({ bytes }: Bound) => bytes.byteOffset;
const endOf = ({ bytes }: Bound) => bytes.byteOffset + bytes.length;

function aliasGroups(bindings: Bound[]): Bound[][] {
  const groups: Bound[][] = [];
  for (const bound of bindings.toSorted((a, b) => startOf(a) - startOf(b))) {
    const overlaps = (other: Bound) => other.bytes.buffer === bound.bytes.buffer && endOf(other) > startOf(bound);
    const group = groups.find((members) => members.some(overlaps));
    if (group) group.push(bound);
    else groups.push([bound]);
  }
  return groups;
}

export function bind(roots: Root[], resources: Dispatch['resources'], races?: Detector): Bound[] {
  const bindings = roots.map((root) => bindOne(root, resources[root.name]));
  for (const group of races ? aliasGroups(bindings) : []) {
    const isDone = (action: 'write' | 'atomic write') => group.some(({ root }) => root.actions.has(action));
    if (!isDone('write') && !(group.length > 1 && isDone('atomic write'))) continue;
    const [first] = group;
    const bytes = Math.max(...group.map(endOf)) - startOf(first);
    // A texel takes at least one cell.
    const shadow = first.t
      ? races?.shadow('texture', bytes * Math.max(1, 4 / first.t.format.bytes))
      : races?.shadow('storage', bytes);
    const r = group.length > 1 || first.root.splitsVectors ? shadow : undefined;
    for (const bound of group) Object.assign(bound, { s: shadow, r, o: startOf(bound) - startOf(first) });
  }
  return bindings;
}
