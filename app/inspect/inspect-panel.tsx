import './inspect.css';
import { type ComponentType, lazy } from 'react';
import { Deferred } from '../ui/deferred';
import { Segmented } from '../ui/segmented';
import { VariantPicker } from './picker';
import { type InspectView, useInspect } from './store';

const VIEWS: Record<InspectView, ComponentType> = {
  Buffers: lazy(() => import('./buffers/buffers-view')),
  Races: lazy(() => import('./races/races-view')),
  Debugger: lazy(() => import('./debugger/debugger-view')),
  Access: lazy(() => import('./access/access-view')),
};

export default function InspectPanel() {
  const view = useInspect((state) => state.view);
  const View = VIEWS[view];
  return (
    <div className="inspect">
      <div className="inspect-tools">
        <Segmented
          label="What to inspect"
          options={Object.keys(VIEWS) as InspectView[]}
          value={view}
          onChange={(chosen) => useInspect.setState({ view: chosen })}
        />
        <VariantPicker />
      </div>
      <Deferred key={view} what={`the ${view.toLowerCase()} view`}>
        <View />
      </Deferred>
    </div>
  );
}
