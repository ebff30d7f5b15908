/** A reader's ways out of their own changes to an embed: back to the original, or on to the whole app. */
import { embeddedFragment } from '../mode';
import { remember } from '../preferences';
import { addressOf } from '../share/link-field';
import { confirmLoss, messageOf, notify } from '../state/notices';
import { navigate } from '../state/opening';
import { hasUnsavedWork } from '../state/saving';
import { useWorkspace } from '../state/workspace';

export async function startAgain(): Promise<void> {
  // Changes that could not be saved get a question of their own, as they are left.
  const text = 'This page will no longer show your changes.';
  if (!hasUnsavedWork() && !(await confirmLoss('Start again?', text, 'Start again'))) return;
  remember('last-opened', undefined);
  await navigate(embeddedFragment || '#');
}

/** By a link, as an iframe's storage is not that of a tab. */
export async function openInFull(): Promise<void> {
  try {
    const { project, owned } = useWorkspace.getState();
    const fragment = owned
      ? await (await import('../../src/project/sharing')).makeLink(project, {}, [])
      : location.hash;
    open(addressOf(fragment), '_blank', 'noopener');
  } catch (error) {
    notify('link', messageOf(error));
  }
}
