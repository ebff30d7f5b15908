import { formatCount } from '../../src/report/format';
import { formatInvocation, INVOCATION_HELP, parseInvocation } from '../../src/report/invocation';
import { usePrintFilter } from '../state/print-filter';
import { runIfSafe, useRun } from '../state/run';
import { useWorkspace } from '../state/workspace';
import { DraftInput } from '../ui/draft-input';
import { Place } from '../ui/place';

export function ConsolePanel() {
  const logs = useRun((run) => run.logs);
  const namesVariants = new Set(logs.flatMap(({ variant }) => variant ?? [])).size > 1;
  return (
    <div className="console-panel">
      <PrintFilter />
      {logs.length ? (
        <ol className="console">
          {logs[0].id > 0 && <li className="muted">{formatCount(logs[0].id)} earlier lines are not shown.</li>}
          {logs.map(({ id, level, text, file, line, invocation, variant }) => (
            <li key={id} data-level={level}>
              {namesVariants && variant && <span className="printer">{variant}</span>}
              {invocation && <span className="printer">{formatInvocation(invocation)}</span>}
              <span>{text}</span>
              <Place file={file} line={line} />
            </li>
          ))}
        </ol>
      ) : (
        <p className="empty">What your code prints with console.log appears here, as does a kernel's printf.</p>
      )}
    </div>
  );
}

/** The kernels do the filtering, so a change takes another run. */
function PrintFilter() {
  const invocation = usePrintFilter((filter) => filter.invocation);
  const prints = useWorkspace(({ project }) => Object.values(project.files).some((text) => text.includes('printf')));
  if (!prints && !invocation) return null;
  return (
    <div className="print-filter">
      <span className="muted">printf of invocation</span>
      <DraftInput
        aria-label="printf of invocation"
        placeholder="all"
        size={12}
        value={invocation?.join(', ') ?? ''}
        objectTo={(text) => (!text.trim() || parseInvocation(text) ? undefined : INVOCATION_HELP)}
        onCommit={(text) => {
          usePrintFilter.setState({ invocation: parseInvocation(text) });
          runIfSafe();
        }}
      />
    </div>
  );
}
