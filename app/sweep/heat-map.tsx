import { useState } from 'react';
import { ScatterChart, usePlotArea, XAxis, YAxis } from 'recharts';
import { formatMs, formatRatio } from '../../src/report/format';
import { formatPoint } from '../../src/report/sweep/crossover';
import { explainGrid, explainLines, pointsAlong } from '../../src/report/sweep/findings';
import { type Axis, isBad, msOf, type Reading, readingOf, soundTiming } from '../../src/report/sweep/sweep';
import { tableOf } from '../../src/report/sweep/table';
import { AXIS, axisLabel, ChartFrame } from '../charts';
import { shadeAt } from '../charts/shades';
import { Segmented } from '../ui/segmented';
import { labelOf, MARKS_NOTE, PLOT, TROUBLE_NAMES, TroubleMark, titleOf, type ViewProps } from './plot';

interface Cell {
  column: number;
  row: number;
  subject: string;
  reading: Reading;
  ms?: number;
}

/** The shades cover at least this ratio, or noise would look like a finding. */
const LEAST_SPAN = 2;
const SCALES = ['Time', 'Against the best'] as const;

const colourAt = (share: number) => `rgb(${shadeAt(share)})`;

function cellAxis(axis: Axis, side: 'x' | 'y') {
  return {
    ...AXIS,
    type: 'number' as const,
    domain: [-0.5, axis.values.length - 0.5],
    allowDataOverflow: true,
    interval: Math.floor((axis.values.length - 1) / 10),
    ticks: axis.values.map((_, index) => index),
    tickFormatter: (index: number) => labelOf(axis.values[index] ?? ''),
    label: axisLabel(side, titleOf(axis)),
  };
}

/** With one axis, the rows are the variants. */
export function HeatMap({ sweep, measure, variant }: ViewProps) {
  const [scale, setScale] = useState<(typeof SCALES)[number]>('Time');
  const [first, second] = [sweep.axes[0], sweep.axes.at(1)];
  const rows: Axis = second ?? { name: 'variant', role: 'tuning', values: sweep.variants.map(({ name }) => name) };
  const cells = rows.values.flatMap((value, row) =>
    pointsAlong(sweep, second && value).flatMap((point, column): Cell | [] => {
      const reading = readingOf(point, second ? variant : sweep.variants[row]);
      if (!point || !reading) return [];
      const timing = soundTiming(reading);
      const subject = `${reading.name} at ${formatPoint(sweep, point)}`;
      return { column, row, subject, reading, ms: timing && msOf(timing, measure) };
    }),
  );
  const isRelative = scale === 'Against the best';
  const bests = first.values.map((_, column) =>
    Math.min(...cells.flatMap((cell) => (cell.column === column && cell.ms) || [])),
  );
  const amountOf = ({ ms, column }: Cell) => ms && (isRelative ? ms / bests[column] : ms);
  const format = isRelative ? formatRatio : formatMs;
  const values = cells.flatMap((cell) => amountOf(cell) || []);
  const least = Math.min(...values);
  const span = Math.max(LEAST_SPAN, Math.max(...values) / least);
  const lookOf = (cell: Cell) => {
    const value = amountOf(cell);
    return value ? { text: format(value), share: Math.min(1, Math.log(value / least) / Math.log(span)) } : undefined;
  };
  const stops = values.length ? [0, 1 / 3, 2 / 3, 1] : [];
  const height = Math.min(320, Math.max(110, 46 + 28 * rows.values.length));

  return (
    <ChartFrame
      name="Heat map"
      sentence={second ? explainGrid(sweep, variant, measure) : explainLines(sweep, measure)}
      legend={stops.map((share) => ({ label: format(least * span ** share), colour: colourAt(share) }))}
      tools={<Segmented label="Scale" options={SCALES} value={scale} onChange={setScale} />}
      rows={() => tableOf(sweep)}
      note={`Darker is slower, on a logarithmic scale${isRelative ? ', against the fastest in its column' : ''}. ${cells.some(({ reading }) => isBad(reading)) ? MARKS_NOTE : ''}`}
    >
      <ScatterChart
        data={first.values.map((_, x) => ({ x }))}
        {...PLOT}
        style={{ width: '100%', height }}
        aria-label={`Time by ${first.name} and ${rows.name}`}
      >
        <XAxis {...cellAxis(first, 'x')} dataKey="x" height={36} />
        <YAxis {...cellAxis(rows, 'y')} width={second ? 66 : 86} />
        <Cells cells={cells} columns={first.values.length} rows={rows.values.length} lookOf={lookOf} />
      </ScatterChart>
    </ChartFrame>
  );
}

function Cells({
  cells,
  columns,
  rows,
  lookOf,
}: {
  cells: Cell[];
  columns: number;
  rows: number;
  lookOf(cell: Cell): { text: string; share: number } | undefined;
}) {
  const area = usePlotArea();
  if (!area) return null;
  const [width, height] = [area.width / columns, area.height / rows];
  return cells.map((cell) => {
    const { column, row, subject, reading } = cell;
    const look = lookOf(cell);
    const [x, y] = [area.x + (column + 0.5) * width, area.y + area.height - (row + 0.5) * height];
    const text = look?.text ?? TROUBLE_NAMES[reading.verdict] ?? 'not timed';
    const fill = look ? colourAt(look.share) : isBad(reading) ? 'var(--fail-soft)' : 'var(--hover)';
    const ink = look ? (look.share > 0.7 ? 'white' : 'black') : 'var(--text-muted)';
    return (
      <g key={`${column} ${row}`} className="heat-cell">
        <title>{`${subject}: ${text}`}</title>
        <rect x={x - width / 2} y={y - height / 2} width={width} height={height} fill={fill} stroke="var(--surface)" />
        {isBad(reading) ? (
          <TroubleMark x={x} y={y} verdict={reading.verdict} subject={subject} />
        ) : (
          width > 43 &&
          height > 14 && (
            <text x={x} y={y} fill={ink} fontSize={10.5} textAnchor="middle" dominantBaseline="central">
              {text}
            </text>
          )
        )}
      </g>
    );
  });
}
