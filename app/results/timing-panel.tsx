import { memo, useState } from 'react';
import type { Report } from '../../src/report/report';
import { ChartFrame } from '../charts';
import { AdviceList } from '../profile/advice-list';
import { Segmented } from '../ui/segmented';
import { breakdownRows, explainTiming } from './breakdown';
import { BreakdownChart } from './breakdown-chart';
import { phaseKeys } from './phase-legend';
import { PhaseTable, RepeatTable } from './timing-tables';

const UNTIMED = 'This run was on the simulator, where only CPU variants are timed.';
const SCALES = ['Time', '%'] as const;
const SPANS = ['With set-up', 'Run only'] as const;

export default memo(function TimingPanel({ report }: { report?: Report }) {
  const [scale, setScale] = useState<(typeof SCALES)[number]>('Time');
  const [span, setSpan] = useState<(typeof SPANS)[number]>('With set-up');
  const variants = report?.variants.filter(({ timing }) => timing && timing.wallMs > 0) ?? [];
  if (report?.adapter?.simulator && !variants.length) return <p className="empty">{UNTIMED}</p>;
  if (!report || !variants.length) {
    return <p className="empty">Times appear once a run has got past its check.</p>;
  }
  const withSetup = span === 'With set-up';
  return (
    <div className="panel-body">
      <ChartFrame
        name="Timing"
        sentence={(report.adapter?.simulator ? UNTIMED : explainTiming(report)) ?? 'The time of each variant.'}
        note="Each bar is the median repeat, by phase."
        legend={phaseKeys(variants)}
        rows={() => breakdownRows(variants, withSetup)}
        tools={
          <>
            {variants.some(({ timing }) => timing?.setup) && (
              <Segmented label="What is counted" options={SPANS} value={span} onChange={setSpan} />
            )}
            <Segmented label="Scale" options={SCALES} value={scale} onChange={setScale} />
          </>
        }
      >
        <BreakdownChart variants={variants} withSetup={withSetup} asShares={scale === '%'} />
      </ChartFrame>
      <AdviceList report={report} />
      <RepeatTable report={report} variants={variants} />
      <PhaseTable variants={variants} withSetup={withSetup} />
    </div>
  );
});
