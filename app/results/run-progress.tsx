import type { Progress } from '../../src/report/request';
import { sandbox, useRun } from '../state/run';

const STAGES: Record<Progress['stage'], string> = {
  loading: 'Loading',
  input: 'Making the input',
  guarded: 'Guarded pass',
  reference: 'Reference',
  checking: 'Checking',
  races: 'Looking for races',
  access: 'Modelling accesses',
  timing: 'Timing',
};

export function RunProgress() {
  const progress = useRun((run) => run.progress);
  if (!progress) return null;
  const { stage, variant, fraction, message } = progress;
  const percent = fraction === undefined ? undefined : Math.round(100 * fraction);
  const text = [STAGES[stage], variant, message, percent !== undefined && `${percent}%`].filter(Boolean).join(' · ');
  return (
    <div className="run-progress">
      <span className="ellipsis muted">{text}</span>
      {stage === 'reference' && (
        <button type="button" className="button small" onClick={() => sandbox.skipReference()}>
          Skip the reference
        </button>
      )}
      <div
        className="progress-bar"
        role="progressbar"
        aria-label="Progress"
        aria-valuenow={percent}
        aria-valuetext={text}
      >
        <div style={{ width: percent === undefined ? undefined : `${percent}%` }} />
      </div>
    </div>
  );
}
