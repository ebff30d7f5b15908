import { formatCount } from '../../../src/report/format';
import type { RaceFinding, RaceParty } from '../../../src/report/races';
import { useRun } from '../../state/run';
import { Place } from '../../ui/place';

const TITLES: Record<RaceFinding['kind'], string> = {
  race: 'Data race',
  barrier: 'A barrier that not all reach',
  'same-value': 'Note: stores of one value',
};

const ACTIONS: Record<RaceParty['action'], string> = {
  read: 'reads',
  write: 'writes',
  'atomic read': 'reads atomically',
  'atomic write': 'writes atomically',
  wait: 'waits',
  skip: 'does not come',
};

export function FindingCard({ finding }: { finding: RaceFinding }) {
  const { kind, message, first, second, element, count, kernel, dispatch } = finding;
  return (
    <li className="problem" data-kind={kind}>
      <div className="problem-head">
        <strong>{TITLES[kind]}</strong>
        {element && <code>{element}</code>}
        <span className="muted">
          in {kernel}, dispatch {formatCount(dispatch + 1)}
          {count > 1 && `, seen ${formatCount(count)} times`}
        </span>
      </div>
      <Party {...first} />
      <Party {...second} />
      <p>{message}</p>
    </li>
  );
}

function Party({ file, line, action, invocation }: RaceParty) {
  const code = useRun(({ ran }) => ran?.files[file]?.split('\n')[line - 1]?.trim());
  return (
    <div className="race-party">
      <span>
        Invocation ({invocation.global.join(', ')}) <b>{ACTIONS[action]}</b>
      </span>
      <code title={code}>{code}</code>
      <Place file={file} line={line} />
    </div>
  );
}
