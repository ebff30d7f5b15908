import { formatCount } from '../../../src/report/format';
import type { RaceFinding, RaceParty } from '../../../src/report/races';
import { useRun } from '../../state/run';
import { Place } from '../../ui/place';
import { DebugParty } from '../debugger/debug-buttons';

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
          in {kernel}, dispatch {formatCount(dispatch)}
          {count > 1 && `, seen ${formatCount(count)} times`}
        </span>
      </div>
      <Party party={first} dispatch={dispatch} />
      <Party party={second} dispatch={dispatch} />
      <p>{message}</p>
    </li>
  );
}

function Party({ party, dispatch }: { party: RaceParty; dispatch: number }) {
  const { file, line, action, invocation } = party;
  const code = useRun(({ ran }) => ran?.files[file]?.split('\n')[line - 1]?.trim());
  return (
    <div className="race-party">
      <span>
        Invocation ({invocation.global.join(', ')}) <b>{ACTIONS[action]}</b>
      </span>
      <code title={code}>{code}</code>
      <Place file={file} line={line} />
      <DebugParty party={party} dispatch={dispatch} />
    </div>
  );
}
