import { ReferenceDot } from 'recharts';
import { formatPoint } from '../../src/report/sweep/crossover';
import { isBad, type Point, type Reading, type Sweep } from '../../src/report/sweep/sweep';
import { TroubleMark } from './plot';

interface Props {
  sweep: Sweep;
  rows: { x: number | string; point?: Point }[];
  /** Undefined leaves the reading unmarked. */
  heightOf(reading: Reading): number | undefined;
}

/** More would cover each other, and take Recharts seconds. The table has them all. */
const MOST_MARKS = 200;

/** The wrong and failed readings of a chart's points. */
export function Marks({ sweep, rows, heightOf }: Props) {
  const marks = rows.flatMap(({ x, point }) =>
    (point?.variants.filter(isBad) ?? []).map((reading) => {
      const subject = `${reading.name} at ${formatPoint(sweep, point as Point)}`;
      const y = heightOf(reading);
      if (y === undefined) return null;
      return (
        <ReferenceDot
          key={`${reading.device} ${subject}`}
          x={x}
          y={y}
          ifOverflow="visible"
          shape={({ cx, cy }) => <TroubleMark x={cx} y={cy} verdict={reading.verdict} subject={subject} />}
        />
      );
    }),
  );
  const stride = Math.ceil(marks.length / MOST_MARKS);
  return marks.filter((_, index) => index % stride === 0);
}
