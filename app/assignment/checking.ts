/** Check and Verify. They have a sandbox of their own, so the last run stays as it is. */
import { checkAssignment, runnerOn, solutionOf } from '../../src/assignment';
import { Sandbox } from '../../src/sandbox/client';
import { messageOf } from '../state/notices';
import { save } from '../state/saving';
import { doSideWork } from '../state/side-work';
import { useSimulation } from '../state/simulation';
import { useWorkspace } from '../state/workspace';
import { type Checked, useCheck } from './store';

const sandbox = new Sandbox(() => {});
useWorkspace.subscribe((now, before) => now.opening !== before.opening && sandbox.reset());

let latest: AbortSignal | undefined;

function checkEach(subjects: ('own' | 'solution')[]): Promise<void> {
  const { project } = useWorkspace.getState();
  const { files } = project;
  const { simulator } = useSimulation.getState();
  // A new one each time, as in grading, so that nothing passes by the luck of one input.
  const seed = 1 + Math.floor(Math.random() * 999_999);
  return doSideWork(async (signal) => {
    latest = signal;
    useCheck.setState({ own: undefined, solution: undefined, failure: undefined, running: subjects[0] });
    try {
      await save();
      for (const subject of subjects) {
        let checked: Checked = { files, seed, cases: [] };
        const show = (change: Partial<Checked>) => {
          checked = { ...checked, ...change };
          if (!signal.aborted) useCheck.setState({ [subject]: checked, running: subject });
        };
        show({});
        const result = await checkAssignment(runnerOn(sandbox), project, {
          submission: subject === 'solution' ? solutionOf(files) : files,
          seed,
          simulator,
          signal,
          timed: true,
          onCase: (each) => show({ cases: [...checked.cases, each] }),
        });
        show({ result });
      }
    } catch (error) {
      if (!signal.aborted) useCheck.setState({ failure: messageOf(error) });
    } finally {
      if (latest === signal) useCheck.setState({ running: undefined });
    }
  });
}

export const check = () => checkEach(['own']);

export const verify = () =>
  checkEach(solutionOf(useWorkspace.getState().project.files) ? ['solution', 'own'] : ['own']);
