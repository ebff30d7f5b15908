/** A write to IndexedDB may not outlive the page. Edits that are still on their way go to localStorage, which is instant. */
import type { Project } from '../../src/project';
import { writeProjectFile } from '../../src/project/project-text';
import { listSaved, loadSaved, type SavedHandle, saveData, saveProject } from '../../src/project/saved';
import { recall, remember } from '../preferences';
import { refreshSaved, useSaving } from './saving';
import { useWorkspace } from './workspace';

interface LastEdits {
  /** Of the page that was left. */
  address: string;
  base?: SavedHandle;
  /** A project file without data. */
  text: string;
}

const withoutData = (project: Project) => writeProjectFile({ ...project, data: [] });

export function keepLastEdits(): void {
  addEventListener('pagehide', () => {
    const { owned, project } = useWorkspace.getState();
    const { stored } = useSaving.getState();
    if (!owned || stored?.project === project) return;
    const edits: LastEdits = { address: location.hash, base: stored?.handle, text: withoutData(project) };
    remember('last-edits', JSON.stringify(edits));
  });
  // A page that comes back from the browser's cache goes on saving by itself.
  addEventListener('pageshow', ({ persisted }) => persisted && remember('last-edits', undefined));
}

/** The saved project that holds the edits already, if their write did finish. */
async function findSaved(edited: Project, base?: SavedHandle): Promise<string | undefined> {
  const id = base?.id ?? (await listSaved())[0]?.id;
  const saved = id && (await loadSaved(id).catch(() => undefined));
  return saved && withoutData(saved.project) === withoutData(edited) ? id : undefined;
}

/** Saves what the last page could not. After a reload, the address then names the saved project. */
export async function saveLastEdits(dataAt: (address: string) => Promise<Project['data']>): Promise<void> {
  const kept = recall('last-edits');
  if (!kept) return;
  const edits: LastEdits = JSON.parse(kept);
  const edited = (await import('../../src/project/project-file')).readProjectFile(edits.text);
  let id = await findSaved(edited, edits.base);
  if (!id) {
    const data = await dataAt(edits.address).catch(() => []);
    ({ id } = await saveProject({ ...edited, data }, false, edits.base));
    await saveData(id, data);
  }
  remember('last-edits', undefined);
  remember('last-opened', `#saved=${id}`);
  if (location.hash === edits.address) history.replaceState(history.state, '', `#saved=${id}`);
  await refreshSaved();
}
