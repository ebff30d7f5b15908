import { type Project, splitData } from '../../src/project';
import type { Extras, Results } from '../../src/project/shared';
import { formatBytes } from '../../src/report/format';
import { useIsStale } from '../state/outcome';
import { useRun } from '../state/run';
import { describeSettings, sortedNames } from '../state/workspace';

function describeResults({ report, sweep }: Results): string {
  const { adapter, browser } = report ?? sweep ?? {};
  const parts = [
    report && 'the verdict, times, summaries, problems and notes on the input',
    sweep && `the sweep over ${sweep.axes.map(({ name }) => name).join(' and ')}`,
    `your device (${[adapter?.name, browser].filter(Boolean).join(', ')})`,
  ];
  return `With ${parts.filter(Boolean).join('; ')}.`;
}

/** Says what goes into the link. */
export function Contents({ project, extras, short }: { project: Project; extras: Extras; short?: boolean }) {
  const { included, leftOut } = splitData(project.data);
  const sized = ({ name, bytes }: Project['data'][number]) => `${name} (${formatBytes(bytes.length)})`;
  const asked = [...leftOut.map(sized), ...(project.missingData ?? []).map(({ name }) => name)];
  const rows = {
    Files: short
      ? `The sample ${project.name}, unchanged, so the link only names it.`
      : sortedNames(project.files).join(', '),
    Settings: describeSettings(project).join(', '),
    Data: included.map(sized).join(', '),
    'Left out': asked.length ? `${asked.join(', ')}. Too large for a link: the reader is asked for it.` : '',
    'Opens at': extras.panel,
    Results: extras.results && describeResults(extras.results),
    Needs: useNeeds(),
  };
  return (
    <dl className="facts">
      {Object.entries(rows).map(
        ([term, text]) =>
          text && (
            <div key={term}>
              <dt>{term}</dt>
              <dd>{text}</dd>
            </div>
          ),
      )}
    </dl>
  );
}

function useNeeds(): string {
  const report = useRun((run) => run.report);
  const stale = useIsStale();
  if (report?.needs.length)
    return `More than WebGPU's defaults, so some GPUs cannot run it: ${report.needs.join(', ')}.`;
  if (!report?.adapter || stale || report.verdict === 'error') return 'Run it to see what it asks of a GPU.';
  return "Only WebGPU's default limits and features.";
}
