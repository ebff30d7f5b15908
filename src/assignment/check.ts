/** Runs all cases of an assignment. The page, the command line and the grader all check through this. */
import { type Project, ProjectError } from '../project/project';
import { isTraffic } from '../report/counts';
import { DEFAULT_SEED, type Report } from '../report/report';
import type { AttachedFile, RunRequest } from '../report/request';
import { type Assignment, type Case, sumOfPoints } from './assignment';
import { editableFiles, experimentFiles, readWholeAssignment } from './copies';
import type { Files } from './names';
import type { AssignmentResult, CaseResult } from './result';
import { failedCase, scoreCase } from './scoring';

/** Enough to simulate a small case whole, which sums such as `segments` need. */
const ACCESS_BUDGET = 30_000_000;

/** The command line's `Session` is one, and `runnerOn` makes one of a `Sandbox`. */
export interface Runner {
  run(request: RunRequest & { data: AttachedFile[] }): Promise<Report>;
  /** Ends the run in progress, and forgets all that earlier ones left. */
  reset(): unknown;
}

export const runnerOn = (sandbox: {
  attach(data: AttachedFile[]): void;
  run(request: RunRequest): Promise<Report>;
  reset(): void;
}): Runner => ({
  run({ data, ...request }) {
    sandbox.attach(data);
    return sandbox.run(request);
  },
  reset: () => sandbox.reset(),
});

export interface CheckOptions {
  /** Only its editable files are taken. Without it, the project's own are checked. */
  submission?: Files;
  seed?: number;
  simulator?: boolean;
  /** Also times the cases that have goals, which runs them unguarded once they are right. */
  timed?: boolean;
  /** In seconds, in place of the assignment's. */
  timeLimit?: number;
  /** Aborting ends the run in progress, and rejects. */
  signal?: AbortSignal;
  /** Asked after each run of a case, and true runs that case again. */
  retry?(result: CaseResult, index: number): Promise<boolean>;
  onCase?(result: CaseResult, index: number): void;
}

export function refuseMissingData({ missingData }: Pick<Project, 'missingData'>): void {
  if (missingData?.length)
    throw new ProjectError(`Attach the assignment's data first: ${missingData.map(({ name }) => name).join(', ')}.`);
}

/** The judge loads the files as the teacher gave them out, and nothing of the submission. */
export function filesToCheck(files: Files, assignment: Assignment, submission = files) {
  const judgeFiles = { ...experimentFiles(files), ...assignment.student?.starter };
  const editable = editableFiles(files, assignment);
  const taken = editable.filter((name) => Object.hasOwn(submission, name));
  if (!taken.length) throw new ProjectError(`It has none of the files to hand in: ${editable.join(', ')}.`);
  return { judgeFiles, files: { ...judgeFiles, ...Object.fromEntries(taken.map((name) => [name, submission[name]])) } };
}

function requestFor({ params, preset, goals }: Case, assignment: Assignment, options: CheckOptions) {
  const isTimed = options.timed && goals.length > 0;
  return {
    params,
    // Left out, the preset would depend on the machine.
    preset: preset ?? '',
    variants: assignment.variant ? [assignment.variant] : undefined,
    checkRaces: assignment.checkRaces,
    defaultLimits: assignment.defaultLimits,
    simulator: options.simulator,
    countTraffic: goals.some(({ count }) => isTraffic(count)),
    modelAccess: goals.some(({ count }) => !isTraffic(count)),
    accessBudget: ACCESS_BUDGET,
    repeats: isTimed ? 3 : 0,
    quick: true,
    longestProfiledMs: 0,
  };
}

/** Undefined if the time runs out, or the signal comes first. */
export async function within(
  seconds: number,
  work: Promise<Report>,
  signal?: AbortSignal,
): Promise<Report | undefined> {
  let giveUp = () => {};
  const late = new Promise<undefined>((resolve) => {
    giveUp = () => resolve(undefined);
  });
  const timer = setTimeout(giveUp, 1000 * seconds);
  signal?.addEventListener('abort', giveUp);
  try {
    return await Promise.race([work, late]);
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener('abort', giveUp);
  }
}

function summarise(cases: CaseResult[]) {
  const failed = cases.find(({ verdict }) => verdict !== 'pass');
  const verdict = !failed ? 'pass' : cases.every((each) => each.verdict === 'error') ? 'error' : 'fail';
  return {
    verdict,
    points: sumOfPoints(cases.map(({ points }) => points)),
    maxPoints: sumOfPoints(cases.map(({ maxPoints }) => maxPoints)),
    reason: failed ? `${failed.name}: ${failed.reason}` : '',
    file: failed?.file,
    line: failed?.line,
  } as const;
}

/** Throws a `ProjectError` for an assignment that is not valid, or a submission with no editable file. */
export async function checkAssignment(
  runner: Runner,
  project: Pick<Project, 'files' | 'data' | 'missingData' | 'loopBudget'>,
  options: CheckOptions = {},
): Promise<AssignmentResult> {
  const assignment = readWholeAssignment(project.files);
  const { seed = DEFAULT_SEED, timeLimit = assignment.timeLimit, signal } = options;
  const { data, loopBudget } = project;
  refuseMissingData(project);
  const shared = { ...filesToCheck(project.files, assignment, options.submission), data, loopBudget, seed };
  const unverified = editableFiles(project.files, assignment).some((name) => !/\.(wgsl|md|json|txt)$/.test(name));
  const cases: CaseResult[] = [];
  let ranOn: Report | undefined;
  try {
    while (cases.length < assignment.cases.length) {
      const each = assignment.cases[cases.length];
      signal?.throwIfAborted();
      const running = runner.run({ ...shared, ...requestFor(each, assignment, options) });
      const report = await within(timeLimit, running, signal);
      if (!report) {
        // What a stopped run reports is never scored.
        await runner.reset();
        await running.catch(() => {});
        signal?.throwIfAborted();
      }
      const reason = `It did not end within ${timeLimit} s. Look for a loop that never ends, or for far too much work.`;
      const result = report
        ? scoreCase(each, report)
        : failedCase(each, { verdict: 'fail', kind: 'time-limit', reason });
      if (!ranOn?.adapter) ranOn = report;
      if (await options.retry?.(result, cases.length)) continue;
      cases.push(result);
      options.onCase?.(result, cases.length - 1);
    }
  } finally {
    // TypeScript can leave anything behind in its worker, for the next submission to meet.
    if (unverified) await runner.reset();
  }
  return { ...summarise(cases), seed, unverified, adapter: ranOn?.adapter, browser: ranOn?.browser, cases };
}
