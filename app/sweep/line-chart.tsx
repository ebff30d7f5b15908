import { Area, CartesianGrid, ComposedChart, Line, Tooltip, XAxis, YAxis } from 'recharts';
import { formatMs } from '../../src/report/format';
import type { Measure } from '../../src/report/speedup';
import { formatPoint } from '../../src/report/sweep/crossover';
import { explainExtremes, explainLines, pointsAlong } from '../../src/report/sweep/findings';
import { msOf, type Point, type Reading, readingOf, soundTiming } from '../../src/report/sweep/sweep';
import { tableOf } from '../../src/report/sweep/table';
import { ChartFrame, GRID, seriesColour } from '../charts';
import { Marks } from './marks';
import {
  across,
  formatTimeTick,
  MARKS_NOTE,
  MEASURE_NAMES,
  PLOT,
  placesOf,
  TIP,
  Tip,
  TROUBLE_NAMES,
  upward,
  type ViewProps,
} from './plot';

type Row = { x: number; point?: Point };

/** The median, and for a whole run the middle half of the repeats. */
function spreadOf(reading: Reading | undefined, measure: Measure) {
  const timing = soundTiming(reading);
  if (!timing) return undefined;
  const setupMs = timing.endToEndMs - timing.wallMs;
  const isWhole = measure === 'endToEnd' || reading?.device === 'cpu';
  return {
    ms: msOf(timing, measure) || undefined,
    band: isWhole ? timing.quartilesMs.map((ms) => ms + setupMs) : undefined,
  };
}

function readingText(reading: Reading | undefined, measure: Measure): string {
  const { ms, band } = spreadOf(reading, measure) ?? {};
  if (!ms) return (reading && TROUBLE_NAMES[reading.verdict]) ?? 'not timed';
  return formatMs(ms) + (band ? ` (${band.map(formatMs).join(' to ')})` : '');
}

/** `joinGaps` is for lines that were each measured at values of their own. */
export function LineChart({ sweep, measure, slice, joinGaps }: ViewProps & { joinGaps?: boolean }) {
  const [axis] = sweep.axes;
  const points = pointsAlong(sweep, slice);
  const rows: Row[] = placesOf(axis).map((x, index) => ({ x, point: points[index] }));
  const series = sweep.variants.map((variant, index) => ({
    variant,
    label: variant.name,
    colour: seriesColour(index),
    at: ({ point }: Row) => spreadOf(readingOf(point, variant), measure),
  }));
  const times = series.flatMap(({ at }) => rows.flatMap((row) => [at(row)?.ms ?? [], at(row)?.band ?? []].flat()));
  const y = upward(times, `${MEASURE_NAMES[measure]} time`, formatTimeTick);
  const tuned = { tuning: 'gpu', cpu: 'cpu', input: undefined, live: undefined }[axis.role];
  const subject = sweep.variants.findLast(({ device }) => device === tuned || sweep.variants.length === 1);
  const sentence = subject ? explainExtremes(sweep, subject, measure, points) : explainLines(sweep, measure, slice);
  const hasMarks = points.some((point) => point?.problems.length);

  return (
    <ChartFrame
      name="Sweep"
      sentence={sentence}
      legend={series}
      rows={() => tableOf(sweep)}
      note={`Lines are medians${measure === 'endToEnd' ? ', and bands the middle half of the repeats' : ''}. ${hasMarks ? MARKS_NOTE : ''}`}
    >
      <ComposedChart {...PLOT} data={rows} aria-label={`Time against ${axis.name}`}>
        <CartesianGrid {...GRID} />
        <XAxis {...across(axis)} />
        <YAxis {...y} />
        <Tooltip
          {...TIP}
          content={({ payload }) => {
            const point: Point | undefined = payload[0]?.payload.point;
            const lines = series.map((each) => ({
              ...each,
              text: readingText(readingOf(point, each.variant), measure),
            }));
            return point && <Tip title={formatPoint(sweep, point)} lines={lines} />;
          }}
        />
        {series.map(({ colour, at, variant }) => (
          <Area
            key={`${variant.device} ${variant.name}`}
            dataKey={(row: Row) => at(row)?.band ?? null}
            connectNulls={joinGaps}
            fill={colour}
            fillOpacity={0.18}
            stroke="none"
            activeDot={false}
            isAnimationActive={false}
          />
        ))}
        {series.map(({ colour, at, variant }) => (
          <Line
            key={`${variant.device} ${variant.name}`}
            dataKey={(row: Row) => at(row)?.ms ?? null}
            connectNulls={joinGaps}
            stroke={colour}
            strokeWidth={2}
            strokeDasharray={variant.device === 'cpu' ? '5 3' : undefined}
            dot={{ r: 2.5, fill: colour, strokeWidth: 0 }}
            isAnimationActive={false}
          />
        ))}
        <Marks sweep={sweep} rows={rows} heightOf={() => y.domain[1]} />
      </ComposedChart>
    </ChartFrame>
  );
}
