/** Opens a submission as it was graded: the student's files among the teacher's, with the case and the seed. */
import { type CaseResult, handIn } from '../../src/assignment';
import { isGrave } from '../../src/grading';
import { showCase } from '../assignment/store';
import { notify } from '../state/notices';
import { openUnsaved } from '../state/opening';
import { useGradingShown } from './shown';
import { useGrading } from './store';

/** Without a case: the first that went wrong. */
export async function openRow(index: number, chosen?: CaseResult): Promise<void> {
  const { project, group, rows } = useGrading.getState();
  const { name, seed, cases = [] } = rows[index];
  const shown = chosen ?? cases.find(({ verdict }) => verdict !== 'pass') ?? cases.at(-1);
  const copy = handIn(project, name);
  const settings = shown && { params: shown.params, preset: shown.preset ?? '', seed: seed as number };
  const files = { ...copy.files, ...group?.submissions[index].files };
  useGradingShown.setState(false, true);
  if (!(await openUnsaved({ ...copy, ...settings, name: `${name} - ${project.name}`, files }))) return;

  // What hung or crashed would do so again.
  const runs = shown && settings && !isGrave(shown);
  const about = shown
    ? `, case "${shown.name}", seed ${seed}. ${shown.kind === 'goal' || !runs ? shown.reason : ''}`
    : '.';
  const back = { label: 'Back to grading', act: () => useGradingShown.setState(true, true) };
  notify('link', `${name}${about}${runs ? '' : ' It has not been started.'}`, 'info', back);
  if (runs) await showCase(settings, settings.seed);
}
