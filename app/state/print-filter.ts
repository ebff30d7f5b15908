import { create } from 'zustand';
import type { Invocation } from '../../src/report/invocation';
import { useWorkspace } from './workspace';

/** The one invocation whose `printf` calls count. It is not saved with the project. */
export const usePrintFilter = create<{ invocation?: Invocation }>(() => ({}));

useWorkspace.subscribe((now, before) => now.opening !== before.opening && usePrintFilter.setState({}, true));
