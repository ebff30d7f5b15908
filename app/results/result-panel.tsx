import { Download, Info } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { describeRaceCheck } from '../../src/report/races';
import type { Report } from '../../src/report/report';
import { DebugFault } from '../inspect/debugger/debug-buttons';
import { InspectMismatch } from '../inspect/inspect-mismatch';
import { AdviceList } from '../profile/advice-list';
import { download } from '../state/downloads';
import { useIsBusy, useIsPreview, useIsStale, useProblems } from '../state/outcome';
import { sandbox, useRun } from '../state/run';
import { useWorkspace } from '../state/workspace';
import { ProblemCard } from './problem-card';
import { SummaryTable, VariantTable } from './variant-tables';

const RunRemarks = lazy(() => import('../history/run-remarks'));

export function ResultPanel() {
  const report = useRun((run) => run.report);
  const problems = useProblems();
  const preview = useIsPreview();
  const stale = useIsStale();
  if (!report) return <NoResult />;
  if (preview)
    return <p className="empty">The picture is ahead of the last check. Let go of the slider, or press Run.</p>;
  const remarks = report.variants.flatMap(({ name, note, races }) =>
    [note, races && describeRaceCheck(races)].flatMap((text) => (text ? `${name}: ${text}` : [])),
  );
  return (
    <div className="panel-body" data-stale={stale}>
      {problems.length > 0 && (
        <ul className="problems" aria-label="Problems">
          {problems.map((problem, index) => (
            <ProblemCard key={index} problem={problem}>
              <InspectMismatch {...problem} />
              <DebugFault {...problem} />
            </ProblemCard>
          ))}
        </ul>
      )}
      {report.variants.length > 0 && <VariantTable report={report} />}
      {report.adapter?.simulator && <p className="muted">The kernels ran on the simulator, so they have no times.</p>}
      <Suspense>
        <RunRemarks report={report} />
      </Suspense>
      <AdviceList report={report} most={1} />
      <Notes title="Input" notes={report.notes} />
      <SummaryTable variants={report.variants} />
      <Notes title="How it was checked" notes={remarks} />
      <Downloads files={report.files} />
    </div>
  );
}

function NoResult() {
  const foreign = useWorkspace(({ origin }) => origin?.kind === 'link');
  if (useIsBusy()) return <p className="empty">Running…</p>;
  return (
    <div className="empty">
      <strong>{foreign ? 'This experiment came in a link, and has not run.' : 'Nothing has run yet.'}</strong>
      <p>
        Press Run to check the kernels against the CPU and time them. The code runs in a sandbox, without a network.
      </p>
    </div>
  );
}

export function Notes({ title, notes }: { title: string; notes: string[] }) {
  if (!notes.length) return null;
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul className="notes">
        {[...new Set(notes)].map((note) => (
          <li key={note}>
            <Info />
            {note}
          </li>
        ))}
      </ul>
    </section>
  );
}

function Downloads({ files }: Pick<Report, 'files'>) {
  const busy = useIsBusy();
  if (!files.length) return null;
  return (
    <section aria-label="Save the output">
      <h3>Save the output</h3>
      <div className="downloads">
        {files.map((name) => (
          <button
            type="button"
            key={name}
            className="button small"
            disabled={busy}
            onClick={() => download(name, () => sandbox.exportFile(name))}
          >
            <Download />
            {name}
          </button>
        ))}
      </div>
    </section>
  );
}
