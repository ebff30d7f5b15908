/** Combining one value from each invocation of a workgroup, with subgroups where the device and the operator allow. */
import { LimitError } from '../../gpu/errors';
import { type Layout, strideOf } from '../../wgsl/layout';
import type { Job } from '../job';
import type { KernelText } from './kernel-text';
import { declareMonoid, type Monoid } from './monoid';

/** The default limit, less room for a few counters. */
const WORKGROUP_BYTES = 2 ** 14 - 64;

/** A workgroup's share of an array: `items` in a row for each of `lanes` invocations. */
export interface Tiling {
  lanes: number;
  items: number;
  size: number;
}

/** The largest tile that fits in workgroup memory, with a `partial` for each invocation. */
export function tilingOf(job: Job, element: Layout, partial = element): Tiling {
  for (let lanes = job.isFrugal ? 64 : 256; lanes >= 1; lanes /= 2) {
    const room = Math.min(
      job.isFrugal ? 5 : 13,
      Math.floor((WORKGROUP_BYTES / lanes - strideOf(partial)) / strideOf(element)),
    );
    // With an odd count, neighbouring invocations start in different banks.
    const items = room - 1 + (room % 2);
    if (items >= 3) return { lanes, items, size: lanes * items };
  }
  throw new LimitError(`${element.name} takes ${strideOf(element)} bytes, too many to combine in workgroup memory.`);
}

export const tileConstants = ({ items }: { items: number }) => `const ITEMS = ${items}u;\nconst TILE = LANES * ITEMS;`;

const PORTABLE = `
fn take_lane(local: u32) -> u32 { return local; }

fn across_workgroup(lane: u32, value: T) -> Prefix {
  var upto = value;
  partials[lane] = upto;
  for (var reach = 1u; reach < LANES; reach *= 2u) {
    workgroupBarrier();
    if (lane >= reach) { upto = combine(partials[lane - reach], upto); }
    workgroupBarrier();
    partials[lane] = upto;
  }
  workgroupBarrier();
  var before = identity();
  if (lane > 0u) { before = partials[lane - 1u]; }
  return Prefix(before, partials[LANES - 1u]);
}`;

const withSubgroups = (builtin: string, needsPrefix: boolean) => `
var<workgroup> seats: atomic<u32>;
var<private> team: u32;

// WGSL does not say which invocations form a subgroup, so each subgroup takes the next free run of lanes.
fn take_lane(local: u32) -> u32 {
  let members = subgroupAdd(1u);
  var ticket = 0u;
  if (subgroupElect()) { ticket = atomicAdd(&seats, 0x10000u + members); }
  ticket = subgroupMax(ticket);
  team = ticket >> 16u;
  return (ticket & 0xffffu) + subgroupExclusiveAdd(1u);
}

fn across_workgroup(lane: u32, value: T) -> Prefix {
  let within = ${needsPrefix ? `subgroupExclusive${builtin}(value)` : 'identity()'};
  let whole = subgroup${builtin}(value);
  if (subgroupElect()) { partials[team] = whole; }
  workgroupBarrier();
  var before = identity();
  var total = identity();
  let teams = atomicLoad(&seats) >> 16u;
  for (var other = 0u; other < teams; other++) {
    if (other == team) { before = total; }
    total = combine(total, partials[other]);
  }
  return Prefix(combine(before, within), total);
}`;

/**
 * Declares the monoid, `take_lane(local)`, which gives the invocation's place in the order, and
 * `across_workgroup(lane, value)`, which gives the `total` and, if asked for, what comes `before`. A second call needs a
 * barrier before it.
 */
export function declareWorkgroup(k: KernelText, monoid: Monoid, needs: 'total' | 'prefix'): void {
  const { builtin = '' } = monoid;
  const usesSubgroups = k.job.hasSubgroups && (needs === 'total' ? builtin : /Add|Mul/.test(builtin));
  if (usesSubgroups) k.enable('subgroups');
  declareMonoid(k, monoid);
  k.declare(`struct Prefix { before: T, total: T }
var<workgroup> partials: array<T, LANES>;
${usesSubgroups ? withSubgroups(builtin, needs === 'prefix') : PORTABLE}`);
}
