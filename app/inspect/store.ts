/** What the Inspect tab looks at. Its views share one choice of variant, dispatch and invocation. */
import { create } from 'zustand';
import type { Invocation } from '../../src/report/invocation';
import type { Report } from '../../src/report/report';
import { showTab } from '../results/tab';
import { useRun } from '../state/run';
import { useWorkspace } from '../state/workspace';

export type InspectView = 'Buffers' | 'Races' | 'Debugger' | 'Access';

export interface Selection {
  /** Without one: a GPU variant that failed, or else the last. See `useVariant`. */
  variant?: string;
  /** Counted from 0, in the order of the variant's `gpu.run` calls. */
  dispatch: number;
  /** A `global_invocation_id`. */
  invocation: Invocation;
  /** What Buffers shows: an output if one is named, else a binding, and of a struct one part. */
  output?: string;
  binding?: string;
  part?: string;
}

const initial: Selection = {
  variant: undefined,
  dispatch: 0,
  invocation: [0, 0, 0],
  output: undefined,
  binding: undefined,
  part: undefined,
};

export const useInspect = create<Selection & { view: InspectView }>(() => ({ ...initial, view: 'Buffers' }));

useWorkspace.subscribe((now, before) => now.opening !== before.opening && useInspect.setState(initial));

/** Opens the Inspect tab at one of its views. */
export function showInspect(view: InspectView, selection?: Partial<Selection>): void {
  useInspect.setState({ ...selection, view });
  showTab('Inspect');
}

const gpuVariants = (report?: Report) =>
  (report?.variants ?? [])
    .filter(({ device, verdict }) => device === 'gpu' && verdict !== 'skipped')
    .map(({ name }) => name);

function variantIn(report: Report | undefined, chosen?: string): string | undefined {
  const variants = gpuVariants(report);
  const raced = report?.problems.find(({ kind }) => kind === 'race')?.variant;
  const suspect =
    raced ?? report?.variants.findLast(({ device, verdict }) => device === 'gpu' && verdict === 'fail')?.name;
  return [chosen, suspect].find((name) => name && variants.includes(name)) ?? variants.at(-1);
}

export const useGpuVariants = () => gpuVariants(useRun((run) => run.report));

/** The chosen variant, if the last run had it. Undefined until a GPU variant has run. */
export function useVariant(): string | undefined {
  const chosen = useInspect((state) => state.variant);
  return useRun(({ report }) => variantIn(report, chosen));
}

export const currentVariant = () => variantIn(useRun.getState().report, useInspect.getState().variant);
