import './results.css';
import './problems.css';
import './console.css';
import { Tabs } from 'radix-ui';
import { type ComponentType, lazy, useDeferredValue, useEffect } from 'react';
import { WithOthers } from '../others/with-others';
import { useProblems } from '../state/outcome';
import { useRun } from '../state/run';
import { Deferred } from '../ui/deferred';
import { ConsolePanel } from './console-panel';
import { ResultPanel } from './result-panel';
import { RunProgress } from './run-progress';
import { showTab, useTab } from './tab';

const TimingPanel = lazy(() => import('./timing-panel'));

function Timing() {
  return <TimingPanel report={useDeferredValue(useRun((run) => run.report))} />;
}

const PANELS: Record<string, ComponentType> = {
  Result: ResultPanel,
  Timing,
  Timeline: lazy(() => import('../profile/timeline-panel')),
  Sweep: lazy(() => import('../sweep/sweep-panel')),
  Roofline: lazy(() => import('../roofline/roofline-panel')),
  History: lazy(() => import('../history/history-panel')),
  Inspect: lazy(() => import('../inspect/inspect-panel')),
  Console: ConsolePanel,
};

export function Results() {
  const problems = useProblems().length;
  const logs = useRun((run) => (run.logs.at(-1)?.id ?? -1) + 1);
  const report = useRun((run) => run.report);
  const superseded = useRun((run) => run.superseded);
  // A link may name a panel that this release lacks.
  const tab = useTab();
  useEffect(() => {
    if (problems && ['Timing', 'Timeline'].includes(useTab.getState())) showTab('Result');
  }, [problems]);

  return (
    <Tabs.Root
      className="results"
      value={Object.hasOwn(PANELS, tab) ? tab : 'Result'}
      onValueChange={showTab}
      data-superseded={superseded}
    >
      <div className="tab-bar">
        <Tabs.List className="tab-list" aria-label="Results">
          {Object.keys(PANELS).map((name) => (
            <Tabs.Trigger key={name} value={name}>
              {name} {name === 'Result' && problems > 0 && <span className="count bad">{problems}</span>}
              {name === 'Console' && logs > 0 && <span className="count">{logs}</span>}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
      </div>
      {Object.entries(PANELS).map(([name, Panel]) => (
        <Tabs.Content key={name} value={name}>
          <Deferred what={`the ${name.toLowerCase()}`} renewedBy={report}>
            <WithOthers panel={name}>
              <Panel />
            </WithOthers>
          </Deferred>
        </Tabs.Content>
      ))}
      <RunProgress />
    </Tabs.Root>
  );
}
