/** What an HTML report says. It is made of the dashboards' own parts. */
import type { ReactNode } from 'react';
import type { Project } from '../../src/project';
import type { Results } from '../../src/project/shared';
import { adapterLabel } from '../../src/report/adapter';
import { formatBytes } from '../../src/report/format';
import type { Report } from '../../src/report/report';
import { KernelTable } from '../profile/tables';
import { Timeline } from '../profile/timeline';
import { ProblemCard } from '../results/problem-card';
import TimingPanel from '../results/timing-panel';
import { SummaryTable, VariantTable } from '../results/variant-tables';
import { describeSettings, sortedNames } from '../state/workspace';
import { PointTable } from '../sweep/point-table';
import { SweepResults } from '../sweep/sweep-results';
import { VerdictBadge } from '../ui/verdict-badge';
import { useView } from '../view/store';
import ViewChart from '../view/view-chart';

interface Props {
  project: Project;
  results: Results;
  /** As a `data:` address. */
  picture?: string;
}

function Section({ title, children }: { title: string; children: ReactNode }) {
  return (
    <section>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

export function ReportPage({ project, results: { report, sweep }, picture }: Props) {
  const { drawing, charts } = useView.getState();
  const adapter = (report ?? sweep)?.adapter;
  const facts = [adapter ? adapterLabel(adapter) : 'No GPU', report?.browser, new Date().toLocaleDateString('en-CA')];
  const settings = describeSettings(report ? { params: report.params, seed: report.seed } : project);
  const data = project.data.map(({ name, bytes }) => `${name} (${formatBytes(bytes.length)})`);
  return (
    <main className="report">
      <header>
        <h1>
          {project.name} {report && <VerdictBadge verdict={report.verdict} />}
        </h1>
        <p className="muted">{facts.filter(Boolean).join(' · ')}</p>
        <ul className="tags">
          {[...settings, ...data].map((text, index) => (
            <li key={index}>{text}</li>
          ))}
        </ul>
      </header>
      {report && (picture || charts.length > 0) && (
        <figure className="report-picture">
          {picture && <img src={picture} alt={drawing?.caption} />}
          {picture && <figcaption>{drawing?.caption}</figcaption>}
          {charts.map((chart, index) => (
            <ViewChart key={index} chart={chart} chosen />
          ))}
        </figure>
      )}
      {report && <RunSections report={report} />}
      {sweep && (
        <Section title="Sweep">
          <div className="panel-body">
            <SweepResults sweep={sweep} />
            <PointTable sweep={sweep} measure="endToEnd" variant={sweep.variants[0]} />
          </div>
        </Section>
      )}
      <Section title="Code">
        {sortedNames(project.files).map((name) => (
          <details key={name}>
            <summary>{name}</summary>
            <pre>{project.files[name]}</pre>
          </details>
        ))}
      </Section>
      <footer className="muted">Made with Kernelpad.</footer>
    </main>
  );
}

function RunSections({ report }: { report: Report }) {
  const notes = [...report.notes, ...report.variants.flatMap(({ name, note }) => (note ? `${name}: ${note}` : []))];
  return (
    <>
      <Section title="Result">
        <div className="panel-body">
          {report.problems.length > 0 && (
            <ul className="problems">
              {report.problems.map((problem, index) => (
                <ProblemCard key={index} problem={problem} />
              ))}
            </ul>
          )}
          {report.variants.length > 0 && <VariantTable report={report} />}
          <SummaryTable variants={report.variants} />
          <ul className="notes">
            {[...new Set(notes)].map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </div>
      </Section>
      {report.variants.some(({ timing }) => timing) && (
        <Section title="Timing">
          <TimingPanel report={report} />
        </Section>
      )}
      {report.variants.map((variant) =>
        variant.profile?.wallMs ? (
          <Section key={variant.name} title={`Timeline of ${variant.name}`}>
            <div className="panel-body profile">
              <Timeline variant={variant} profile={variant.profile}>
                {null}
              </Timeline>
              <KernelTable report={report} variant={variant} />
            </div>
          </Section>
        ) : null,
      )}
    </>
  );
}
