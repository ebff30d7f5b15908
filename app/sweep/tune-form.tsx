import { isTunable, type Knob } from '../../src/sandbox/sweep';
import { useRun } from '../state/run';
import { Place } from '../ui/place';
import { Choice } from './choice';
import { type FormProps, JobForm } from './job-form';
import { startTuning, useSweeps } from './state';

export function TuneForm({ knobs, variants }: FormProps) {
  const { ticks, tunedVariant, tuning, busy } = useSweeps();
  const names = variants.flatMap(({ name, device }) => (device === 'gpu' ? name : []));
  const tunable = knobs.filter(isTunable);
  const ran = useRun((run) => run.report?.variants);
  const reached = (kernel: string) => tunable.some(({ kernels }) => !kernels || kernels.includes(kernel));
  const suited = ran?.findLast(({ kernels }) => kernels?.some(({ name }) => reached(name)))?.name;
  const variant = [tunedVariant, suited].find((name) => name && names.includes(name)) ?? names.at(-1);
  const isTicked = ({ name, caveat }: Knob) => (Object.hasOwn(ticks, name) ? ticks[name] : !caveat);
  const ticked = tunable.filter(isTicked).map(({ name }) => name);
  const last = tuning?.trials.at(-1);
  const progress = last ? `Tried ${last.knob} = ${last.value}` : 'Timing it as it is…';

  return (
    <JobForm
      status={busy === 'Tune' ? progress : 'Applies the fastest setting that passes.'}
      onStart={variant && ticked.length ? () => startTuning({ variant, knobs: ticked }, knobs) : undefined}
    >
      {!tunable.length && (
        <p className="muted">
          Tune found no workgroup size, whole-number override or parameter with the role 'tuning' to search.
        </p>
      )}
      <details className="knobs" open={!tuning} hidden={!tunable.length}>
        <summary>
          What to search ({ticked.length} of {tunable.length})
        </summary>
        {variant && names.length > 1 && (
          <Choice
            label="Variant"
            options={names}
            value={variant}
            onChange={(name) => useSweeps.setState({ tunedVariant: name })}
          />
        )}
        <ul>
          {tunable.map((knob) => (
            <li key={knob.name}>
              <label>
                <input
                  type="checkbox"
                  checked={isTicked(knob)}
                  onChange={({ target }) => useSweeps.setState({ ticks: { ...ticks, [knob.name]: target.checked } })}
                />
                {knob.name} = {String(knob.spec.default)}
              </label>
              <span className="muted ellipsis">{knob.candidates.join(', ')}</span>
              <Place {...knob.source} />
              {knob.caveat && <p className="muted">{knob.caveat}</p>}
            </li>
          ))}
        </ul>
      </details>
    </JobForm>
  );
}
