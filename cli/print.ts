/** A report, and a run's progress, as text for a terminal. */
import { describeKernelAccess } from '../src/report/access';
import { ADVICE_TITLES, type Advice, adviceFor } from '../src/report/advice';
import { describeActivity, ranking } from '../src/report/critical-path';
import { formatMs, formatPercent, formatRatio, formatValue } from '../src/report/format';
import { formatInvocation } from '../src/report/invocation';
import { placeOf } from '../src/report/profile';
import { describeRaceCheck, isFailure, type RaceCheck } from '../src/report/races';
import { PHASES, type Problem, type Report, type SourceLocation, type VariantReport } from '../src/report/report';
import type { LogLine, RunEvent } from '../src/report/request';
import { cpuBaseline, speedup } from '../src/report/speedup';
import { activityOf } from '../src/sandbox/ending';

/** Text from an experiment must not steer the terminal. */
export const plain = (text: string) => text.replace(/(?![\n\t])\p{Cc}/gu, '\uFFFD');

export const printNotice = (message: string) => console.error(plain(message));

export function table(rows: string[][], leftAligned = 1): string {
  const widths = rows[0].map((_, column) => Math.max(...rows.map((row) => row[column].length)));
  const line = (row: string[]) =>
    row.map((cell, i) => (i < leftAligned ? cell.padEnd(widths[i]) : cell.padStart(widths[i])));
  return rows.map((row) => line(row).join('  ').trimEnd()).join('\n');
}

function headed(title: string, about: SourceLocation & { variant?: string }, text: string): string {
  const place = [about.variant, placeOf(about)].filter(Boolean).join(', ');
  return `${title}${place ? ` (${place})` : ''}: ${text}`;
}

const adviceText = (advice: Advice) =>
  `${headed(ADVICE_TITLES[advice.kind], advice, advice.evidence)}\n  ${advice.remedy}`;

function problemText(problem: Problem): string {
  const { kind, message, mismatch } = problem;
  const head = headed(kind, problem, message);
  if (!mismatch) return head;
  const { worst, tolerance } = mismatch;
  return `${head}\n  Worst: ${worst.at} is ${worst.actual}, expected ${worst.expected}. Tolerance: ${tolerance}.`;
}

function row(report: Report, variant: VariantReport): string[] {
  const { name, device, verdict, reference, timing } = variant;
  const phases = PHASES.map((phase) => {
    const ms = timing?.[`${phase}Ms`];
    return ms === undefined ? '' : (timing?.estimated?.phases.includes(phase) ? '≈' : '') + formatMs(ms);
  });
  const ratio = speedup(report, variant);
  const role = reference && verdict !== 'fail' && verdict !== 'error' && verdict !== 'skipped' ? 'reference' : verdict;
  const times = [timing?.wallMs, timing?.setup?.wallMs, timing?.endToEndMs, timing?.compileMs].map((ms) =>
    ms ? formatMs(ms) : '',
  );
  return [name, device, role, times[0], ...phases, ...times.slice(1), ratio ? formatRatio(ratio) : ''];
}

function speedups(report: Report, variant: VariantReport): string | undefined {
  const parts = (['endToEnd', 'compute'] as const).flatMap((measure) => {
    const ratio = speedup(report, variant, measure);
    const isRough = measure === 'compute' && variant.timing?.estimated?.phases.includes('compute');
    const against = `${measure === 'compute' ? 'compute only' : 'end to end'}, against ${cpuBaseline(report, measure)?.name}`;
    return ratio ? `${isRough ? '≈' : ''}${formatRatio(ratio)} ${against}` : [];
  });
  return parts.length ? `Speed-up: ${parts.join('; ')}.` : undefined;
}

function criticalPath(variant: VariantReport): string | undefined {
  const parts = ranking(variant)
    .slice(0, 3)
    .filter(({ share }) => share >= 0.05)
    .map(({ activity, share }) => `${formatPercent(share)} ${describeActivity(activity)}`);
  return parts.length ? `Critical path: ${parts.join(', ')}.` : undefined;
}

function raceLines(check: RaceCheck): string[] {
  return [
    describeRaceCheck(check),
    ...check.findings.filter((finding) => !isFailure(finding)).map((note) => headed('Note', note, note.message)),
    ...check.gaps.map((gap) => headed('Not covered', gap, gap.message)),
  ];
}

function details(report: Report, variant: VariantReport): string[] {
  const { name, summary, note, timing } = variant;
  const drift =
    timing?.drift &&
    `The times drift: the late repeats take ${formatRatio(1 + timing.drift)} as long as the early ones.`;
  const values = Object.entries(summary).map(([key, value]) => `${key} ${formatValue(value)}`);
  const spread =
    timing &&
    timing.repeats > 1 &&
    `Median of ${timing.repeats}, from ${formatMs(timing.minMs)} to ${formatMs(timing.maxMs)}; cold ${formatMs(timing.coldMs)}.`;
  const lines = [
    values.join(', '),
    note,
    ...(variant.races ? raceLines(variant.races) : []),
    ...(variant.access?.kernels.map(describeKernelAccess) ?? []),
    ...(variant.access?.gaps.map((gap) => headed('Not modelled', gap, gap.message)) ?? []),
    spread,
    drift,
    timing?.estimated?.reason,
    speedups(report, variant),
    criticalPath(variant),
  ].filter(Boolean);
  return lines.length ? [`${name}:\n${lines.map((line) => `  ${line}`).join('\n')}`] : [];
}

export function adapterText({ adapter, browser }: Partial<Pick<Report, 'adapter' | 'browser'>>): string {
  if (!adapter) return '';
  if (adapter.simulator) return `${adapter.name} (kernels run on the CPU: verdicts, but no GPU times), ${browser}`;
  return `${adapter.name}${adapter.software ? ' (software: its times say nothing about a GPU)' : ''}, ${browser}`;
}

export function reportText(report: Report): string {
  const baseline = cpuBaseline(report);
  const header = [
    'variant',
    'on',
    'verdict',
    'wall',
    ...PHASES,
    'set-up',
    'end to end',
    'compile',
    baseline ? `speed-up on ${baseline.name}` : 'speed-up',
  ];
  const params = Object.entries(report.params).map(([name, value]) => `${name}=${value}`);
  const sections = [
    [adapterText(report), params.join(' '), ...report.notes].filter(Boolean).join('\n'),
    report.variants.length && table([header, ...report.variants.map((variant) => row(report, variant))], 3),
    report.variants.flatMap((variant) => details(report, variant)).join('\n'),
    adviceFor(report).map(adviceText).join('\n'),
    report.problems.map(problemText).join('\n'),
    report.verdict.toUpperCase(),
  ];
  return plain(sections.filter(Boolean).join('\n\n'));
}

/** Prints each new stage, the console, and a long stage's progress every few seconds. */
export function progressPrinter(): (event: RunEvent) => void {
  let last = { activity: '', at: 0 };
  return (event) => {
    if (event.type === 'log') printNotice(logText(event.line));
    if (event.type !== 'progress') return;
    const { stage, fraction, message } = event.progress;
    const activity = stage === 'timing' ? 'timing' : activityOf(event.progress);
    if (activity === last.activity && (fraction === undefined || Date.now() - last.at < 3000)) return;
    last = { activity, at: Date.now() };
    const share = fraction === undefined ? '' : ` ${Math.round(100 * fraction)}%`;
    printNotice(`${activity}…${share}${message ? ` ${message}` : ''}`);
  };
}

const logText = ({ text, invocation, file, line }: LogLine) =>
  invocation ? `${file ? `${file}:${line} ` : ''}${formatInvocation(invocation)} ${text}` : text;
