/** Earlier states of each saved project's code and settings, in IndexedDB. */
import type { DBSchema } from 'idb';
import * as z from 'zod/mini';
import { lazyDatabase } from './database';
import type { Project } from './project';
import { parseStored, storedProject } from './schema';

const RECORD_VERSION = 1;
const ALL_OF_THE_LAST = 30;
const MOST_VERSIONS = 100;
const MOST_CHARACTERS = 20_000_000;
const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

const versionSchema = z.object({ version: z.literal(RECORD_VERSION), keptAt: z.number(), project: storedProject({}) });
export type Version = z.infer<typeof versionSchema>;

/** The size is in the key, so that thinning reads no code. */
type Key = [project: string, keptAt: number, characters: number];

interface Schema extends DBSchema {
  versions: { key: Key; value: Version };
}

const database = lazyDatabase<Schema>('kernelpad-versions', (db) => db.createObjectStore('versions'));
const versionsOf = (project: string) => IDBKeyRange.bound([project], [project, []]);

/** The keys to let go. The newest stay, then the last of each hour for a day, then of each day, and always the first. */
export function thinnedOut(keys: Key[], now: number): Key[] {
  const periods = new Set<string>();
  let [kept, total] = [0, 0];
  return keys
    .slice(1)
    .reverse()
    .filter(([, keptAt, characters]) => {
      const length = now - keptAt < DAY_MS ? HOUR_MS : DAY_MS;
      const period = `${length} ${Math.floor(keptAt / length)}`;
      const isOld = kept >= ALL_OF_THE_LAST;
      const isFull = kept + 1 >= MOST_VERSIONS || total + characters > MOST_CHARACTERS;
      if (kept && (isFull || (isOld && periods.has(period)))) return true;
      if (isOld) periods.add(period);
      kept++;
      total += characters;
      return false;
    });
}

export async function keepVersion(id: string, project: Project, keptAt: number): Promise<void> {
  const version = parseStored(versionSchema, { version: RECORD_VERSION, keptAt, project }, 'This project');
  const characters = Object.values(project.files).reduce((sum, text) => sum + text.length, 0);
  const { store, done } = (await database()).transaction('versions', 'readwrite');
  const write = async () => {
    await store.put(version, [id, keptAt, characters]);
    for (const key of thinnedOut(await store.getAllKeys(versionsOf(id)), keptAt)) await store.delete(key);
  };
  await Promise.all([write(), done]);
}

/** Newest first. Versions that a newer release wrote are left out. */
export async function listVersions(id: string): Promise<Version[]> {
  const stored = await (await database()).getAll('versions', versionsOf(id));
  return stored.flatMap((version) => versionSchema.safeParse(version).data ?? []).reverse();
}

export const forgetVersions = async (id: string) => (await database()).delete('versions', versionsOf(id));
