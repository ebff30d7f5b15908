/** Runs and checks every point of a sweep, for the page and the command line alike. */
import type { RunRequest } from '../../report/request';
import { pointOf, SWEEP_VERSION, type Sweep, sizeOf } from '../../report/sweep/sweep';
import { type AxisRequest, planAxes, planPoints, planVariants } from './plan';
import { lostDevice, openSubject, type Runner, type Watcher } from './subject';

/** Rejects when it cannot start. A point that goes wrong is kept as such, and the sweep goes on. */
export async function runSweep(
  runner: Runner,
  request: RunRequest,
  over: AxisRequest[],
  { signal, onUpdate }: Watcher<Sweep> = {},
): Promise<Sweep> {
  const { knobs, variants: all, runAt } = await openSubject(runner, request, signal);
  // Every variant runs at every point, so an axis of variants only says which.
  const ofVariants = over.find(({ name }) => name === 'variant' && !knobs.some((knob) => knob.name === name));
  const chosen = ofVariants ? ofVariants.values?.split(',').map((name) => name.trim()) : request.variants;
  const variants = planVariants(all, chosen);
  const axes = planAxes(
    knobs,
    over.filter((axis) => axis !== ofVariants),
  );
  let sweep: Sweep = { version: SWEEP_VERSION, state: 'running', axes, variants, points: [], params: {} };
  onUpdate?.(sweep);
  const planned = planPoints(knobs, axes);
  const queue = [...planned];
  async function work() {
    for (let at = queue.shift(); at; at = queue.shift()) {
      const report = await runAt(at, { variants: chosen });
      const { adapter, browser, preset, seed } = report;
      const params = Object.fromEntries(Object.entries(report.params).filter(([name]) => !Object.hasOwn(at, name)));
      const conditions = report.variants.length ? { params, preset, seed, adapter, browser } : {};
      sweep = { ...sweep, ...conditions, points: [...sweep.points, pointOf(at, report, variants)] };
      onUpdate?.(sweep);
      // A remote machine gets a new browser, and so a new chance.
      if (lostDevice(report) && !report.machine) return;
    }
  }
  try {
    await Promise.all(Array.from({ length: runner.machines ?? 1 }, work));
  } catch (error) {
    if (!signal?.aborted) throw error;
  }
  const points = sweep.points.toSorted((a, b) => planned.indexOf(a.at) - planned.indexOf(b.at));
  const adapters = new Set(points.flatMap(({ adapter }) => adapter ?? []));
  const unlike = adapters.size > 1 ? { adapter: undefined, browser: undefined } : {};
  return { ...sweep, ...unlike, points, state: points.length < sizeOf(sweep) ? 'stopped' : 'done' };
}
