import './sweep.css';
import { useDeferredValue, useMemo } from 'react';
import { replacementOf } from '../../src/report/params';
import { findKnobs } from '../../src/sandbox/sweep';
import { useRun } from '../state/run';
import { useWorkspace } from '../state/workspace';
import { useSweeps } from './state';
import { SweepForm } from './sweep-form';
import { SweepResults } from './sweep-results';
import { TuneForm } from './tune-form';
import { TuneResults } from './tune-results';

export default function SweepPanel() {
  const description = useRun((run) => run.description);
  const files = useWorkspace(({ project }) => project.files);
  const params = useWorkspace(({ project }) => project.params);
  const data = useWorkspace(({ project }) => project.data);
  const knobs = useMemo(() => {
    const slots = Object.keys(description?.data ?? {});
    return findKnobs(files, description?.params ?? {}, params).filter(({ spec }) => !replacementOf(spec, data, slots));
  }, [files, description, params, data]);
  const mode = useSweeps((state) => state.mode);
  const sweep = useDeferredValue(useSweeps((state) => state.sweep));
  if (!description) return <p className="empty">Run the experiment once, and its parameters can be swept.</p>;
  if (!knobs.length) {
    return <p className="empty">There is nothing to vary. Give the experiment a parameter, such as its size.</p>;
  }
  const Form = mode === 'Sweep' ? SweepForm : TuneForm;
  return (
    <div className="sweeps">
      <Form knobs={knobs} variants={description.variants} />
      {mode === 'Tune' ? (
        <TuneResults />
      ) : (
        sweep && <SweepResults key={sweep.axes.map(({ name }) => name).join()} sweep={sweep} />
      )}
    </div>
  );
}
