/**
 * Cuts long rows down before a top-k. A row is divided into stretches, and its first k lie in the k stretches whose own
 * firsts are best. Finding those costs one comparison an element, where picking k costs k rounds.
 */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';
import type { KernelText } from '../kernels/kernel-text';

const TEAM = 16;
export const STRETCH = 16 * TEAM;
/** Elements times picks. With fewer, the rounds take hardly longer than the further dispatches. */
const LEAST_WORK = 2 ** 29;

export const isWorthShortlisting = (job: Job, rows: number, length: number, picks: number) =>
  length >= STRETCH * Math.max(32, 4 * picks) && (job.isFrugal || rows * length * picks >= LEAST_WORK);

/** Fills `bests` with the best key of each whole stretch. */
export function surveyStretches(k: KernelText, bests: GpuArray): void {
  const teams = 256 / TEAM;
  k.counts({ stretches: bests.shape[1], count: bests.length });
  k.declare(`// Complements, as workgroup memory starts at zero.\nvar<workgroup> found: array<atomic<u32>, ${teams}>;`);
  k.run(
    256,
    { workgroups: Math.ceil(bests.length / teams) },
    `
  let stretch = group * ${teams}u + local / ${TEAM}u;
  if (stretch < toolkit.count) {
    let first = stretch / toolkit.stretches * toolkit.length + stretch % toolkit.stretches * ${STRETCH}u + local % ${TEAM}u;
    var best = 0xffffffffu;
    for (var at = 0u; at < ${STRETCH}u; at += ${TEAM}u) { best = min(best, key_at(first + at)); }
    atomicMax(&found[local / ${TEAM}u], ~best);
  }
  workgroupBarrier();
  let own = group * ${teams}u + local;
  if (local < ${teams}u && own < toolkit.count) { bests[own] = ~atomicLoad(&found[local]); }`,
  );
}

/**
 * Keeps each row's `chosen` stretches, and then what is left after its last whole one. They stay in the row's order, which
 * decides ties.
 */
export function keepStretches(k: KernelText, rows: number, picks: number): void {
  k.run(
    STRETCH,
    { workgroups: rows * (picks + 1) },
    `
  let row = group / (toolkit.picks + 1u);
  let pick = group % (toolkit.picks + 1u);
  var stretch = toolkit.length / LANES;
  if (pick < toolkit.picks) { stretch = chosen[row * toolkit.picks + pick]; }
  var before = 0u;
  for (var other = 0u; other < toolkit.picks; other++) { before += u32(chosen[row * toolkit.picks + other] < stretch); }
  let at = stretch * LANES + local;
  if (at < toolkit.length) { keep(row * toolkit.kept + before * LANES + local, row * toolkit.length, at); }`,
  );
}
