import { type ComponentType, lazy, type PropsWithChildren } from 'react';
import { useOthers } from '../state/others';
import { useRun } from '../state/run';
import { Deferred } from '../ui/deferred';
import { SHOWN_OF_OTHERS, type SharedPanel } from './panels';

const Theirs = lazy(() => import('./theirs'));
const TOGETHER: Partial<Record<string, ComponentType>> = {
  Timing: lazy(() => import('./times-together')),
  Sweep: lazy(() => import('./sweeps-together')),
};

/** Puts other people's results around the reader's own panel, or in its place while it has nothing to show. */
export function WithOthers({ panel, children }: PropsWithChildren<{ panel: string }>) {
  const part = SHOWN_OF_OTHERS[panel as SharedPanel];
  const count = useOthers((others) => others.filter((other) => other[part]).length);
  const hasOthers = count > 0;
  const hasOwn = useRun(({ report, description }) => Boolean(part === 'sweep' ? description : report));
  const Together = TOGETHER[panel];
  const together = Together && (hasOthers || (panel === 'Timing' && hasOwn)) && (
    <Deferred what="the comparison">
      <Together />
    </Deferred>
  );
  const canCompare = count + Number(hasOwn) > 1;
  return (
    <>
      {canCompare && together}
      {(hasOwn || !hasOthers) && children}
      {hasOthers && (
        <Deferred what="the other people's results">
          <Theirs panel={panel as SharedPanel} />
        </Deferred>
      )}
      {!canCompare && together}
    </>
  );
}
