import './debugger.css';
import type { DebugView } from '../../../src/report/debugging';
import { useMargins } from '../../code/gutter';
import { IconButton } from '../../ui/icon-button';
import { Place } from '../../ui/place';
import { DispatchPicker, InvocationPicker } from '../picker';
import { commandsOf } from './commands';
import { Lanes } from './lanes';
import { lookAt, useDebugger } from './session';
import { Variables } from './variables';

export default function DebuggerView() {
  const state = useDebugger();
  const { target, view, isRunning } = state;
  const isLive = view && view.status !== 'ended';
  return (
    <>
      <div className="inspect-tools">
        <span className="debug-commands" role="toolbar" aria-label="Debugger">
          {commandsOf(state).map(({ label, icon, keys, enabled, run }, index) => (
            <IconButton
              key={index}
              icon={icon}
              label={label}
              title={`${label} (${keys.replace('Control', 'Ctrl')})`}
              aria-keyshortcuts={keys}
              disabled={!enabled}
              onClick={run}
            />
          ))}
        </span>
        <InvocationPicker />
        {target ? (
          <output aria-label="Debugger status" className="muted">
            {isRunning ? 'Running' : STATUSES[view?.status ?? 'running']} in dispatch {target.dispatch}
          </output>
        ) : (
          <DispatchPicker />
        )}
      </div>
      {view?.fault && (
        <p className="debug-fault" role="alert">
          {view.fault.message} <Place {...view.fault} />
        </p>
      )}
      {isLive ? (
        <div className="debug-body" aria-busy={isRunning}>
          <Variables rows={view.rows} />
          <div className="debug-side">
            <CallStack stack={view.stack} />
            <Lanes view={view} />
            <Printed lines={view.printed} />
          </div>
        </div>
      ) : (
        !isRunning && <Absence view={view} />
      )}
    </>
  );
}

const STATUSES = { running: 'Running', paused: 'Paused', ended: 'Ended', fault: 'Failed' };

function Absence({ view }: { view?: DebugView }) {
  const ending = useDebugger((state) => state.ending);
  const hasBreakpoints = useMargins(({ breakpoints }) => Object.values(breakpoints).some((lines) => lines.length));
  return (
    <div className="empty debug-absence">
      {ending && (
        <p role="status">
          {ending.message} <Place {...ending} />
        </p>
      )}
      <p>
        {view
          ? 'The workgroup ran to its end, and this invocation came to no further stop. F5 starts again.'
          : 'Choose a dispatch and an invocation, and press F5 to step through it on the simulator. A click left of a line’s number sets a breakpoint.'}
      </p>
      {hasBreakpoints && (
        <button type="button" className="button small" onClick={() => useMargins.setState({ breakpoints: {} })}>
          Remove all breakpoints
        </button>
      )}
      {view && <Printed lines={view.printed} />}
    </div>
  );
}

function CallStack({ stack }: Pick<DebugView, 'stack'>) {
  const chosen = useDebugger((state) => state.frame);
  return (
    <section aria-label="Call stack">
      <h3>Call stack</h3>
      {!stack.length && <p className="muted">This invocation has ended.</p>}
      {stack.map(({ function: name, file, line }, frame) => (
        <button
          type="button"
          key={frame}
          className="debug-frame"
          aria-current={frame === chosen}
          onClick={() => lookAt({ frame })}
        >
          <code>{name}</code>{' '}
          <span className="muted ellipsis">
            {file}:{line}
          </span>
        </button>
      ))}
    </section>
  );
}

function Printed({ lines }: { lines: string[] }) {
  if (!lines.length) return null;
  return (
    <section aria-label="Printed">
      <h3>Printed</h3>
      <pre>{lines.join('\n')}</pre>
    </section>
  );
}
