/** What the editor's margin shows. The debugger and the access model fill it in. */
import { useMemo } from 'react';
import { create } from 'zustand';
import type { GutterMarks, GutterNote } from '../../src/editor/gutter';
import type { Breakpoints } from '../../src/report/debugging';
import { useRun } from '../state/run';
import { useWorkspace } from '../state/workspace';

interface Margins {
  breakpoints: Breakpoints;
  idle?: Breakpoints;
  current?: GutterMarks['current'] & { file: string };
  /** By file. */
  notes?: Record<string, GutterNote[]>;
}

export const useMargins = create<Margins>(() => ({ breakpoints: {} }));

useWorkspace.subscribe((now, before) => {
  if (now.opening !== before.opening) useMargins.setState({ breakpoints: {} }, true);
  else if (now.project.files !== before.project.files) useMargins.setState({ notes: undefined });
});
useRun.subscribe((now, before) => now.progress && !before.progress && useMargins.setState({ notes: undefined }));

export function useGutter(file: string): GutterMarks {
  const { breakpoints, idle, current, notes } = useMargins();
  const hasKernels = useWorkspace(({ project }) => file.endsWith('.wgsl') || /['"]use gpu/.test(project.files[file]));
  return useMemo(
    () => ({
      breakpoints: breakpoints[file]?.length || hasKernels ? (breakpoints[file] ?? []) : undefined,
      idle: idle?.[file],
      current: current?.file === file ? current : undefined,
      notes: notes?.[file],
      onBreakpoints: (lines) => useMargins.setState({ breakpoints: { ...breakpoints, [file]: lines } }),
    }),
    [file, hasKernels, breakpoints, idle, current, notes],
  );
}
