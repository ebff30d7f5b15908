/** Says where a run was when its frame went. */
import type { Problem } from '../report/report';
import type { Progress } from '../report/request';
import type { Ending } from './frame-handle';

export function activityOf({ stage, variant }: Progress): string {
  return {
    loading: 'loading the experiment',
    input: 'making the input',
    guarded: `running ${variant}`,
    reference: `running ${variant ?? 'the reference'}`,
    checking: `checking ${variant}`,
    races: `looking for races in ${variant}`,
    access: `modelling the accesses of ${variant}`,
    timing: `timing ${variant}`,
  }[stage];
}

export function endingProblem(ending: Ending, progress?: Progress): Problem {
  if (ending instanceof Error) return { kind: 'exception', message: ending.message };
  const doing = progress ? ` while ${activityOf(progress)}` : '';
  const where = { file: progress?.file, line: progress?.line, variant: progress?.variant };
  if (ending === 'stopped') {
    const hint =
      progress && progress.fraction === undefined
        ? ' If that never ends, look for a loop whose condition stays true.'
        : '';
    return { kind: 'stopped', message: `Stopped${doing}.${hint}`, ...where };
  }
  const advice = 'It most likely ran out of memory: use a smaller size, or typed arrays in place of lists.';
  return { kind: 'out-of-memory', message: `The sandbox died${doing}. ${advice}`, ...where };
}
