import { Trash2, X } from 'lucide-react';
import { type Case, type Goal, MOST_POINTS } from '../../../src/assignment';
import { COUNT_NAMES, type CountName, countOf } from '../../../src/report/counts';
import { numberOrText, type ParamValue } from '../../../src/report/params';
import { useRun } from '../../state/run';
import { DraftInput } from '../../ui/draft-input';
import { IconButton } from '../../ui/icon-button';
import { replaced } from './edits';
import { AddButton, NumberField, Tick } from './fields';

interface Props<Value> {
  value: Value;
  /** Without a value, it is removed. */
  onChange(value?: Value): void;
}

export function CaseForm({ value, onChange }: Props<Case>) {
  const change = (part: Partial<Case>) => onChange({ ...value, ...part });
  const { name, points, goals } = value;
  return (
    <fieldset className="case-form" aria-label={name}>
      <div className="form-row">
        <DraftInput
          className="grows"
          aria-label="Name"
          value={name}
          onCommit={(text) => change({ name: text.trim() || name })}
        />
        <NumberField label="Points" value={points} most={MOST_POINTS} onChange={(points) => change({ points })} />
        <span className="muted">points</span>
        <Tick label="Private" value={value.private} onChange={(isPrivate) => change({ private: isPrivate })} />
        <IconButton icon={Trash2} label={`Remove ${name}`} onClick={() => onChange()} />
      </div>
      <div className="form-row">
        <Settings value={value} change={change} />
        <AddButton onClick={() => change({ goals: [...goals, { count: 'dispatches', atMost: 1, points: 1 }] })}>
          Goal
        </AddButton>
      </div>
      {goals.map((goal, i) => (
        <GoalForm key={i} value={goal} onChange={(next) => change({ goals: replaced(goals, i, next) })} />
      ))}
    </fieldset>
  );
}

function Settings({ value: { params, preset }, change }: { value: Case; change(part: Partial<Case>): void }) {
  const description = useRun((run) => run.description);
  const specs = description?.params ?? {};
  const presets = [...new Set([...(description?.presets ?? []), ...(preset ? [preset] : [])])];
  const unset = Object.keys(specs).filter((name) => !Object.hasOwn(params, name));
  function set(name: string, to?: ParamValue) {
    const { [name]: _, ...others } = params;
    change({ params: to === undefined ? others : { ...params, [name]: to } });
  }
  return (
    <>
      {presets.length > 0 && (
        <select
          aria-label="Preset"
          value={preset ?? ''}
          onChange={({ target }) => change({ preset: target.value || undefined })}
        >
          <option value="">No preset</option>
          {presets.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
      {Object.entries(params).map(([name, value]) => (
        <span key={name} className="case-param">
          <code>{name} =</code>
          <DraftInput aria-label={name} value={String(value)} onCommit={(text) => set(name, numberOrText(text))} />
          <IconButton icon={X} label={`Leave ${name} at its default`} onClick={() => set(name)} />
        </span>
      ))}
      {!description && <span className="muted">Press Run once, to list the parameters.</span>}
      {unset.length > 0 && (
        <select
          aria-label="Set a parameter"
          value=""
          onChange={({ target }) => set(target.value, specs[target.value].default)}
        >
          <option value="" hidden>
            Set a parameter…
          </option>
          {unset.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </>
  );
}

function GoalForm({ value, onChange }: Props<Goal>) {
  const { atMost, atLeast, ...rest } = value;
  const side = atMost === undefined ? 'atLeast' : 'atMost';
  const limit = atMost ?? atLeast ?? 0;
  const isShare = value.count === 'activeShare';
  function choose(count: CountName) {
    const bound = count === 'activeShare' ? { atLeast: 0.9 } : isShare ? { atMost: 1 } : { [side]: limit };
    onChange({ ...rest, count, ...bound });
  }
  return (
    <fieldset className="form-row goal-form" aria-label="Goal">
      <select
        className="grows"
        aria-label="Count"
        value={value.count}
        onChange={({ target }) => choose(target.value as CountName)}
      >
        {COUNT_NAMES.map((name) => (
          <option key={name} value={name}>
            {countOf(name).label}
          </option>
        ))}
      </select>
      <select aria-label="Bound" value={side} onChange={({ target }) => onChange({ ...rest, [target.value]: limit })}>
        <option value="atMost">at most</option>
        <option value="atLeast">at least</option>
      </select>
      <NumberField
        label="Limit"
        value={limit}
        most={isShare ? 1 : Infinity}
        onChange={(to) => onChange({ ...rest, [side]: to })}
      />
      <NumberField
        label="Points of the goal"
        value={value.points}
        most={MOST_POINTS}
        onChange={(points) => onChange({ ...value, points })}
      />
      <span className="muted">points</span>
      <IconButton icon={X} label="Remove the goal" onClick={() => onChange()} />
      <DraftInput
        className="whole"
        aria-label="Advice"
        placeholder="Advice for whoever misses it"
        value={value.advice ?? ''}
        onCommit={(text) => onChange({ ...value, advice: text.trim() || undefined })}
      />
    </fieldset>
  );
}
