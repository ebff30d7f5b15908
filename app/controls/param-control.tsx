import { useEffect, useId, useRef, useState } from 'react';
import { type ParamSpec, type ParamValue, replacementOf } from '../../src/report/params';
import { runIfSafe, runLive, useRun } from '../state/run';
import { setParam, useWorkspace } from '../state/workspace';
import { DraftInput } from '../ui/draft-input';
import { Field, NumberInput } from './field';
import { type Track, trackFor } from './numbers';

/** Arrow keys let go of a slider at every step. */
const SETTLE_MS = 150;

export function ParamControl({ name, spec }: { name: string; spec: ParamSpec }) {
  const id = useId();
  const chosen = useWorkspace(({ project }) =>
    Object.hasOwn(project.params, name) ? project.params[name] : undefined,
  );
  const slots = useRun(({ description }) => description?.data);
  const replacement = useWorkspace(({ project }) => replacementOf(spec, project.data, Object.keys(slots ?? {})));
  const value = chosen ?? spec.default;
  const label = spec.label ?? name;
  const isLive = spec.role === 'live';
  const isNumber = spec.kind === 'int' || spec.kind === 'float';
  const track = isNumber ? trackFor(spec) : undefined;

  // The range of the others may only have been suggested to fit the data, so the run is their judge.
  const typedSpec = spec.role === 'input' ? spec : { kind: spec.kind };

  function choose(next: ParamValue | undefined) {
    setParam(name, next);
    if (isLive) runIfSafe();
  }

  function drag(next: number) {
    setParam(name, next);
    if (isLive) void runLive();
  }

  if (replacement) {
    return (
      <Field id={id} label={label} help={`Not used while ${replacement} is attached.`}>
        <input id={id} type="text" className="replaced" disabled value="From the file" />
      </Field>
    );
  }
  const onReset = String(value) === String(spec.default) ? undefined : () => choose(undefined);
  return (
    <Field id={id} label={label} unit={spec.unit} help={spec.help} onReset={onReset}>
      {isNumber && <NumberInput id={id} spec={typedSpec} value={Number(value)} onChange={choose} />}
      {track && (
        <Slider
          label={label}
          track={track}
          value={Number(value)}
          onDrag={drag}
          onRelease={isLive ? runIfSafe : undefined}
        />
      )}
      {spec.kind === 'text' && <DraftInput id={id} value={String(value)} onCommit={choose} />}
      {spec.kind === 'bool' && (
        <input
          id={id}
          type="checkbox"
          checked={String(value) === 'true'}
          onChange={({ target }) => choose(target.checked)}
        />
      )}
      {spec.kind === 'choice' && (
        <select id={id} value={String(value)} onChange={({ target }) => choose(spec.choices?.[target.selectedIndex])}>
          {spec.choices?.map((choice) => (
            <option key={String(choice)}>{String(choice)}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface SliderProps {
  label: string;
  track: Track;
  value: number;
  onDrag(value: number): void;
  onRelease?(): void;
}

function Slider({ label, track, value, onDrag, onRelease }: SliderProps) {
  const input = useRef<HTMLInputElement>(null);
  const settling = useRef(0);
  // Neighbouring positions can give one value, so the position is kept too, or arrow keys would get stuck.
  const [moved, setMoved] = useState<number>();
  const position = moved !== undefined && track.valueAt(moved) === value ? moved : track.positionOf(value);

  useEffect(() => {
    const listening = new AbortController();
    // React's onChange is the DOM's `input`; the DOM's `change` comes when the slider is let go.
    const release = () => {
      clearTimeout(settling.current);
      settling.current = window.setTimeout(() => onRelease?.(), SETTLE_MS);
    };
    input.current?.addEventListener('change', release, listening);
    return () => listening.abort();
  }, [onRelease]);

  return (
    <input
      ref={input}
      type="range"
      aria-label={`${label} slider`}
      aria-valuetext={String(value)}
      max={track.steps}
      value={position}
      style={{ backgroundSize: `${(100 * position) / track.steps}% 4px, 100% 4px` }}
      onChange={({ target }) => {
        clearTimeout(settling.current);
        setMoved(target.valueAsNumber);
        onDrag(track.valueAt(target.valueAsNumber));
      }}
    />
  );
}
