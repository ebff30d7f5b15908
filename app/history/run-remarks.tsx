import './history.css';
import { Pin, TriangleAlert } from 'lucide-react';
import { changedConditions, compareRuns, explainChanges, flagsOf } from '../../src/report/history';
import type { Report } from '../../src/report/report';
import { useHistory } from './store';

/** What the history knows of the report that is shown: its flags, and how it compares with the baseline. */
export default function RunRemarks({ report }: { report: Report }) {
  const { runs, latest } = useHistory();
  const run = runs.at(-1);
  if (!run || latest !== report) return null;
  const baseline = runs.find((each) => each.baseline && each !== run);
  const conditions = baseline ? changedConditions(baseline, run) : [];
  return (
    <>
      {flagsOf(run).map(({ help }) => (
        <p key={help} className="run-warning">
          <TriangleAlert />
          {help} Run again before you trust the times.
        </p>
      ))}
      {baseline && (
        <p className="run-remark">
          <Pin />
          Against the baseline, run {baseline.number}
          {conditions.length > 0 && ` (${conditions.join(', ')})`}:{' '}
          {explainChanges(compareRuns(baseline.report, run.report))}
        </p>
      )}
    </>
  );
}
