import './profile.css';
import { Download } from 'lucide-react';
import { useDeferredValue, useState } from 'react';
import { chromeTrace } from '../../src/report/chrome-trace';
import type { Report } from '../../src/report/report';
import { download } from '../state/downloads';
import { useIsBusy } from '../state/outcome';
import { useRun } from '../state/run';
import { Segmented } from '../ui/segmented';
import { CriticalPathTable, KernelTable, SpanTable, WaitTable } from './tables';
import { Timeline } from './timeline';

export default function TimelinePanel() {
  return <Timelines report={useDeferredValue(useRun((run) => run.report))} isBusy={useIsBusy()} />;
}

export function Timelines({ report, isBusy }: { report?: Report; isBusy?: boolean }) {
  const [chosen, choose] = useState<string>();
  const variants = report?.variants.filter(({ profile }) => profile?.wallMs) ?? [];
  const variant = variants.find(({ name }) => name === chosen) ?? variants.at(-1);
  if (!report || !variant?.profile) {
    return <p className="empty">{isBusy ? 'Running…' : 'A timeline appears once a GPU variant has been timed.'}</p>;
  }
  const { name, profile } = variant;
  return (
    <div className="panel-body profile">
      <Timeline variant={variant} profile={profile}>
        {variants.length > 1 && (
          <Segmented label="Variant" options={variants.map((each) => each.name)} value={name} onChange={choose} />
        )}
      </Timeline>
      <CriticalPathTable variant={variant} />
      <WaitTable profile={profile} />
      <KernelTable report={report} variant={variant} />
      <SpanTable profile={profile} />
      <button
        type="button"
        className="button small"
        title="Chrome's trace format, which ui.perfetto.dev opens"
        onClick={() => download('trace.json', async () => chromeTrace(report) ?? '')}
      >
        <Download />
        Save the trace for Perfetto
      </button>
    </div>
  );
}
