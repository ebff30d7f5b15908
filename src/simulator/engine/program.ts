import { usage } from '../../gpu/errors';
import { RecentCache } from '../../gpu/recent-cache';
import { DEFAULT_SUBGROUP_SIZE, SUBGROUP_SIZES } from '../../report/request';
import type { Shader } from '../../wgsl/shader';
import { type Compiled, compileEntry } from '../compiler/entry';
import type { CompileOptions, Dispatch, Outcome, Pause, Program } from '../interface';
import { Machine } from './machine';
import { Scheduler } from './scheduler';

function programOf(compiled: Compiled): Program {
  // A machine's code gets faster with use, so it is kept. A paused dispatch holds its own.
  let idle: Machine | undefined = new Machine(compiled);
  function* start(dispatch: Dispatch): Generator<Pause, Outcome, void> {
    const machine = idle ?? new Machine(compiled);
    idle = undefined;
    try {
      return yield* new Scheduler(machine, dispatch).run();
    } finally {
      idle = machine;
    }
  }
  return {
    workgroupSize: compiled.size,
    usesSubgroups: compiled.unit.subgroupCalls.size > 0,
    sites: compiled.unit.sites,
    start,
    run(dispatch) {
      const running = start(dispatch);
      for (;;) {
        const next = running.next();
        if (next.done) return next.value;
      }
    },
  };
}

const programs = new WeakMap<Shader, RecentCache<Program>>();

/** Cached. Throws a `CompileError` for invalid WGSL, and an `UnsupportedError` for what it cannot run. */
export function compile(shader: Shader, entry: string, options: CompileOptions = {}): Program {
  const {
    constants = {},
    subgroupSize = DEFAULT_SUBGROUP_SIZE,
    races = false,
    observe = false,
    step = false,
  } = options;
  if (!SUBGROUP_SIZES.includes(subgroupSize))
    throw usage(`A subgroup's size is a power of two from 4 to 128, not ${subgroupSize}.`);
  const settled = { constants, subgroupSize, races, observe, step };
  const cache = programs.get(shader) ?? new RecentCache(64);
  programs.set(shader, cache);
  return cache.get(JSON.stringify([entry, settled]), () => programOf(compileEntry(shader, entry, settled)));
}
