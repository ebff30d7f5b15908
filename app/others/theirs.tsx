/** One other person's results, in the usual dashboards and under their name. */
import './others.css';
import { UserRound } from 'lucide-react';
import { type ComponentType, lazy, useState } from 'react';
import { conditionsOf, differences } from '../../src/project/results/compare';
import { dataMark, type Results } from '../../src/project/shared';
import type { Report } from '../../src/report/report';
import { ProblemCard } from '../results/problem-card';
import { Notes } from '../results/result-panel';
import { SummaryTable, VariantTable } from '../results/variant-tables';
import { useRun } from '../state/run';
import { useWorkspace } from '../state/workspace';
import { Choice } from '../sweep/choice';
import { Deferred } from '../ui/deferred';
import { VerdictBadge } from '../ui/verdict-badge';
import { SHOWN_OF_OTHERS, type SharedPanel } from './panels';
import { deviceOf, stalenessOf, useCodeMark, useOtherPeople } from './people';

const VIEWS: Record<SharedPanel, ComponentType<Results>> = {
  Result: ({ report }) => report && <Outcome report={report} />,
  Timing: lazy(() => import('../results/timing-panel')),
  Timeline: lazy(async () => ({ default: (await import('../profile/timeline-panel')).Timelines })),
  Sweep: lazy(() => import('./their-sweep')),
};

export default function Theirs({ panel }: { panel: SharedPanel }) {
  const part = SHOWN_OF_OTHERS[panel];
  const people = useOtherPeople(part);
  const [chosen, choose] = useState<string>();
  const code = useCodeMark();
  const hasRun = useRun(({ report, progress }) => Boolean(report || progress));
  const person = people.find(({ label }) => label === chosen) ?? people[0];
  if (!person) return null;
  const title = person.byAuthor ? "The author's results" : `${person.label}'s results`;
  const staleness = stalenessOf(person, code);
  const View = VIEWS[panel];
  return (
    <section className="theirs" aria-label={title}>
      <header>
        <UserRound />
        <strong>{title}</strong>
        {part === 'report' && person.report && <VerdictBadge verdict={person.report.verdict} />}
        {staleness && <span className="stale">{staleness}</span>}
        {people.length > 1 && (
          <Choice label="Whose" options={people.map(({ label }) => label)} value={person.label} onChange={choose} />
        )}
        <p className="muted">
          {person.byAuthor && person.author && <bdi>{person.author}, on </bdi>}
          {deviceOf(person)}. <OtherSettings person={person} part={part} />
          {!hasRun && 'Press Run to see yours beside them.'}
        </p>
      </header>
      <Deferred key={person.label} what="these results">
        <View {...person} />
      </Deferred>
    </section>
  );
}

/** What they ran with, where the reader has since chosen otherwise. */
function OtherSettings({ person, part }: { person: Results; part: 'report' | 'sweep' }) {
  const project = useWorkspace((workspace) => workspace.project);
  const ran = useRun(({ report }) => report);
  const mine = { params: { ...ran?.params, ...project.params }, seed: project.seed ?? ran?.seed };
  const changed = differences({ ...mine, data: dataMark(project) }, conditionsOf(person, part));
  return changed.length > 0 && `Unlike yours: ${changed.join(', ')}. `;
}

function Outcome({ report }: { report: Report }) {
  return (
    <div className="panel-body">
      {report.problems.length > 0 && (
        <ul className="problems" aria-label="Their problems">
          {report.problems.map((problem, index) => (
            <ProblemCard key={index} problem={problem} />
          ))}
        </ul>
      )}
      {report.variants.length > 0 && <VariantTable report={report} />}
      <Notes title="Their input" notes={report.notes} />
      <SummaryTable variants={report.variants} />
    </div>
  );
}
