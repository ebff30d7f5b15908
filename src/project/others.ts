/** Other people's results that are kept with a saved project, in IndexedDB. */
import type { DBSchema } from 'idb';
import { lazyDatabase } from './database';
import type { Results } from './shared';

const RECORD_VERSION = 1;

export interface OtherResults extends Results {
  /** They came with the project, and were not added to it later. */
  byAuthor: boolean;
}

interface Schema extends DBSchema {
  others: { key: string; value: { version: number; others: OtherResults[] } };
}

const database = lazyDatabase<Schema>('kernelpad-others', (db) => db.createObjectStore('others'));

/** What a newer release wrote is left out. */
export async function loadOthers(project: string): Promise<OtherResults[]> {
  const stored = await (await database()).get('others', project);
  return stored?.version === RECORD_VERSION ? stored.others : [];
}

/** Changes what is stored now, which another tab may have added to. */
export async function changeOthers(project: string, change: (others: OtherResults[]) => OtherResults[]) {
  const transaction = (await database()).transaction('others', 'readwrite');
  const write = async () => {
    const others = change((await transaction.store.get(project))?.others ?? []);
    await transaction.store.put({ version: RECORD_VERSION, others }, project);
  };
  await Promise.all([write(), transaction.done]);
}

export const forgetOthers = async (project: string) => (await database()).delete('others', project);
