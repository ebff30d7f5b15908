/** From the report of a case's run to its verdict, points and reason. */
import { countOf, type Measured, measure } from '../report/counts';
import type { Report, VariantReport } from '../report/report';
import { type Case, type Goal, pointsOf, sumOfPoints } from './assignment';
import type { CaseResult, GoalResult } from './result';

const MOST_REASON_LENGTH = 1000;

export function goalTitle({ count, atMost, atLeast = 0 }: Goal): string {
  const { label, format } = countOf(count);
  return `${label}: ${atMost === undefined ? `at least ${format(atLeast)}` : `at most ${format(atMost)}`}`;
}

function shortfall(goal: Goal, measured: Measured | undefined, variant: VariantReport): string | undefined {
  const { atMost = Infinity, atLeast = 0 } = goal;
  const gap = variant.traffic?.partial ? 'Work on gpu.device itself is not counted.' : variant.access?.gaps[0]?.message;
  const uncounted = `It could not be counted. ${gap ?? 'There is too much work to simulate it all.'}`;
  if (!measured) return uncounted;
  const { value, isLowerBound } = measured;
  const found = `This run: ${countOf(goal.count).format(value)}${isLowerBound ? ' or more' : ''}.`;
  if (value > atMost || (value < atLeast && !isLowerBound)) return `${found} ${goal.advice ?? ''}`.trim();
  return value >= atLeast && !(isLowerBound && atMost < Infinity) ? undefined : uncounted;
}

/** `variant` is absent where the output was wrong. */
function scoreGoal(goal: Goal, variant?: VariantReport): GoalResult {
  const missed = { count: goal.count, title: goalTitle(goal), met: false, points: 0, maxPoints: goal.points };
  if (!variant) return { ...missed, reason: 'Counted once the output is right.' };
  const measured = measure(goal.count, variant);
  const { value, file, line } = measured ?? {};
  const reason = shortfall(goal, measured, variant);
  if (reason) return { ...missed, value, reason, file, line };
  const found = `This run: ${countOf(goal.count).format(value as number)}.`;
  return { ...missed, met: true, points: goal.points, value, reason: found };
}

type Fault = Pick<CaseResult, 'verdict' | 'reason' | 'kind' | 'file' | 'line'>;

export const failedCase = (each: Case, fault: Fault): CaseResult => ({
  name: each.name,
  private: each.private,
  params: each.params,
  preset: each.preset,
  correct: false,
  points: 0,
  maxPoints: pointsOf([each]),
  goals: each.goals.map((goal) => scoreGoal(goal)),
  ...fault,
  reason: String(fault.reason).slice(0, MOST_REASON_LENGTH),
});

function faultOf({ verdict, problems, variants }: Report): Fault | undefined {
  // A race or an index out of bounds is the cause of a wrong output, and has a line.
  const problem = problems.find(({ kind }) => kind !== 'mismatch') ?? problems[0];
  if (problem) {
    const { kind, message, file, line } = problem;
    return { verdict: verdict === 'fail' ? 'fail' : 'error', kind, reason: message, file, line };
  }
  // A variant that skips itself does not fail a run, but must not earn points.
  const onGpu = variants.filter(({ device }) => device === 'gpu');
  const unproven = onGpu.find((variant) => variant.verdict !== 'pass');
  if (verdict === 'pass' && onGpu.length && !unproven) return undefined;
  const why = [unproven?.note ?? 'No GPU variant was checked.', unproven?.races?.gaps[0]?.message];
  return { verdict: 'error', kind: 'usage', reason: why.filter(Boolean).join(' ') };
}

export function scoreCase(each: Case, report: Report): CaseResult {
  const fault = faultOf(report);
  const params = { ...each.params, ...report.params };
  if (fault) return { ...failedCase(each, fault), params };
  const variant = report.variants.findLast(({ device }) => device === 'gpu');
  const goals = each.goals.map((goal) => scoreGoal(goal, variant));
  const missed = goals.find(({ met }) => !met);
  const { file, line } = missed ?? {};
  return {
    ...failedCase(
      each,
      missed
        ? { verdict: 'fail', kind: 'goal', reason: `${missed.title}. ${missed.reason}`, file, line }
        : { verdict: 'pass', reason: '' },
    ),
    params,
    correct: true,
    points: sumOfPoints([each, ...goals].map(({ points }) => points)),
    goals,
    gpuMs: variant?.timing?.endToEndMs,
    cpuMs: report.variants.find(({ reference }) => reference)?.timing?.endToEndMs,
  };
}
