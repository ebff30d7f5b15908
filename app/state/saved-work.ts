/** Duplicating, deleting and bringing back saved projects. */
import { eraseSaved, markDeleted, type SavedEntry } from '../../src/project/saved';
import { freeName } from './new-project';
import { confirmLoss, dismiss, messageOf, notify, offerUndo } from './notices';
import { importProject, leaveProject, navigate } from './opening';
import { loadWritten, refreshSaved, retrySaving, useSaving } from './saving';
import { useWorkspace } from './workspace';

export const DAYS_KEPT = 30;

const isOpen = (id: string) => useSaving.getState().stored?.handle.id === id;

async function attempt({ name }: SavedEntry, done: string, act: () => Promise<unknown>): Promise<void> {
  await act().catch((error) => notify('saving', `${name} could not be ${done}: ${messageOf(error)}`));
  await refreshSaved();
}

export const duplicateProject = (entry: SavedEntry) =>
  attempt(entry, 'duplicated', async () => {
    const { project, vetted } = isOpen(entry.id) ? useWorkspace.getState() : await loadWritten(entry.id);
    await importProject({ ...project, name: freeName(project.name) }, { vetted });
  });

export const restoreProject = (entry: SavedEntry) => attempt(entry, 'restored', () => markDeleted(entry.id, false));

export const deleteProject = (entry: SavedEntry) =>
  attempt(entry, 'deleted', async () => {
    const wasOpen = isOpen(entry.id);
    if (wasOpen) await leaveProject();
    if (isOpen(entry.id)) return;
    try {
      await markDeleted(entry.id, true);
    } catch {
      // Storage that is full refuses even the mark.
      return eraseProject(entry);
    }
    offerUndo(`Deleted ${entry.name}.`, async () => {
      await restoreProject(entry);
      if (wasOpen) await navigate(`#saved=${entry.id}`);
    });
  });

export async function eraseProject(entry: SavedEntry): Promise<void> {
  const text = 'Its files, data, versions and runs are removed from this browser. This cannot be undone.';
  if (!(await confirmLoss(`Delete ${entry.name} for good?`, text, 'Delete for good'))) return;
  dismiss('undo');
  await attempt(entry, 'deleted', () => eraseSaved(entry.id));
  retrySaving();
}

/** Lists the saved work, too. */
export async function eraseExpired(): Promise<void> {
  await refreshSaved();
  const limit = Date.now() - DAYS_KEPT * 86_400_000;
  for (const entry of useSaving.getState().entries) {
    if (entry.deletedAt && entry.deletedAt < limit) await attempt(entry, 'removed', () => eraseSaved(entry.id));
  }
}
