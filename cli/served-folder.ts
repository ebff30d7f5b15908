/** The folder of `kernelpad FOLDER`, as the page may read and change it. Nothing outside it is touched. */
import { existsSync, lstatSync, mkdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { readJson, readText } from '../src/data';
import {
  type Folder,
  freeDataPath,
  isEditable,
  isHidden,
  type Outline,
  outlineOf,
  SETTINGS_FILE,
} from '../src/project/export/folder';
import type { FileChange, Snapshot } from '../src/project/export/folder-sync';
import { isFileName } from '../src/project/project';
import { folderAt } from './folder';

/** The folder is listed several times a second. */
const MOST_FILES = 5000;

export class ServedFolder {
  readonly root: string;
  /** What the last snapshot was made of. */
  #known = { files: [] as string[], data: [] as string[] };
  /** The data files that the page has been given or has sent. It may list no others. */
  readonly #offered = new Set<string>();

  constructor(folder: string) {
    this.root = realpathSync(folder);
  }

  async snapshot(): Promise<Snapshot> {
    const outline = await outlineOf(this.#list(), isEditable);
    this.#known = { files: Object.keys(outline.files), data: outline.data.map(({ path }) => path) };
    for (const path of this.#known.data) this.#offered.add(path);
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

  /** Gives the path of a file with this content, and makes one in `data` if the folder has none. It replaces nothing. */
  keepData(name: string, bytes: Buffer): string {
    const { paths } = this.#list();
    const holdsIt = (path: string) =>
      statSync(join(this.root, path)).size === bytes.length && bytes.equals(readFileSync(join(this.root, path)));
    const present = paths.find((path) => !this.#known.files.includes(path) && path !== SETTINGS_FILE && holdsIt(path));
    const path = present ?? freeDataPath(name, paths);
    if (!present) {
      this.#refuseOutside(path);
      mkdirSync(dirname(join(this.root, path)), { recursive: true });
      writeFileSync(join(this.root, path), bytes, { flag: 'wx' });
    }
    this.#offered.add(path);
    return path;
  }

  /** Sets `data` in the settings, and leaves their other fields. A file that is no longer listed stays on the disk. */
  listData(data: Outline['data']): void {
    this.#refuseOutside(SETTINGS_FILE);
    const stranger = data.find(({ path }) => !this.#offered.has(path));
    if (stranger) throw new Error(`${stranger.path} is not served.`);
    const path = join(this.root, SETTINGS_FILE);
    const settings = existsSync(path) ? readJson({ name: SETTINGS_FILE, bytes: readFileSync(path) }) : {};
    writeFileSync(path, `${JSON.stringify({ ...(settings as object), data }, null, 2)}\n`);
  }

  #refuseOutside(path: string): void {
    if (!this.#isInside(path)) throw new Error(`${path} cannot be written: it leads out of the folder.`);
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
