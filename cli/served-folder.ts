/** The folder of `kernelpad FOLDER`, as the page may read and change it. Nothing outside it is touched. */
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { readText } from '../src/data';
import { type Folder, isEditable, isHidden, outlineOf, SETTINGS_FILE } from '../src/project/export/folder';
import type { FileChange, Snapshot } from '../src/project/export/folder-sync';
import { isFileName } from '../src/project/project';
import { folderAt } from './folder';

/** The folder is listed several times a second. */
const MOST_FILES = 5000;

export class ServedFolder {
  readonly root: string;
  /** What the last snapshot was made of. */
  #known = { files: [] as string[], data: [] as string[] };

  constructor(folder: string) {
    this.root = realpathSync(folder);
  }

  async snapshot(): Promise<Snapshot> {
    const outline = await outlineOf(this.#list(), isEditable);
    this.#known = { files: Object.keys(outline.files), data: outline.data.map(({ path }) => path) };
    return { outline, dataStamp: this.#stamp(this.#known.data) };
  }

  /** Changes whenever a snapshot may. */
  stamp(): string {
    try {
      const known = [SETTINGS_FILE, ...this.#known.files, ...this.#known.data];
      const { paths } = folderAt(this.root, MOST_FILES);
      return paths.length + this.#stamp(paths.filter((path) => isEditable(path) || known.includes(path)));
    } catch (error) {
      return String(error);
    }
  }

  readData(path: string): Uint8Array {
    if (!this.#known.data.includes(path) || !this.#isInside(path)) throw new Error(`${path} is not served.`);
    return readFileSync(join(this.root, path));
  }

  /** Says no, and changes nothing, when the file is no longer as the page last saw it. */
  change({ name, from, to }: FileChange): boolean {
    const isWanted = isEditable(name) || this.#known.files.includes(name);
    if (!isWanted || !isFileName(name) || isHidden(name) || name.includes(':') || !this.#isInside(name)) {
      throw new Error(`${name} cannot be written: it is not a source file inside the folder.`);
    }
    const path = join(this.root, name);
    const bytes = existsSync(path) ? readFileSync(path) : undefined;
    if ((bytes && readText({ name, bytes })) !== from) return false;
    if (to === undefined) rmSync(path, { force: true });
    else {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, bytes?.includes('\r\n') ? to.replace(/\r?\n/g, '\r\n') : to);
    }
    return true;
  }

  #list(): Folder {
    const folder = folderAt(this.root, MOST_FILES);
    return { ...folder, paths: folder.paths.filter((path) => this.#isInside(path)) };
  }

  #stamp(paths: string[]): string {
    const stats = paths.map((path) => statSync(join(this.root, path)));
    return JSON.stringify(stats.map(({ ino, size, ctimeMs }, index) => [paths[index], ino, size, ctimeMs]));
  }

  /** Whether the path, or as much of it as exists, stays inside when its links are followed. */
  #isInside(name: string): boolean {
    let path = join(this.root, name);
    while (!lstatSync(path, { throwIfNoEntry: false })) path = dirname(path);
    return existsSync(path) && (realpathSync(path) + sep).startsWith(join(this.root, sep));
  }
}
