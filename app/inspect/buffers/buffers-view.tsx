import './buffers.css';
import { sandbox, useRun } from '../../state/run';
import { useAnswer, useFinishedRun } from '../answers';
import { useDispatches } from '../dispatches';
import { DispatchPicker } from '../picker';
import { useInspect, useVariant } from '../store';
import { SheetView } from './sheet-view';
import type { Source } from './source';

export default function BuffersView() {
  const variant = useVariant();
  const isRunning = useRun((run) => Boolean(run.progress));
  const run = useFinishedRun();
  if (isRunning) return <p className="empty">Buffers can be inspected when the run has ended.</p>;
  if (!variant || run === undefined)
    return <p className="empty">Run a GPU variant, and its buffers can be inspected.</p>;
  return <Buffers key={`${run} ${variant}`} variant={variant} />;
}

function Buffers({ variant }: { variant: string }) {
  const { binding, part, output } = useInspect();
  const { value: outputs, isLoading } = useAnswer(variant, () => sandbox.listOutputs(variant));
  const wantsOutput = output !== undefined && (isLoading || Boolean(outputs?.includes(output)));
  const { list, current, problem } = useDispatches(!wantsOutput);
  const bindings = current?.bindings.filter(({ space }) => space !== 'sampler') ?? [];
  const bound =
    bindings.find(({ name }) => name === binding) ?? bindings.find(({ writable }) => writable) ?? bindings[0];
  const shownOutput = outputs?.find((name) => name === output) ?? (list?.total === 0 ? outputs?.[0] : undefined);

  let source: Source | undefined;
  if (shownOutput !== undefined) source = { variant, output: shownOutput };
  else if (current && bound && !wantsOutput) source = { variant, dispatch: current.index, binding: bound.name, part };

  function choose(value: string) {
    const name = value.slice(value.indexOf(' ') + 1);
    useInspect.setState(value.startsWith('output') ? { output: name } : { binding: name, output: undefined });
  }

  const absence = current
    ? `${current.kernel} uses no buffer.`
    : list?.total === 0
      ? (list.problem?.message ?? 'Only dispatches by gpu.run can be inspected, and this variant has none.')
      : `Running ${variant} again…`;
  return (
    <>
      <div className="inspect-tools">
        <select
          aria-label="Buffer"
          className="buffer-choice"
          value={shownOutput === undefined ? `binding ${bound?.name ?? ''}` : `output ${shownOutput}`}
          onChange={({ target }) => choose(target.value)}
        >
          <optgroup label="After the dispatch">
            {bindings.map(({ name }) => (
              <option key={name} value={`binding ${name}`}>
                {name}
              </option>
            ))}
            {!bound && <option value="binding ">Bindings…</option>}
          </optgroup>
          <optgroup label="Outputs, beside the reference">
            {outputs?.map((name) => (
              <option key={name} value={`output ${name}`}>
                {name} (output)
              </option>
            ))}
          </optgroup>
        </select>
        {!wantsOutput && <DispatchPicker label="after dispatch" />}
      </div>
      {source && <SheetView source={source} />}
      {!source && !wantsOutput && <p className="empty">{problem?.message ?? absence}</p>}
    </>
  );
}
