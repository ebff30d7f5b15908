/** Orders in which any first few are a fair sample. */
import type { Triple } from '../../../wgsl/workgroup';

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Both ends, then far apart. The golden ratio keeps step with no period, such as that of two swapped buffers. */
function* scattered(count: number, first = [0, count - 1]): Generator<number> {
  yield* first;
  for (let i = 1; i <= count; i++) yield Math.floor(((i * GOLDEN) % 1) * count);
  for (let index = 0; index < count; index++) yield index;
}

function* distinct(count: number, ...lists: Iterable<number>[]): Generator<number> {
  const seen = new Set<number>();
  for (const list of lists) {
    for (const index of list) {
      if (seen.size === count) return;
      if (index < 0 || index >= count || seen.has(index)) continue;
      seen.add(index);
      yield index;
    }
  }
}

function take(count: number, list: Iterable<number>): number[] {
  const taken: number[] = [];
  for (const index of list) {
    if (taken.length === count) break;
    taken.push(index);
  }
  return taken;
}

/** Up to `most` of a kernel's calls, best first. `unlike` are the first of each size and set of constants. */
export function spreadOfCalls(calls: number, unlike: number[], most: number): number[] {
  const varied = take(Math.ceil(most / 2), distinct(unlike.length, scattered(unlike.length))).map((i) => unlike[i]);
  return take(most, distinct(calls, [0, calls - 1], varied, [1], scattered(calls)));
}

/** Every workgroup, far apart and from the middle on, as those at the edges are seldom typical. */
export function scatteredWorkgroups([width, height, depth]: Triple): Generator<number> {
  const total = width * height * depth;
  return distinct(total, scattered(total, []));
}

/**
 * Every workgroup, in blocks of three a side, as races between workgroups are mostly between neighbours. After both ends
 * come the first one's partners in a tree or a butterfly.
 */
export function spreadOfWorkgroups([width, height, depth]: Triple): Generator<number> {
  const around = (at: number, size: number) => {
    const start = Math.max(0, Math.min(at - 1, size - 3));
    return [start, start + 1, start + 2].filter((near) => near < size);
  };
  const total = width * height * depth;
  const partners = [Math.floor(total / 2), ...Array.from({ length: 32 }, (_, power) => 2 ** power)];
  function* blocks(centres: Iterable<number>) {
    for (const centre of centres) {
      for (const z of around(Math.floor(centre / (width * height)), depth))
        for (const y of around(Math.floor(centre / width) % height, height))
          for (const x of around(centre % width, width)) yield x + width * (y + height * z);
    }
  }
  return distinct(total, blocks([0, total - 1]), partners, blocks(scattered(total)));
}
