/** A tab that the user comes back to takes up what other tabs have saved, so that its next edit builds on theirs. */
import { loadSaved } from '../../src/project/saved';
import { hasUnsavedWork, refreshSaved, useSaving } from './saving';
import { tabsAmong, useWorkspace } from './workspace';

async function catchUp(): Promise<void> {
  await refreshSaved();
  const { stored, entries } = useSaving.getState();
  const entry = entries.find(({ id }) => id === stored?.handle.id);
  if (!stored || !entry || entry.revision <= stored.handle.revision) return;
  const { project, handle, vetted, lostData } = await loadSaved(entry.id, stored.project.data);
  // The other tab may still be writing its data.
  if (lostData.length || hasUnsavedWork() || useSaving.getState().stored !== stored) return;
  useSaving.setState({ stored: { handle, project, vetted } });
  useWorkspace.setState((now) => ({ project, vetted, ...tabsAmong(project.files, now) }));
}

export function followOtherTabs(): void {
  // Failing that, the next edit is saved as a separate project.
  addEventListener('focus', () => void catchUp().catch(() => {}));
}
