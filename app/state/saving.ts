/** Saves the user's own project at every change. Writes go one at a time, and each takes all the changes so far. */
import { create } from 'zustand';
import type { Project } from '../../src/project/project';
import {
  listSaved,
  loadSaved,
  type SavedEntry,
  type SavedHandle,
  saveData,
  saveProject,
} from '../../src/project/saved';
import { remember } from '../preferences';
import { messageOf, notify } from './notices';
import { useWorkspace } from './workspace';

interface Saving {
  entries: SavedEntry[];
  /** The revision in storage, and what it holds. */
  stored?: { handle: SavedHandle; project: Project; vetted: boolean };
  writingData: boolean;
  /** Why the browser refused the last read or write. */
  failure?: string;
  dataFailure?: string;
}

export const useSaving = create<Saving>(() => ({ entries: [], writingData: false }));

let writes = Promise.resolve();
let dataWrites = Promise.resolve();

/** Resolves when the code and settings are stored, or have failed to be. Data files follow without holding up a run. */
export function save(): Promise<void> {
  writes = writes.then(writeChanges).catch((error) => useSaving.setState({ failure: messageOf(error) }));
  return writes;
}

/** A project that was left a moment ago may still have data on its way, which would be taken for lost. */
export async function loadWritten(id: string) {
  await dataWrites;
  return loadSaved(id);
}

export function hasUnsavedWork(): boolean {
  const { owned, project } = useWorkspace.getState();
  const { stored, dataFailure } = useSaving.getState();
  return owned && (stored?.project !== project || dataFailure !== undefined);
}

async function writeChanges(): Promise<void> {
  const { project, vetted, owned, opening } = useWorkspace.getState();
  const { stored } = useSaving.getState();
  if (!owned || (stored?.project === project && stored.vetted === vetted)) return;

  const handle = await saveProject(project, vetted, stored?.handle);
  const isNew = handle.id !== stored?.handle.id;
  if (isNew || project.data !== stored.project.data) writeData(handle.id, project);
  useSaving.setState(({ entries }) => ({
    entries: [{ ...handle, name: project.name, savedAt: Date.now() }, ...entries.filter(({ id }) => id !== handle.id)],
    failure: undefined,
  }));
  if (opening !== useWorkspace.getState().opening) return;

  useSaving.setState({ stored: { handle, project, vetted } });
  if (!isNew) return;
  // A browser may otherwise evict a site's storage when the disk fills, or after a week without a visit.
  void navigator.storage?.persist?.().catch(() => {});
  useWorkspace.setState({ origin: { kind: 'saved', id: handle.id } });
  history.replaceState(history.state, '', `#saved=${handle.id}`);
  remember('last-opened', location.hash);
  if (stored) {
    notify('saving', 'Another tab changed this project, so your edits here are saved as a separate one.', 'info');
    useWorkspace.setState((now) => ({ project: { ...now.project, name: `${now.project.name} (this tab)` } }));
    await refreshSaved();
  }
}

function writeData(id: string, { data }: Project): void {
  useSaving.setState({ writingData: data.length > 0 });
  const write = dataWrites
    .then(() => saveData(id, data))
    .then(() => undefined, messageOf)
    .then((dataFailure) => {
      if (write === dataWrites) useSaving.setState({ writingData: false, dataFailure });
    });
  dataWrites = write;
}

/** For when room has been made. */
export function retrySaving(): void {
  const { stored, dataFailure } = useSaving.getState();
  if (stored && dataFailure) writeData(stored.handle.id, stored.project);
  if (!hasUnsavedWork()) useSaving.setState({ failure: undefined });
  void refreshSaved().then(save);
}

export async function refreshSaved(): Promise<void> {
  try {
    useSaving.setState({ entries: await listSaved() });
  } catch (error) {
    useSaving.setState({ failure: messageOf(error) });
  }
}

export function startSaving(): void {
  useWorkspace.subscribe(() => void save());
  addEventListener('beforeunload', (event) => {
    const { failure, dataFailure, writingData, stored } = useSaving.getState();
    const { data } = useWorkspace.getState().project;
    const hasNewData = data.length > 0 && data !== stored?.project.data;
    if (writingData || ((failure || dataFailure || hasNewData) && hasUnsavedWork())) event.preventDefault();
  });
}
