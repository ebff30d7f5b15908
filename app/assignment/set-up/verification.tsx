/** Whether the solution passes and the starter fails. */
import type { AssignmentResult, Case } from '../../../src/assignment';
import { VerdictBadge } from '../../ui/verdict-badge';
import { CaseList, pointsText, useIsOutdated } from '../case-list';
import { useCheck } from '../store';

function judgement(starter: AssignmentResult, solution?: AssignmentResult) {
  if (solution && solution.verdict !== 'pass') return ['fail', 'The solution does not pass'] as const;
  if (starter.verdict === 'pass') return ['fail', 'The starter passes already'] as const;
  if (!solution) return ['unchecked', 'The solution was not checked'] as const;
  return ['pass', 'The solution passes, and the starter fails'] as const;
}

export function Verification() {
  const { own, solution, running } = useCheck();
  const outdated = useIsOutdated(own);
  const [verdict, text] = own?.result ? judgement(own.result, solution?.result) : [];
  return (
    <output
      className="current-verdict"
      aria-label="Verify result"
      aria-busy={Boolean(running)}
      data-outdated={outdated}
    >
      {verdict && <VerdictBadge verdict={verdict} />}
      <span className="muted">{running ? 'Checking…' : outdated && text ? 'Before your changes' : text}</span>
    </output>
  );
}

export function VerifyResults({ cases }: { cases: Case[] }) {
  const check = useCheck();
  if (check.failure) {
    return (
      <p className="objection" role="alert">
        {check.failure}
      </p>
    );
  }
  return (['solution', 'own'] as const).map((subject) => {
    const checked = check[subject];
    const label = subject === 'own' ? 'Starter' : 'Solution';
    return (
      checked && (
        <div key={subject}>
          <div className="section-head">
            <h2>{label}</h2>
            {checked.result && pointsText(checked.result)}
          </div>
          <CaseList
            label={label}
            cases={cases}
            checked={checked}
            busy={check.running === subject}
            ofSolution={subject === 'solution'}
          />
        </div>
      )
    );
  });
}
