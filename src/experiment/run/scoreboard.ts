/** The report of a run, as it is filled in. */

import { isBlind, isFailure, type RaceCheck, raceProblem } from '../../report/races';
import { emptyReport, type Problem, type Report, type VariantReport } from '../../report/report';
import type { Finding } from '../judge/findings';
import { failureOf } from '../problems';

/** A kernel with these problems ran, and is wrong. With any other, it could not run. */
const WRONG = new Set<Problem['kind']>(['mismatch', 'out-of-bounds', 'endless-loop', 'assert', 'race']);

export class Scoreboard {
  readonly report: Report = emptyReport();
  /** Nothing may run unguarded any more. */
  guardTripped = false;

  record(variant: VariantReport, { problems, ...finding }: Finding): void {
    Object.assign(variant, finding);
    this.report.problems.push(...problems.map((problem) => ({ ...problem, variant: variant.name })));
  }

  /** A variant that was to be checked for races passes only if all of its kernels could be. */
  recordRaces(variant: VariantReport, races: RaceCheck): void {
    const { verdict, note, summary } = variant;
    const problems = races.findings.filter(isFailure).map(raceProblem);
    variant.races = races;
    if (problems.length) {
      const luck = 'Its output was right this time, but with a race that is luck.';
      this.record(variant, { verdict: 'fail', note: verdict === 'pass' ? luck : note, summary, problems });
    } else if (verdict === 'pass' && isBlind(races)) {
      const blind = 'Its output is right, but not all of its kernels could be checked for races.';
      this.record(variant, { verdict: 'unchecked', note: blind, summary, problems });
    }
  }

  /** Runs one step of a variant. If that fails, the variant is out, and the others go on. */
  async attempt<Result>(variant: VariantReport, step: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await step();
    } catch (error) {
      const { problem, skipped } = failureOf(error);
      if (problem.kind === 'stopped') throw error;
      this.guardTripped ||= ['out-of-bounds', 'endless-loop', 'assert'].includes(problem.kind);
      const verdict = skipped ? 'skipped' : WRONG.has(problem.kind) ? 'fail' : 'error';
      const note = skipped ? problem.message : undefined;
      this.record(variant, {
        verdict,
        note,
        summary: variant.summary,
        problems: skipped || problem.kind === 'device-lost' ? [] : [problem],
      });
      if (problem.kind === 'device-lost') throw error;
      return undefined;
    }
  }

  /** The report as it stands, with its verdict. */
  settle(): Report {
    const { variants, problems } = this.report;
    const contenders = variants.filter((variant) => !variant.reference && variant.verdict !== 'skipped');
    const reference = variants.find((variant) => variant.reference);
    if (reference?.verdict === 'unchecked' && contenders.some(({ verdict }) => verdict === 'pass'))
      reference.verdict = 'pass';

    const ranOnGpu =
      contenders.some(({ device }) => device === 'gpu') || !variants.some(({ device }) => device === 'gpu');
    const allPass = contenders.length > 0 && ranOnGpu && contenders.every(({ verdict }) => verdict === 'pass');
    const couldNotRun = problems.some(({ kind }) => !WRONG.has(kind));
    this.report.verdict = couldNotRun ? 'error' : problems.length ? 'fail' : allPass ? 'pass' : 'unchecked';
    return this.report;
  }
}
