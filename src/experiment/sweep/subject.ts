/** An experiment, ready to be run at many settings. */
import type { ParamValues } from '../../report/params';
import type { Report } from '../../report/report';
import type { Description, RunRequest } from '../../report/request';
import type { VariantId } from '../../report/sweep/sweep';
import { checkedChoices } from '../params';
import type { Knob } from './knob';
import { findKnobs, withKnobs } from './knobs';

/** The page's `Sandbox`, or the command line's way to one. */
export interface Runner {
  describe(request: RunRequest): Promise<Description | undefined>;
  run(request: RunRequest): Promise<Report & { machine?: string }>;
  /** How many runs it takes at once, each on a machine of its own. */
  machines?: number;
}

export interface Watcher<State> {
  /** Whoever aborts it also stops the run in progress. */
  signal?: AbortSignal;
  onUpdate?(state: State): void;
}

export interface Subject {
  knobs: Knob[];
  variants: VariantId[];
  /** Rejects once the signal is aborted, so that no half-made run is taken for a result. */
  runAt(values: ParamValues, options?: Partial<RunRequest>): ReturnType<Runner['run']>;
}

export async function openSubject(runner: Runner, request: RunRequest, signal?: AbortSignal): Promise<Subject> {
  const description = await runner.describe(request);
  signal?.throwIfAborted();
  if (!description) {
    // Only a run says what is wrong.
    const [problem] = (await runner.run({ ...request, quick: true })).problems;
    const place = problem?.file ? `${problem.file}${problem.line ? `:${problem.line}` : ''}: ` : '';
    throw new Error(place + (problem?.message ?? 'The experiment could not be loaded.'));
  }
  const knobs = findKnobs(request.files, description.params, checkedChoices(description.params, request.params ?? {}));
  // Each machine would otherwise choose the preset that suits its own adapter.
  const preset = (runner.machines ?? 1) > 1 ? (description.preset ?? '') : request.preset;
  return {
    knobs,
    variants: description.variants,
    async runAt(values, options) {
      const report = await runner.run({
        ...request,
        preset,
        ...withKnobs(request, knobs, values),
        quick: true,
        ...options,
      });
      signal?.throwIfAborted();
      return report;
    },
  };
}

/** Browsers take WebGPU away from a page that loses several devices, so nothing more is tried after one. */
export const lostDevice = ({ problems }: Report) => problems.find(({ kind }) => kind === 'device-lost');
