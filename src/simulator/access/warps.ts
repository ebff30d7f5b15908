/** The simulator runs lanes one after another. This puts together again those that a GPU would run at once. */
import { WARP_LANES } from '../../report/access';
import type { Dispatch, Outcome, Program } from '../interface';

/** One warp at one site: who was there, and the address that each gave or the way that it took. */
export interface Gathering {
  site: number;
  values: number[];
  lanes: number[];
}

export interface Gathered {
  /** Those that ran to their end. */
  workgroups: number;
  steps: number;
  fault?: Outcome['fault'];
}

export interface Limits {
  /** No workgroup is started after so many steps. */
  enough: number;
  /** Nor is one finished after so many. Its warps count as far as all of their lanes came. */
  most: number;
}

class OutOfSteps {}

/** `program` is compiled with `observe`. */
export function gatherWarps(
  program: Program,
  dispatch: Dispatch & { only: Iterable<number> },
  { enough, most }: Limits,
  take: (gathering: Gathering) => void,
): Gathered {
  const [x, y, z] = program.workgroupSize;
  const result: Gathered = { workgroups: 0, steps: 0 };
  // By warp and site, and then by turn.
  const open = new Map<number, Map<string, Gathering>>();
  let current = 0;

  function close(): void {
    for (const turns of open.values()) for (const gathering of turns.values()) take(gathering);
    open.clear();
  }

  function arrive(site: number, lane: number, value: number, turn: string): void {
    const warp = Math.floor(lane / WARP_LANES);
    // A warp reaches the next barrier before another starts, unless lanes also wait at subgroup calls.
    if (warp !== current && !program.usesSubgroups) close();
    current = warp;
    if (++result.steps > most) throw new OutOfSteps();
    const key = warp * program.sites.length + site;
    let turns = open.get(key);
    if (!turns) {
      turns = new Map();
      open.set(key, turns);
    }
    const gathering = turns.get(turn);
    if (!gathering) turns.set(turn, { site, values: [value], lanes: [lane] });
    gathering?.values.push(value);
    gathering?.lanes.push(lane);
  }

  // It is resumed only when a workgroup has ended well.
  function* only() {
    for (const number of dispatch.only) {
      if (result.steps >= enough) return;
      result.steps += x * y * z;
      yield number;
      close();
      result.workgroups++;
    }
  }

  try {
    result.fault = program.run({ ...dispatch, only: only(), observer: { access: arrive, branch: arrive } }).fault;
  } catch (thrown) {
    if (!(thrown instanceof OutOfSteps)) throw thrown;
  }
  return result;
}
