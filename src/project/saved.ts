/** Saved work, in IndexedDB. Data files are kept apart from the code, so that a keystroke never rewrites them. */
import type { DBSchema } from 'idb';
import type { AttachedFile } from '../report/request';
import { lazyDatabase } from './database';
import { forgetOthers } from './others';
import { type Project, ProjectError, refuseNewer } from './project';
import type { SavedRecord } from './saved-record';

const RECORD_VERSION = 1;

interface Schema extends DBSchema {
  projects: { key: string; value: SavedRecord };
  data: { key: [project: string, file: string]; value: Blob };
}

export interface SavedEntry {
  id: string;
  name: string;
  savedAt: number;
  revision: number;
  deletedAt?: number;
}

/** The stored revision that a tab's edits build on. */
export interface SavedHandle {
  id: string;
  revision: number;
}

const database = lazyDatabase<Schema>('kernelpad', (db) => {
  db.createObjectStore('projects', { keyPath: 'id' });
  db.createObjectStore('data');
});

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
const dataOf = (id: string) => IDBKeyRange.bound([id], [id, []]);
const dataKeys = new WeakMap<Uint8Array, string>();

function keyOf({ bytes }: AttachedFile): string {
  const key = dataKeys.get(bytes) ?? newId();
  dataKeys.set(bytes, key);
  return key;
}

/** Newest first. */
export async function listSaved(): Promise<SavedEntry[]> {
  const records = await (await database()).getAll('projects');
  return records
    .map(({ id, project, savedAt, revision, deletedAt }) => ({ id, name: project.name, savedAt, revision, deletedAt }))
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** The newest project that is not deleted, and whose files are `wanted`. */
export async function findSaved(wanted: (files: Project['files']) => boolean) {
  const records = await (await database()).getAll('projects');
  const found = records
    .sort((a, b) => b.savedAt - a.savedAt)
    .find((each) => !each.deletedAt && wanted(each.project.files));
  return found && { id: found.id, files: found.project.files };
}

/** `lostData` names the data files whose write never finished. Those that are `atHand` are not read again. */
export async function loadSaved(id: string, atHand: AttachedFile[] = []) {
  const db = await database();
  const stored = await db.get('projects', id);
  if (!stored) {
    throw new ProjectError('That project is not saved in this browser. To send a project to someone, use Share.');
  }
  refuseNewer(stored.version, RECORD_VERSION, 'This saved project');
  const { project, revision, vetted } = (await import('./saved-record')).parseRecord(stored);

  const data: AttachedFile[] = [];
  const lostData: string[] = [];
  for (const { key, ...file } of project.data) {
    const known = atHand.find((each) => keyOf(each) === key)?.bytes;
    const buffer = known ? undefined : await (await db.get('data', [id, key]))?.arrayBuffer();
    const bytes = known ?? (buffer && new Uint8Array(buffer));
    if (bytes) {
      dataKeys.set(bytes, key);
      data.push({ ...file, bytes });
    } else lostData.push(file.name);
  }
  return { project: { ...project, data }, handle: { id, revision }, vetted, lostData };
}

/**
 * Writes the code and settings over `base`. Without a base, or when another tab has changed or deleted it since,
 * they go to a new project instead, so that neither tab's edits are lost.
 */
export async function saveProject(project: Project, vetted: boolean, base?: SavedHandle): Promise<SavedHandle> {
  const transaction = (await database()).transaction('projects', 'readwrite');
  const write = async () => {
    const current = base && (await transaction.store.get(base.id));
    const handle =
      base && current?.revision === base.revision
        ? { id: base.id, revision: base.revision + 1 }
        : { id: newId(), revision: 1 };
    const data = project.data.map((file) => ({ slot: file.slot, name: file.name, key: keyOf(file) }));
    const record = { version: RECORD_VERSION, ...handle, savedAt: Date.now(), vetted, project: { ...project, data } };
    await transaction.store.put(record);
    return handle;
  };
  const [handle] = await Promise.all([write(), transaction.done]);
  return handle;
}

/** Makes the stored data of project `id` match `files`, writing only what is new. */
export async function saveData(id: string, files: AttachedFile[]): Promise<void> {
  const db = await database();
  const stored = (await db.getAllKeys('data', dataOf(id))).map(([, key]) => key);
  const wanted = files.map(keyOf);
  for (const key of stored) if (!wanted.includes(key)) await db.delete('data', [id, key]);
  for (const file of files) {
    if (!stored.includes(keyOf(file))) await db.put('data', new Blob([file.bytes as BlobPart]), [id, keyOf(file)]);
  }
}

export async function markDeleted(id: string, deleted: boolean): Promise<void> {
  const { store, done } = (await database()).transaction('projects', 'readwrite');
  const write = async () => {
    const record = await store.get(id);
    if (record) await store.put({ ...record, deletedAt: deleted ? Date.now() : undefined });
  };
  await Promise.all([write(), done]);
}

/** The record goes last, so that nothing is left behind unlisted. */
export async function eraseSaved(id: string): Promise<void> {
  const [db, { forgetRuns }, { forgetVersions }] = await Promise.all([
    database(),
    import('./history'),
    import('./versions'),
  ]);
  await db.delete('data', dataOf(id));
  await Promise.all([forgetRuns(id), forgetVersions(id), forgetOthers(id)]);
  await db.delete('projects', id);
}
