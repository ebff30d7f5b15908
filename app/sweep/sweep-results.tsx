import { memo, useEffect, useRef, useState } from 'react';
import type { Measure } from '../../src/report/speedup';
import { explainTrouble } from '../../src/report/sweep/findings';
import { type Sweep, sizeOf } from '../../src/report/sweep/sweep';
import { sameRun } from '../state/outcome';
import { useWorkspace } from '../state/workspace';
import { Segmented } from '../ui/segmented';
import { Choice } from './choice';
import { CrossoverChart } from './crossover-chart';
import { HeatMap } from './heat-map';
import { LineChart } from './line-chart';
import { PhaseChart } from './phase-chart';
import { MEASURE_NAMES } from './plot';
import { PointTable } from './point-table';
import { useSweeps } from './state';

const VIEWS = {
  Lines: LineChart,
  Phases: PhaseChart,
  Crossover: CrossoverChart,
  'Heat map': HeatMap,
  Table: PointTable,
};
type View = keyof typeof VIEWS;

interface Props {
  sweep: Sweep;
  /** Someone else ran it. */
  foreign?: boolean;
}

export const SweepResults = memo(function SweepResults({ sweep, foreign }: Props) {
  const [first, second] = [sweep.axes[0], sweep.axes.at(1)];
  const onGpu = sweep.variants.filter(({ device }) => device === 'gpu');
  const canCross = first.scale && onGpu.length > 0 && onGpu.length < sweep.variants.length;
  const views = (Object.keys(VIEWS) as View[]).filter((name) => name !== 'Crossover' || canCross);
  const [wanted, setView] = useState<View>(second ? 'Heat map' : 'Lines');
  const [measure, setMeasure] = useState<Measure>('endToEnd');
  const [variantName, setVariant] = useState<string>();
  const [sliceValue, setSlice] = useState(second?.values[0]);
  const view = views.includes(wanted) ? wanted : 'Lines';
  const variant =
    sweep.variants.findLast(({ name }) => name === variantName) ?? sweep.variants[sweep.variants.length - 1];
  const slice = second?.values.find((value) => value === sliceValue) ?? second?.values[0];
  const Chart = VIEWS[view];
  const plot = useRef<HTMLDivElement>(null);
  const isStarting = sweep.state === 'running' && !sweep.points.length;
  // Under a picture there is no room for both the form and the chart.
  useEffect(() => {
    if (isStarting) plot.current?.scrollIntoView({ block: 'nearest' });
  }, [isStarting]);

  const isWhole = view === 'Heat map' || view === 'Table';
  const names = (view === 'Phases' ? onGpu : second && view === 'Heat map' ? sweep.variants : []).map(
    ({ name }) => name,
  );
  const shown = view === 'Phases' && variant.device === 'cpu' ? (onGpu.at(-1) ?? variant) : variant;
  return (
    <div className="sweep-results" ref={plot}>
      <div className="chart-tools">
        <Segmented label="View" options={views} value={view} onChange={setView} />
        {(view === 'Lines' || view === 'Heat map') && (
          <Segmented
            label="What is timed"
            options={Object.values(MEASURE_NAMES)}
            value={MEASURE_NAMES[measure]}
            onChange={(name) => setMeasure(name === MEASURE_NAMES.endToEnd ? 'endToEnd' : 'compute')}
          />
        )}
        {names.length > 1 && <Choice label="Variant" options={names} value={shown.name} onChange={setVariant} />}
        {second && slice !== undefined && !isWhole && (
          <Choice label={second.name} options={second.values} value={slice} onChange={setSlice} />
        )}
      </div>
      {variant && <Chart sweep={sweep} measure={measure} variant={shown} slice={slice} />}
      <Cautions sweep={sweep} foreign={foreign} />
    </div>
  );
});

function Cautions({ sweep, foreign }: Props) {
  const swept = useSweeps((state) => state.swept);
  const isStale = useWorkspace(({ project }) => !foreign && swept && !sameRun(swept, project));
  const trouble = explainTrouble(sweep);
  const cautions = [
    sweep.state === 'running' &&
      `Running point ${Math.min(sizeOf(sweep), sweep.points.length + 1)} of ${sizeOf(sweep)}…`,
    sweep.state === 'stopped' && `Stopped after ${sweep.points.length} of ${sizeOf(sweep)} points.`,
    sweep.points.some(({ verdict }) => verdict === 'unchecked') && 'Some points are unchecked.',
    isStale && 'This sweep is from before your changes.',
    sweep.adapter?.software &&
      !sweep.adapter.simulator &&
      'This adapter is software, so expect other times on a real GPU.',
  ];
  return (
    <output aria-label="Cautions">
      {trouble && <span className="objection">{trouble} The table says why. </span>}
      <span className="muted">{cautions.filter(Boolean).join(' ')}</span>
    </output>
  );
}
