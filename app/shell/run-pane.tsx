import { useEffect } from 'react';
import { Group, Panel, Separator, usePanelRef } from 'react-resizable-panels';
import { WithTask } from '../assignment/with-task';
import { Controls } from '../controls/controls';
import { Results } from '../results/results';
import { useIsBusy } from '../state/outcome';
import { run, runLive, sandbox, useRun } from '../state/run';
import { setParam, useWorkspace } from '../state/workspace';
import { Deferred } from '../ui/deferred';
import { ViewPanel } from '../view';

export function RunPane({ scrolling = false }) {
  return (
    <WithTask>
      <LastRun scrolling={scrolling} />
    </WithTask>
  );
}

/**
 * The picture with its parameters, and the results under them. Without a picture the results get its room.
 * Only the style changes when one comes or goes, so that a field keeps its focus and what is typed in it.
 */
function LastRun({ scrolling = false }) {
  const hasPicture = useRun((state) => state.hasPicture);
  const share = useRun(({ hasCharts }) => (hasCharts ? '68%' : '56%'));
  const stage = usePanelRef();
  useEffect(() => stage.current?.resize(share), [stage, share]);
  const report = useRun((state) => state.report);
  const stageParts = (
    <Deferred what="the picture and parameters" renewedBy={report}>
      {hasPicture && <Picture />}
      <Controls />
    </Deferred>
  );

  if (scrolling) {
    return (
      <div className="run-column">
        {stageParts}
        <Results />
      </div>
    );
  }
  return (
    <Group orientation="vertical" className="run-pane" data-picture={hasPicture} disabled={!hasPicture}>
      <Panel panelRef={stage} defaultSize="56%" minSize={180}>
        <div className="stage">{stageParts}</div>
      </Panel>
      {hasPicture && <Separator className="splitter" aria-label="Resize the picture" />}
      <Panel minSize={120}>
        <Results />
      </Panel>
    </Group>
  );
}

export function Picture() {
  const name = useWorkspace(({ project }) => project.name);
  return (
    <section className="picture" aria-label="Picture">
      <ViewPanel
        name={name}
        running={useIsBusy()}
        onControl={(control) => sandbox.view(control)}
        onReplay={runLive}
        onParams={(values) => {
          for (const [param, value] of Object.entries(values)) setParam(param, value);
          void run();
        }}
      />
    </section>
  );
}
