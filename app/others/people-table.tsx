import { X } from 'lucide-react';
import { conditionsOf, differences, type Person, READER } from '../../src/project/results/compare';
import { verdictOf } from '../../src/report/sweep/sweep';
import { TableFrame } from '../charts';
import { removeOther } from '../state/others';
import { IconButton } from '../ui/icon-button';
import { VerdictBadge } from '../ui/verdict-badge';
import { deviceOf, stalenessOf, useCodeMark } from './people';

/** Who is on a chart, and how their conditions differ from the first's. */
export function PeopleTable({ people, part = 'report' }: { people: Person[]; part?: 'report' | 'sweep' }) {
  const code = useCodeMark();
  return (
    <TableFrame name="People" className="people">
      <thead>
        <tr>
          <th>Who</th>
          <th className="left">Device</th>
          <th className="left">Verdict</th>
          <th className="left">Differences</th>
          <td />
        </tr>
      </thead>
      <tbody>
        {people.map((person) => {
          const { label, report, sweep } = person;
          const verdict = part === 'sweep' ? sweep && verdictOf(sweep) : report?.verdict;
          const staleness = stalenessOf(person, code);
          return (
            <tr key={label}>
              <th scope="row">{label}</th>
              <td className="left">{deviceOf(person)}</td>
              <td className="left">{verdict && <VerdictBadge verdict={verdict} />}</td>
              <td className="left">
                {staleness && <span className="stale">{staleness}</span>}{' '}
                {differences(conditionsOf(people[0], part), conditionsOf(person, part)).join(', ')}
              </td>
              <td>
                {label !== READER && (
                  <IconButton icon={X} label={`Remove ${label}`} onClick={() => removeOther(person)} />
                )}
              </td>
            </tr>
          );
        })}
      </tbody>
    </TableFrame>
  );
}
