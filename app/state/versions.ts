/** Keeps the state before an edit, whenever someone might want it back. */
import type { Project } from '../../src/project';
import type { Version } from '../../src/project/versions';
import { useRun } from './run';
import { save, useSaving } from './saving';
import { changeSettings, replaceFiles, settingsOf, useWorkspace } from './workspace';

const INTERVAL_MS = 60_000;
/** An edit that takes away or replaces this much is more than typing. */
const LARGE_LOSS = 80;

const stored = () => import('../../src/project/versions');

let lastKeptAt = 0;
let isDue = true;
let writes = Promise.resolve();

function losesMuch(before: string, after: string | undefined): boolean {
  if (after === undefined) return true;
  if (before === after) return false;
  let [start, end] = [0, 0];
  const shorter = Math.min(before.length, after.length);
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return before.length - start - end >= LARGE_LOSS;
}

function keep(project: Project, opening: number): void {
  const keptAt = Math.max(Date.now(), lastKeptAt + 1);
  [lastKeptAt, isDue] = [keptAt, false];
  // The first edit of a sample or a link has yet to give its copy an id.
  const id = save().then(() => opening === useWorkspace.getState().opening && useSaving.getState().stored?.handle.id);
  writes = writes
    .then(() => id)
    .then(async (id) => (id ? (await stored()).keepVersion(id, project, keptAt) : undefined))
    // Storage that refuses this refuses the project too, and has a banner for that.
    .catch(() => {});
}

export function startVersions(): void {
  useWorkspace.subscribe(({ project: { files }, opening, owned }, { project: before, opening: openingBefore }) => {
    if (opening !== openingBefore) isDue = true;
    else if (owned && files !== before.files) {
      const wasRun = useRun.getState().ran?.files === before.files;
      const isLoss = Object.entries(before.files).some(([name, text]) => losesMuch(text, files[name]));
      if (isDue || wasRun || isLoss || Date.now() - lastKeptAt > INTERVAL_MS) keep(before, opening);
    }
  });
}

export const earlierVersions = (id: string) => writes.then(stored).then(({ listVersions }) => listVersions(id));

/** The present state becomes a version in turn. The attached data stays as it is. */
export function restoreVersion({ project }: Version): void {
  isDue = true;
  replaceFiles(project.files);
  changeSettings(settingsOf({ ...project, data: [] }));
}
