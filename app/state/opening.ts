/** Opens what the address names: `#sample=ID`, `#lesson=ID`, `#saved=ID`, a link, or else the last project. */
import { studentMark } from '../../src/assignment/names';
import type { Project } from '../../src/project';
import type { SavedHandle } from '../../src/project/saved';
import type { Shared } from '../../src/project/shared';
import { embedding } from '../mode';
import { recall, remember } from '../preferences';
import { keepLastEdits, saveLastEdits } from './last-edits';
import { fetchLink, showExtras } from './links';
import { confirmLoss, dismiss, messageOf, notify } from './notices';
import { keepOthersWithCopies } from './others';
import { describe, lastRunCrashed, resetRun, run } from './run';
import { hasUnsavedWork, loadWritten, save, useSaving } from './saving';
import { restoreTabMemory, startTabMemory } from './tab-memory';
import { type Origin, showProject, useWorkspace } from './workspace';

const FIRST_SAMPLE = 'marching-cubes';

export const loadSamples = async () => (await import('../../src/samples/catalogue')).samples;

interface Loaded extends Partial<Shared> {
  project: Project;
  origin: Origin;
  vetted: boolean;
  handle?: SavedHandle;
  lostData?: string[];
}

async function loadSample(id?: string): Promise<Loaded> {
  const samples = await loadSamples();
  const sample = samples.find((each) => each.id === (id ?? FIRST_SAMPLE)) ?? (id ? undefined : samples[0]);
  if (!sample) throw new Error(`There is no sample named "${id}".`);
  const project = { name: sample.title, files: await sample.loadFiles(), params: {}, data: [] };
  return { project, origin: { kind: 'sample', id: sample.id }, vetted: true };
}

async function load(fragment: string): Promise<Loaded> {
  if (!fragment) return loadSample();
  const [, kind, id] = fragment.match(/^#(sample|lesson|saved|folder)=([\w-]+)$/) ?? [];
  if (kind === 'sample') return loadSample(id);
  if (kind === 'lesson') return (await import('../course/load')).loadLesson(id);
  if (kind === 'folder') return (await import('../folder/follow')).openFolder(id);
  if (kind === 'saved') return { ...(await loadWritten(id)), origin: { kind, id } };

  const shared = await fetchLink(fragment);
  const { sample } = shared;
  return { ...shared, origin: sample ? { kind: 'sample', id: sample } : { kind: 'link' }, vetted: Boolean(sample) };
}

/** An assignment that the student has worked on opens as their copy. */
async function resumed(loaded: Loaded): Promise<Loaded> {
  if (!studentMark(loaded.project.files) || ['saved', 'folder'].includes(loaded.origin.kind)) return loaded;
  return { ...loaded, ...(await (await import('../assignment/resume')).resume(loaded.project)) };
}

async function mayLeave(): Promise<boolean> {
  const { origin } = useWorkspace.getState();
  if (origin?.kind === 'folder') await origin.written();
  await save();
  const text = 'This browser could not save your changes. Download the project first to keep them.';
  return !hasUnsavedWork() || confirmLoss('Leave without saving?', text, 'Discard changes');
}

function show(loaded: Loaded): void {
  const { project, origin, vetted, handle, lostData } = loaded;
  resetRun();
  dismiss();
  useSaving.setState({ stored: handle && { handle, project, vetted }, dataFailure: undefined });
  showProject(project, origin, vetted);
  showExtras(loaded);
  if ('id' in origin) remember('last-opened', `#${origin.kind}=${origin.id}`);
  if (lostData?.length) notify('data', `${lostData.join(', ')} was not saved with this project. Attach it again.`);
}

let latest = 0;

/** `start` runs a sample. Saved work and links run only on Run. */
async function open(loading: () => Promise<Loaded>, start: boolean): Promise<void> {
  const mine = ++latest;
  const memory = history.state;
  await save();
  const loaded = await resumed(await loading());
  if (!(await mayLeave()) || mine !== latest) return;
  show(loaded);
  restoreTabMemory(memory);

  if (lastRunCrashed()) {
    notify('run', 'The last run did not finish, so nothing was started. Press Run when you are ready.', 'info');
  } else if (loaded.origin.kind === 'folder' || (start && loaded.origin.kind === 'sample')) void run();
  else void describe();
}

async function openAddress(start: boolean): Promise<void> {
  try {
    const last = () => load(recall('last-opened') ?? '').catch(() => loadSample());
    await open(location.hash ? () => load(location.hash) : last, start);
  } catch (error) {
    if (!useWorkspace.getState().origin) show(await loadSample());
    notify('opening', messageOf(error));
  }
}

export function navigate(fragment: string): Promise<void> {
  history.pushState(null, '', fragment);
  return openAddress(true);
}

/** Opens a project that came from the user's disk, and saves it as theirs. */
export async function importProject(project: Project, extras?: Partial<Loaded>): Promise<void> {
  if (await openUnsaved(project, extras)) useWorkspace.setState({ owned: true });
}

/** Like a link, it is saved only once it is edited. False if the user chose to stay. */
export async function openUnsaved(project: Project, extras?: Partial<Loaded>): Promise<boolean> {
  if (!(await mayLeave())) return false;
  latest++;
  history.pushState(null, '', location.pathname + location.search);
  show({ vetted: false, ...extras, project, origin: { kind: 'file' } });
  return true;
}

/** For a project that is about to be deleted. Back does not lead to it. */
export async function leaveProject(): Promise<void> {
  const address = location.href;
  history.replaceState(null, '', location.pathname + location.search);
  await open(loadSample, false);
  if (useWorkspace.getState().owned) history.replaceState(null, '', address);
}

/** An embed opens its reader's copy, if they made one on an earlier visit. */
async function returnToEdits(): Promise<void> {
  const last = recall('last-opened');
  if (last?.startsWith('#saved=') && (await load(last).catch(() => undefined))) history.replaceState(null, '', last);
}

export async function startOpening(): Promise<void> {
  addEventListener('hashchange', () => void openAddress(false));
  startTabMemory();
  keepOthersWithCopies();
  keepLastEdits();
  await saveLastEdits(async (address) => (await load(address)).project.data).catch((error) =>
    useSaving.setState({ failure: messageOf(error) }),
  );
  if (embedding) await returnToEdits();
  await openAddress(!location.hash && !embedding);
}
