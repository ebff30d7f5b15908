import { Undo2 } from 'lucide-react';
import { formatMs, formatRatio } from '../../src/report/format';
import { msOf, soundTiming } from '../../src/report/sweep/sweep';
import type { Trial, Tuning } from '../../src/report/sweep/tuning';
import { TableFrame } from '../charts';
import { sameRun } from '../state/outcome';
import { useWorkspace } from '../state/workspace';
import { VerdictBadge } from '../ui/verdict-badge';
import { undoTuning, useSweeps } from './state';

function outcomeOf({ state, variant, trials, before, changes, gain }: Tuning, isApplied: boolean): string {
  if (state === 'stopped') return 'Stopped. Nothing was changed.';
  if (!trials.length)
    return `None of those belongs to a kernel that takes much of ${variant}'s time. Nothing was changed.`;
  if (!gain) return `No correct setting was clearly faster for ${variant}. Nothing was changed.`;
  const list = Object.entries(changes).map(([name, value]) => `${name} from ${before[name]} to ${value}`);
  const { measure, beforeMs, afterMs, ratio } = gain;
  const what = measure === 'compute' ? `the kernels of ${variant} take` : `${variant}, end to end, takes`;
  const lead = isApplied ? 'Changed' : 'The project was edited meanwhile, so this is left to you: change';
  return `${lead} ${list.join(', ')}. Timed again, ${what} ${formatMs(afterMs)} in place of ${formatMs(beforeMs)}: ${formatRatio(ratio)} as fast.`;
}

export function TuneResults() {
  const { tuning, applied, failure } = useSweeps();
  const canUndo = useWorkspace(({ project }) => applied && sameRun(applied.after, project));
  if (!tuning || failure) return null;
  return (
    <>
      {tuning.state !== 'running' && (
        <div className="tune-outcome" data-applied={Boolean(applied)}>
          <output aria-label="Outcome of tuning">{outcomeOf(tuning, Boolean(applied))}</output>
          {applied && canUndo && (
            <button type="button" className="button small" onClick={() => undoTuning(applied.before)}>
              <Undo2 />
              Undo
            </button>
          )}
        </div>
      )}
      {tuning.trials.length > 0 && (
        <TableFrame name="Trials" className="trials">
          <caption>
            Each was tried with the best values found for the others. The times hold for this device and input.
          </caption>
          <thead>
            <tr>
              <th>Setting</th>
              <th>Compute</th>
              <th>End to end</th>
              <th className="left">Outcome</th>
            </tr>
          </thead>
          <tbody>
            {tuning.trials.map((trial) => (
              <TrialRow key={`${trial.knob} ${trial.value}`} trial={trial} tuning={tuning} />
            ))}
          </tbody>
        </TableFrame>
      )}
    </>
  );
}

function TrialRow({ trial, tuning: { before, changes } }: { trial: Trial; tuning: Tuning }) {
  const { knob, value, reading, trouble, beyondLimits } = trial;
  const timing = soundTiming(reading);
  const isChosen = changes[knob] === value;
  const remark = trouble ?? (isChosen ? 'The best.' : before[knob] === value && 'As it was.');
  return (
    <tr data-chosen={isChosen}>
      <th scope="row">
        {knob} = {String(value)}
      </th>
      <td>{formatMs(timing ? msOf(timing, 'compute') : 0)}</td>
      <td>{formatMs(timing?.endToEndMs ?? 0)}</td>
      <td className="left" title={trouble}>
        {!beyondLimits && <VerdictBadge verdict={reading.verdict} />}{' '}
        <span className="muted">{beyondLimits ? "Beyond the device's limits." : remark}</span>
      </td>
    </tr>
  );
}
