/** `kernelpad/run`: a whole run in any page, with the playground's sandbox, guards, check and timing. */
import type { Report } from '../report/report';
import type { AttachedFile, RunEvent, RunRequest } from '../report/request';
import { Sandbox } from '../sandbox/client';
import { loadScriptsFrom } from '../sandbox/scripts';

export type { Problem, Report, VariantReport } from '../report/report';
export type { AttachedFile, RunEvent };

loadScriptsFrom(
  import.meta.glob<string>(['../../dist/app/sandbox/*.js', '!**/headless.js'], { query: '?raw', import: 'default' }),
  (load) => load(),
);

export interface RunOptions extends Omit<RunRequest, 'draw'> {
  data?: AttachedFile[];
  /** Progress, the experiment's console, and the verdict as soon as it is known. */
  onEvent?(event: RunEvent): void;
  /** Stops the run. */
  signal?: AbortSignal;
}

/** Runs the experiment whose source is `files`. A wrong result, an error and a stop all end in a report. */
export async function runExperiment({ data = [], onEvent, signal, ...request }: RunOptions): Promise<Report> {
  const sandbox = new Sandbox((event) => event.type !== 'view' && onEvent?.(event));
  const stop = () => sandbox.reset();
  sandbox.attach(data);
  const report = sandbox.run(request);
  if (signal?.aborted) stop();
  signal?.addEventListener('abort', stop);
  try {
    return await report;
  } finally {
    signal?.removeEventListener('abort', stop);
    stop();
  }
}
