import { memo } from 'react';
import { type Row, WAITING } from '../../src/grading';
import { VerdictBadge } from '../ui/verdict-badge';
import { openRow } from './open-row';

const isWaiting = ({ reason }: Row) => reason === WAITING;

const GradeRow = memo(({ row, index, canOpen }: { row: Row; index: number; canOpen: boolean }) => {
  const { name, id, source, verdict, points, maxPoints, reason, note, seed, cases = [] } = row;
  const failed = cases.filter((each) => each.verdict !== 'pass');
  return (
    <tr>
      <th scope="row" title={source}>
        {name}
        {id && <span className="muted ellipsis">{id}</span>}
      </th>
      <td className="left">
        {verdict === 'ungraded' ? (
          <span className="muted">{isWaiting(row) ? 'Waiting' : 'Not graded'}</span>
        ) : (
          <VerdictBadge verdict={verdict} />
        )}
      </td>
      <td>{points !== null && `${points} / ${maxPoints}`}</td>
      <td className="left">
        {!isWaiting(row) && (
          <p className="grade-reason" title={reason}>
            {reason}
          </p>
        )}
        {failed.length > 1 && (
          <p className="muted">
            Also failed:
            {failed.slice(1).map((each) => (
              <button
                key={cases.indexOf(each)}
                type="button"
                className="place"
                title={each.reason}
                onClick={() => openRow(index, each)}
              >
                {each.name}
              </button>
            ))}
          </p>
        )}
        {note && <p className="grade-note">{note}</p>}
      </td>
      <td className="muted">{seed}</td>
      <td>
        {canOpen && (
          <button type="button" className="button small" aria-label={`Open ${name}`} onClick={() => openRow(index)}>
            Open
          </button>
        )}
      </td>
    </tr>
  );
});

/** `shown` are indices of `rows`. */
export function GradeTable({
  rows,
  shown,
  canOpen,
}: {
  rows: Row[];
  shown: number[];
  canOpen(index: number): boolean;
}) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard has to reach it
    <div className="grades" tabIndex={0}>
      <table className="figures" aria-label="Grades">
        <thead>
          <tr>
            <th>Name</th>
            <th className="left">Verdict</th>
            <th>Points</th>
            <th className="left">Reason</th>
            <th>Seed</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {shown.map((index) => (
            <GradeRow key={index} row={rows[index]} index={index} canOpen={canOpen(index)} />
          ))}
        </tbody>
      </table>
    </div>
  );
}
