/** What is asked of the simulator. It belongs to this visit, and goes into neither the project nor its links. */
import { create } from 'zustand';
import type { RunRequest } from '../../src/report/request';
import { useWorkspace } from './workspace';

export const useSimulation = create<Pick<RunRequest, 'simulator' | 'subgroupSize' | 'checkRaces' | 'raceBudget'>>(
  () => ({}),
);

useWorkspace.subscribe(
  (now, before) =>
    now.opening !== before.opening && useSimulation.setState({ checkRaces: undefined, raceBudget: undefined }),
);
