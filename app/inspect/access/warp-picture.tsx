/** One warp's lanes against the addresses that they give, at one visit to an access. */
import { useState } from 'react';
import { type AccessPattern, type Visit, WARP_LANES } from '../../../src/report/access';
import { formatInvocation } from '../../../src/report/invocation';
import { ChartFrame } from '../../charts';
import { sandbox } from '../../state/run';
import { useAnswer } from '../answers';
import { InvocationPicker } from '../picker';
import { useInspect } from '../store';
import { plotOf } from './plot';

const [WIDTH, LEFT, TOP, ROW] = [240, 30, 3, 2.75];
const BOTTOM = TOP + ROW * WARP_LANES;

export function WarpPicture({ pattern, variant }: { pattern: AccessPattern; variant: string }) {
  const { dispatch, invocation } = useInspect();
  const [wanted, setWanted] = useState(0);
  const { value, problem } = useAnswer([dispatch, invocation], () =>
    sandbox.inspect('visitsOf', variant, dispatch, invocation, pattern.id),
  );
  const visits = value?.visits ?? [];
  const index = Math.min(wanted, visits.length - 1);
  return (
    <>
      <div className="inspect-tools">
        <InvocationPicker />
        {visits.length > 1 && (
          <label>
            Visit {index + 1}
            <input
              type="range"
              max={visits.length - 1}
              value={index}
              onChange={({ target }) => setWanted(Number(target.value))}
            />
          </label>
        )}
      </div>
      {problem && <p role="status">{problem.message}</p>}
      {value && !visits.length && (
        <p className="muted">The warp of {formatInvocation(invocation)} was not seen here.</p>
      )}
      {value && visits.length > 0 && <Plot pattern={pattern} visit={visits[index]} lane={value.lane} />}
    </>
  );
}

function Plot({ pattern, visit, lane }: { pattern: AccessPattern; visit: Visit; lane: number }) {
  const { columns, marks, axis, ends, sentence } = plotOf(pattern, visit);
  const first = lane - (lane % WARP_LANES);
  const scale = (WIDTH - LEFT - 2) / columns.length;
  const rows = () => [['lane', 'address (bytes)'], ...visit.flatMap((at, i) => (at < 0 ? [] : [[first + i, at]]))];
  return (
    <ChartFrame name="Lanes against addresses" sentence={sentence} rows={rows}>
      <svg
        viewBox={`0 0 ${WIDTH} ${BOTTOM + 14}`}
        role="img"
        aria-label={sentence}
        fontSize={10}
        fill="var(--text-muted)"
      >
        {columns.map((column, i) => (
          <rect
            key={i}
            x={LEFT + i * scale}
            y={TOP}
            width={scale - Math.min(1, scale / 4)}
            height={BOTTOM - TOP}
            fill={{ unused: 'none', used: 'var(--hover)', conflict: 'var(--phase-readback)' }[column]}
            fillOpacity={column === 'conflict' ? 0.35 : 1}
            stroke={column === 'unused' && pattern.space === 'workgroup' ? 'var(--hover)' : 'none'}
            strokeWidth={0.5}
          />
        ))}
        {marks.map(({ row, start, length }, i) => (
          <rect
            key={i}
            x={LEFT + start * scale}
            y={TOP + row * ROW}
            width={Math.max(1.5, length * scale - 0.5)}
            height={ROW - 0.4}
            fill={first + row === lane ? 'var(--text)' : 'var(--accent)'}
          >
            <title>{`Lane ${first + row}: byte ${visit[row]}`}</title>
          </rect>
        ))}
        <g textAnchor="end">
          <text x={LEFT - 4} y={TOP + 7}>
            {first}
          </text>
          <text x={LEFT - 4} y={(TOP + BOTTOM) / 2 + 3}>
            lane
          </text>
          <text x={LEFT - 4} y={BOTTOM}>
            {first + WARP_LANES - 1}
          </text>
          <text x={WIDTH - 2} y={BOTTOM + 11}>
            {ends[1]}
          </text>
        </g>
        <text x={LEFT} y={BOTTOM + 11}>
          {ends[0]}
        </text>
        <text x={(LEFT + WIDTH) / 2} y={BOTTOM + 11} textAnchor="middle">
          {axis}
        </text>
      </svg>
    </ChartFrame>
  );
}
