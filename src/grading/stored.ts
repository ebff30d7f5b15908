/** The page's gradings, in IndexedDB: for each assignment, the last class that was dropped and the journal. */
import type { DBSchema } from 'idb';
import { lazyDatabase } from '../project/database';
import type { Entry } from './grading';
import type { Submission } from './submissions';

export interface Class {
  /** The file or folder that it came from. */
  name: string;
  submissions: Submission[];
}

interface Schema extends DBSchema {
  classes: { key: string; value: Class };
  journal: { key: number; value: { of: string; entry: Entry }; indexes: { of: string } };
}

const database = lazyDatabase<Schema>('kernelpad-grading', (db) => {
  db.createObjectStore('classes');
  db.createObjectStore('journal', { autoIncrement: true }).createIndex('of', 'of');
});

export async function loadGrading(of: string): Promise<{ group?: Class; journal: Entry[] }> {
  const db = await database();
  const [group, lines] = await Promise.all([db.get('classes', of), db.getAllFromIndex('journal', 'of', of)]);
  return { group, journal: lines.map(({ entry }) => entry) };
}

export async function storeClass(of: string, group: Class | undefined): Promise<void> {
  const db = await database();
  await (group ? db.put('classes', group, of) : db.delete('classes', of));
}

export const storeEntry = async (of: string, entry: Entry) => (await database()).add('journal', { of, entry });

export async function clearJournal(of: string): Promise<void> {
  const { store, done } = (await database()).transaction('journal', 'readwrite');
  const keys = await store.index('of').getAllKeys(of);
  await Promise.all([...keys.map((key) => store.delete(key)), done]);
}
