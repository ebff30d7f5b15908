/** `kernelpad run` and `kernelpad check` on an assignment: all of its cases. */
import { type AssignmentResult, type CaseResult, checkAssignment, solutionOf } from '../src/assignment';
import type { Project } from '../src/project';
import { formatMs } from '../src/report/format';
import { placeOf } from '../src/report/profile';
import { SOFTWARE } from './chromium';
import type { RunOptions } from './options';
import { adapterText, plain, printNotice } from './print';
import { Session } from './session';

const OF_ONE_RUN = [
  'set',
  'preset',
  'variant',
  'repeats',
  'out',
  'invocation',
  'access',
  'skipReference',
  'without',
  'subgroupSize',
  'raceBudget',
] as const;

/** With any of these options, the assignment runs once, as an ordinary experiment. */
export const wantsOneRun = (options: RunOptions) => OF_ONE_RUN.some((name) => options[name] !== undefined);

export function solutionFiles({ files }: Pick<Project, 'files'>) {
  const solution = solutionOf(files);
  if (!solution)
    throw new Error('This copy of the assignment has no solution, such as scan.solution.wgsl for scan.wgsl.');
  return { ...files, ...solution };
}

function caseText({ name, verdict, points, maxPoints, correct, goals, gpuMs, cpuMs, ...found }: CaseResult): string {
  const located = (about: Pick<CaseResult, 'file' | 'line' | 'reason'>) =>
    about.line ? `${about.reason} (${placeOf(about)})` : about.reason;
  const lines = [
    `${verdict.padEnd(5)}  ${name}${found.private ? ' (private)' : ''}: ${points} of ${maxPoints}`,
    ...(correct
      ? goals.map((goal) => `${goal.met ? 'Met' : 'Missed'}: ${goal.title}. ${located(goal)}`)
      : [located(found)]),
    gpuMs && `Measured: ${formatMs(gpuMs)} on the GPU${cpuMs ? `, ${formatMs(cpuMs)} on the CPU` : ''}.`,
  ];
  return lines.filter(Boolean).join('\n       ');
}

function resultText({
  verdict,
  points,
  maxPoints,
  seed,
  unverified,
  adapter,
  browser,
  cases,
}: AssignmentResult): string {
  const caveat = unverified ? ' TypeScript is editable, so counts and race results are unverified.' : '';
  const total = `${points} of ${maxPoints} points, with seed ${seed}.${caveat}`;
  const sections = [adapterText({ adapter, browser }), cases.map(caseText).join('\n'), total, verdict.toUpperCase()];
  return plain(sections.filter(Boolean).join('\n\n'));
}

/** With the `problems` and `variants` that a reader of any run's JSON looks for. */
function resultJson(result: AssignmentResult): string {
  const problems = result.cases
    .filter(({ verdict }) => verdict !== 'pass')
    .map(({ kind, name, reason, file, line }) => ({ kind, message: `${name}: ${reason}`, file, line }));
  return JSON.stringify({ ...result, problems, variants: [] }, null, 2);
}

export async function runCases(project: Omit<Project, 'name'>, options: RunOptions) {
  const { software, simulator, solution, json } = options;
  const submission = solution ? solutionFiles(project) : undefined;
  const session = await Session.open(software || simulator ? [SOFTWARE] : undefined);
  try {
    const result = await checkAssignment(session, project, {
      submission,
      seed: project.seed,
      simulator,
      timed: true,
      onCase: ({ name, verdict }) => printNotice(`${name}: ${verdict}`),
    });
    return { verdict: result.verdict, text: json ? resultJson(result) : resultText(result) };
  } finally {
    await session.close();
  }
}
