/** An experiment's folder on the disk. */
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { readText } from '../src/data';
import { type Folder, isHidden, isSource } from '../src/project/export/folder';
import { formatCount } from '../src/report/format';

const MOST_FILES = 100_000;

/** Links to files count as files. Links to folders are not followed. */
function listFiles(folder: string, most: number, prefix = '', paths: string[] = []): string[] {
  for (const entry of readdirSync(join(folder, prefix), { withFileTypes: true })) {
    const path = prefix + entry.name;
    if (isHidden(path)) continue;
    const target = entry.isSymbolicLink() ? statSync(join(folder, path), { throwIfNoEntry: false }) : entry;
    if (entry.isDirectory()) listFiles(folder, most, `${path}/`, paths);
    else if (target?.isFile() && paths.push(path) > most) {
      throw new Error(`${folder} holds more than ${formatCount(most)} files. Name the experiment's own folder.`);
    }
  }
  return paths;
}

export const folderAt = (folder: string, most = MOST_FILES): Folder => ({
  name: basename(resolve(folder)),
  paths: listFiles(folder, most),
  read: async (path) => readFileSync(join(folder, path)),
});

/** The source files, by their path inside the folder. */
export function readFolder(folder: string): Record<string, string> {
  const names = folderAt(folder).paths.filter(isSource);
  return Object.fromEntries(names.map((name) => [name, readText({ name, bytes: readFileSync(join(folder, name)) })]));
}
