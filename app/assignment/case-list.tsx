import { Check, Circle, CircleDashed, X } from 'lucide-react';
import { type Case, type CaseResult, goalTitle, pointsOf, solutionName } from '../../src/assignment';
import { counted, formatMs } from '../../src/report/format';
import type { SourceLocation } from '../../src/report/report';
import { useLesson } from '../course/lesson';
import { describeSettings, useWorkspace } from '../state/workspace';
import { Message } from '../ui/message';
import { Place } from '../ui/place';
import { VerdictBadge } from '../ui/verdict-badge';
import { type Checked, showCase } from './store';

export const useIsOutdated = (checked?: Checked) =>
  useWorkspace(({ project }) => checked !== undefined && checked.files !== project.files);

export const pointsText = ({ points, maxPoints }: { points: number; maxPoints: number }) =>
  `${points} of ${counted(maxPoints, 'point')}`;

export function Score({ label, checked, busy }: { label: string; checked?: Checked; busy: boolean }) {
  const result = checked?.result;
  const outdated = useIsOutdated(checked);
  return (
    <output className="current-verdict" aria-label={`${label} result`} aria-busy={busy} data-outdated={outdated}>
      {result && <VerdictBadge verdict={result.verdict} />}
      <span className="muted">
        {result
          ? pointsText(result) + (outdated ? ', before your changes' : '')
          : busy
            ? 'Checking…'
            : checked && 'Stopped'}
      </span>
    </output>
  );
}

const MARKS = {
  pass: { icon: Check, label: 'Passed' },
  fail: { icon: X, label: 'Failed' },
  running: { icon: CircleDashed, label: 'Running' },
  waiting: { icon: Circle, label: 'Not checked' },
};

function Mark({ state }: { state: keyof typeof MARKS }) {
  const { icon: Icon, label } = MARKS[state];
  return <Icon className="case-mark" data-state={state} role="img" aria-hidden={false} aria-label={label} />;
}

interface Props {
  label: string;
  cases: Case[];
  checked?: Checked;
  busy: boolean;
  /** Its lines are in the solution's files, and Run would not run it. */
  ofSolution?: boolean;
}

export function CaseList({ label, cases, checked, busy, ofSolution }: Props) {
  const outdated = useIsOutdated(checked);
  // Nobody grades a lesson.
  const isGraded = !useLesson();
  const results = checked?.cases ?? [];
  const { seed = 0, files = {}, result } = checked ?? {};
  const firstFailure = results.findIndex(({ verdict }) => verdict !== 'pass');
  const place = ({ file, line }: SourceLocation) => (
    <Place file={file && ofSolution && solutionName(file) in files ? solutionName(file) : file} line={line} />
  );

  function row(each: Case, index: number) {
    const found = results[index]?.name === each.name ? results[index] : undefined;
    const unchecked = busy && index === results.length ? 'running' : 'waiting';
    const sameAs = found && results.find(({ reason, line }) => reason === found.reason && line === found.line);
    return (
      <li key={index} ref={busy && index === firstFailure ? keepInView : undefined}>
        <div className="case-head">
          <Mark state={found ? (found.verdict === 'pass' ? 'pass' : 'fail') : unchecked} />
          <strong>{each.name}</strong>
          <span className="muted ellipsis">
            {[each.private && 'private', ...describeSettings(each)].filter(Boolean).join(', ')}
          </span>
          {found && !ofSolution && (
            <button
              type="button"
              className="button small"
              aria-label={`Run and inspect ${each.name}`}
              onClick={() => showCase(found, seed)}
            >
              Inspect
            </button>
          )}
          <span className="case-points">{`${found?.points ?? '–'} / ${pointsOf([each])}`}</span>
        </div>
        {found && !found.correct && (
          <p className="case-reason">
            {sameAs === found ? <Message text={found.reason} /> : `As in “${sameAs?.name}”.`}{' '}
            {sameAs === found && place(found)}
          </p>
        )}
        {each.goals.map((goal, i) => {
          const outcome = found?.goals[i];
          return (
            <div key={i} className="case-goal">
              <Mark state={found?.correct && outcome ? (outcome.met ? 'pass' : 'fail') : 'waiting'} />
              <p>
                {goalTitle(goal)}.{' '}
                <span className="muted">
                  <Message text={outcome?.reason ?? ''} />
                </span>{' '}
                {outcome && place(outcome)}
              </p>
            </div>
          );
        })}
        {found && <Times {...found} software={result?.adapter?.software} />}
      </li>
    );
  }

  return (
    <>
      <ul className="case-list" aria-label={label} data-outdated={outdated}>
        {cases.map(row)}
      </ul>
      {result && (
        <p className="muted">
          Seed {seed}
          {result.adapter && `, on ${result.adapter.name}`}.
          {result.unverified && isGraded && ' TypeScript is editable, so counts and race results are unverified.'}
        </p>
      )}
    </>
  );
}

/** `scrollIntoView` would also scroll a page that embeds this one. */
function keepInView(row: HTMLElement | null): void {
  const list = row?.closest('.check-results');
  if (row && list && row.offsetTop + row.offsetHeight > list.clientHeight) list.scrollTop = row.offsetTop;
}

function Times({ gpuMs, cpuMs, software }: CaseResult & { software?: boolean }) {
  if (!gpuMs) return null;
  return (
    <p className="case-times muted">
      Measured: {formatMs(gpuMs)} on {software ? 'a software GPU' : 'the GPU'}
      {cpuMs ? `, ${formatMs(cpuMs)} on the CPU` : ''}. Times earn no points.
    </p>
  );
}
