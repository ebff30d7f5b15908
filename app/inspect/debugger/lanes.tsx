/** Every invocation of the workgroup: where it is, and its value of one variable. */
import type { KeyboardEvent } from 'react';
import type { DebugView, Lane } from '../../../src/report/debugging';
import { formatInvocation } from '../../../src/report/invocation';
import { useInspect } from '../store';
import { useDebugger } from './session';

/** Such as `id[0]`. Indices inside a range count from its start. */
function nameOf(key: string): string {
  const [, variable, ...path] = key.split(' ');
  let base = 0;
  return path.reduce((name, step) => {
    if (!/^\d/.test(step)) return `${name}.${step}`;
    const index = base + Number.parseInt(step, 10);
    base = step.includes('…') ? index : 0;
    return step.includes('…') ? name : `${name}[${index}]`;
  }, variable);
}

function describe({ invocation, state, at, value }: Lane): string {
  const where = state === 'elsewhere' ? `waits at ${at?.file}:${at?.line}` : state === 'here' ? 'is here' : 'has ended';
  return `${formatInvocation(invocation)} ${where}${value === undefined ? '' : `: ${value}`}`;
}

export function Lanes({ view: { lanes, invocation } }: { view: DebugView }) {
  const across = useDebugger((state) => state.across);
  const followed = lanes.findIndex((lane) => `${lane.invocation}` === `${invocation}`);
  const width = Math.max(1, ...lanes.map(({ value }) => value?.length ?? 0));
  const counts = Object.entries(Object.groupBy(lanes, ({ state }) => state));
  const follow = (lane: number) => useInspect.setState({ invocation: [...lanes[lane].invocation] });

  function moveFocus({ key, target }: KeyboardEvent<HTMLElement>) {
    const { previousElementSibling, nextElementSibling } = target as HTMLElement;
    const neighbour = { ArrowLeft: previousElementSibling, ArrowRight: nextElementSibling }[key];
    (neighbour as HTMLElement | null)?.focus();
  }

  return (
    <section aria-label="Across the workgroup">
      <h3>{across ? <code>{nameOf(across)}</code> : 'Lanes'} across the workgroup</h3>
      <p className="debug-states muted">
        {counts.map(([state, { length }]) => (
          <span key={state}>
            <i data-state={state} /> {length} {state}{' '}
          </span>
        ))}
      </p>
      <div className="debug-lanes" style={{ '--width': `${width}ch` } as object}>
        {lanes.map((lane, index) => (
          <button
            type="button"
            key={index}
            data-state={lane.state}
            title={describe(lane)}
            aria-label={describe(lane)}
            aria-current={index === followed}
            tabIndex={index === followed ? 0 : -1}
            onClick={() => follow(index)}
            onKeyDown={moveFocus}
          >
            {across && (lane.value ?? '–')}
          </button>
        ))}
      </div>
      {!across && <p className="muted">Click a variable to see it in each lane, or a lane to follow it.</p>}
    </section>
  );
}
