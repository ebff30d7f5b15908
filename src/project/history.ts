/** The runs of each project, in IndexedDB. Their source is kept apart, so that listing them reads little. */
import type { DBSchema } from 'idb';
import * as z from 'zod/mini';
import { keptReport } from '../report/history';
import type { Report } from '../report/report';
import { crcOfText } from './bytes';
import { lazyDatabase } from './database';
import { fingerprint } from './fingerprint';
import { type Project, ProjectError } from './project';
import { parseStored, storedProject } from './schema';

const RECORD_VERSION = 1;
export const MOST_RUNS_OF_A_PROJECT = 50;
const MOST_RUNS = 500;
const MOST_CHARACTERS = 30_000_000;

const checksums = z.record(z.string(), z.string());
const runSchema = z.object({
  version: z.literal(RECORD_VERSION),
  project: z.string(),
  /** Counts the project's runs from 1. */
  number: z.int(),
  ranAt: z.number(),
  baseline: z.boolean(),
  hidden: z.boolean(),
  /** The length of the source. */
  characters: z.int(),
  files: checksums,
  data: checksums,
  report: keptReport,
});
const sourceSchema = storedProject({});

export type StoredRun = z.infer<typeof runSchema>;
type Key = [project: string, number: number];

interface Schema extends DBSchema {
  runs: { key: Key; value: StoredRun };
  sources: { key: Key; value: z.infer<typeof sourceSchema> };
}

const database = lazyDatabase<Schema>('kernelpad-history', (db) => {
  db.createObjectStore('runs', { keyPath: ['project', 'number'] });
  db.createObjectStore('sources');
});

const keyOf = ({ project, number }: StoredRun): Key => [project, number];
const runsOf = (project: string) => IDBKeyRange.bound([project], [project, []]);
const begin = async () => (await database()).transaction(['runs', 'sources'], 'readwrite');
type Transaction = Awaited<ReturnType<typeof begin>>;

async function write(change: (transaction: Transaction) => Promise<unknown>): Promise<void> {
  const transaction = await begin();
  await Promise.all([change(transaction), transaction.done]);
}

const put = (transaction: Transaction, run: StoredRun, source: Schema['sources']['value']) =>
  Promise.all([transaction.objectStore('runs').put(run), transaction.objectStore('sources').put(source, keyOf(run))]);

const remove = (transaction: Transaction, key: Key | IDBKeyRange) =>
  Promise.all([transaction.objectStore('runs').delete(key), transaction.objectStore('sources').delete(key)]);

/** The oldest runs, past the bounds. Baselines and the newest run always stay. */
export function surplus(runs: StoredRun[]): StoredRun[] {
  const counts = new Map<string, number>();
  let [kept, characters] = [0, 0];
  return runs
    .toSorted((a, b) => b.ranAt - a.ranAt)
    .filter((run) => {
      const count = counts.get(run.project) ?? 0;
      const full =
        count >= MOST_RUNS_OF_A_PROJECT || kept >= MOST_RUNS || characters + run.characters > MOST_CHARACTERS;
      if (full && kept && !run.baseline) return true;
      counts.set(run.project, count + 1);
      kept++;
      characters += run.characters;
      return false;
    });
}

async function prune(transaction: Transaction): Promise<void> {
  for (const run of surplus(await transaction.objectStore('runs').getAll())) await remove(transaction, keyOf(run));
}

export async function keepRun(project: string, ran: Project, report: Report, hidden: boolean): Promise<void> {
  const texts = Object.entries(ran.files);
  const run = {
    version: RECORD_VERSION,
    project,
    ranAt: Date.now(),
    baseline: false,
    hidden,
    characters: texts.reduce((sum, [, text]) => sum + text.length, 0),
    files: Object.fromEntries(texts.map(([name, text]) => [name, crcOfText(text)])),
    data: Object.fromEntries(
      await Promise.all(ran.data.map(async ({ name, bytes }) => [name, await fingerprint(bytes)])),
    ),
    report: parseStored(keptReport, report, 'This run'),
  } as const;
  return write(async (transaction) => {
    const last = (await transaction.objectStore('runs').getAllKeys(runsOf(project))).at(-1);
    await put(transaction, { ...run, number: (last?.[1] ?? 0) + 1 }, parseStored(sourceSchema, ran, 'This project'));
    await prune(transaction);
  });
}

/** Oldest first. Runs that a newer release wrote are left out. */
export async function listRuns(project: string): Promise<StoredRun[]> {
  const stored = await (await database()).getAll('runs', runsOf(project));
  return stored.flatMap((run) => runSchema.safeParse(run).data ?? []);
}

/** The code and settings of a run, and the names of its data files. */
export async function loadSource(run: StoredRun) {
  const source = await (await database()).get('sources', keyOf(run));
  if (!source) throw new ProjectError(`Run ${run.number} is no longer kept.`);
  return parseStored(sourceSchema, source, `The source of run ${run.number}`);
}

/** Without a number, the project has no baseline. */
export const pinBaseline = (project: string, number?: number) =>
  write(async (transaction) => {
    const runs = transaction.objectStore('runs');
    for (const run of await runs.getAll(runsOf(project))) await runs.put({ ...run, baseline: run.number === number });
  });

/** Starts the history of a new project with that of its original. */
export const copyRuns = (from: string, project: string) =>
  write(async (transaction) => {
    for (const run of await transaction.objectStore('runs').getAll(runsOf(from))) {
      const source = await transaction.objectStore('sources').get(keyOf(run));
      if (source) await put(transaction, { ...run, project }, source);
    }
    await prune(transaction);
  });

/** Without a number, all of the project's. */
export const forgetRuns = (project: string, number?: number) =>
  write((transaction) => remove(transaction, number === undefined ? runsOf(project) : [project, number]));
