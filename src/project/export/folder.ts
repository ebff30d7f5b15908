/** A project as plain files, on a disk or in a zip: its source, its data, and `kernelpad.json` for the rest. */
import * as z from 'zod/mini';
import { readJson, readText } from '../../data/text';
import { isFileName, type Project, ProjectError, refuseNewer } from '../project';
import { parseStored, storedProject } from '../schema';

/** Source files are read alike from a folder, a zip and a drop. */
export { readText };

export const SETTINGS_FILE = 'kernelpad.json';
const FOLDER_VERSION = 1;

export type Entries = Record<string, string | Uint8Array>;

export interface Folder {
  name: string;
  /** Of every file, with `/` between folders. Nothing else is read. */
  paths: string[];
  read(path: string): Promise<Uint8Array>;
}

const schema = z.extend(z.partial(z.omit(storedProject({ path: z.string() }), { files: true })), {
  version: z.optional(z.int()),
  /** Files of the project that their names do not mark as such. */
  include: z.optional(z.array(z.string())),
});

export const isHidden = (path: string) => /(^|\/)(\.|(node_modules|__MACOSX)(\/|$))/.test(path);

export const isSource = (path: string) =>
  /(?<!\.d|\.d\.wgsl)\.ts$|\.wgsl$|(^|\/)README\.md$|^assignment\.json$/.test(path);

/** What the page can edit. A run or a link takes no notes along but the README. */
export const isEditable = (path: string) => isSource(path) || path.endsWith('.md');

/** A name that every system and zip program keeps as it is. */
export const portableName = (name: string, otherwise: string) =>
  name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(/[^\w.]+/g, '-')
    .slice(-100)
    .replace(/^[-.]+|[-.]+$/g, '')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d|node_modules|__MACOSX)(?=\.|$)/i, '$1_') || otherwise;

export function freeDataPath(wanted: string, paths: string[]): string {
  const taken = paths.map((path) => path.toLowerCase());
  const name = portableName(wanted, 'data');
  let path = `data/${name}`;
  for (let number = 2; taken.includes(path.toLowerCase()); number++) path = `data/${number}-${name}`;
  return path;
}

export function folderEntries({ files, data, ...settings }: Project): Entries {
  const unfit = Object.keys(files).find((name) => name === SETTINGS_FILE || isHidden(name) || !isFileName(name));
  if (unfit) throw new ProjectError(`A folder cannot hold a file named ${unfit}. Rename it first.`);
  const entries: Entries = { ...files };
  const listed = data.map(({ bytes, ...file }) => {
    const path = freeDataPath(file.name, Object.keys(entries));
    entries[path] = bytes;
    return { ...file, path };
  });
  const others = Object.keys(files).filter((name) => !isSource(name));
  const manifest = { ...settings, data: listed, include: others.length ? others : undefined };
  const stored = { version: FOLDER_VERSION, ...parseStored(schema, manifest, 'This project') };
  return { ...entries, [SETTINGS_FILE]: `${JSON.stringify(stored, null, 2)}\n` };
}

/** The project with the paths of its data in place of the bytes. */
export async function outlineOf({ name, paths, read }: Folder, isWanted = isSource) {
  const json = paths.includes(SETTINGS_FILE) ? readJson({ name: SETTINGS_FILE, bytes: await read(SETTINGS_FILE) }) : {};
  refuseNewer(Number((json as { version?: unknown } | null)?.version), FOLDER_VERSION, SETTINGS_FILE);
  const { version: _, include = [], data = [], ...settings } = parseStored(schema, json, SETTINGS_FILE);
  // This file is edited by hand, and a misspelt setting would otherwise give another run without a word.
  const fields = Object.keys(schema.shape);
  const unknown = Object.keys(json as object).find((field) => !fields.includes(field));
  if (unknown)
    throw new ProjectError(`${SETTINGS_FILE} has no field named ${unknown}. It takes: ${fields.join(', ')}.`);
  const absent = data.find(({ path }) => !paths.includes(path));
  if (absent)
    throw new ProjectError(`${SETTINGS_FILE} names the data file ${absent.path}, which is not in the folder.`);

  const files: Project['files'] = {};
  for (const path of paths) {
    if (!(isWanted(path) || include.includes(path)) || data.some((file) => file.path === path)) continue;
    if (!isFileName(path)) throw new ProjectError(`A project cannot have a file named ${path}. Rename it.`);
    files[path] = readText({ name: path, bytes: await read(path) });
  }
  return { name, params: {}, ...settings, files, data };
}

export type Outline = Awaited<ReturnType<typeof outlineOf>>;

export async function withData(outline: Outline, read: Folder['read']): Promise<Project> {
  const contents = new Map<string, Uint8Array>();
  for (const { path } of outline.data) contents.set(path, contents.get(path) ?? (await read(path)));
  const data = outline.data.map(({ path, ...file }) => ({ ...file, bytes: contents.get(path) as Uint8Array }));
  return { ...outline, data };
}
