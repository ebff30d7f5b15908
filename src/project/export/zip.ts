/** A project's folder as a zip, and back from one, whichever program packed it. */
import { strToU8, type Zippable, zipSync } from 'fflate';
import { viewOf } from '../../data/bytes';
import { listEntries, unpackEntry, type ZipEntry } from '../../data/zip';
import { formatBytes } from '../../report/format';
import { crc32 } from '../bytes';
import { type Project, ProjectError } from '../project';
import { type Entries, type Folder, isEditable, isHidden, outlineOf, portableName, withData } from './folder';

const MAX_BYTES = 1_000_000_000;
const MAX_TEXT_BYTES = 20_000_000;
/** Deflating more would hold up the page. */
const LARGEST_DEFLATED = 2_000_000;

export const folderNameOf = (project: Project) => portableName(project.name, 'experiment');

function checkSize(size: number, limit: number, what: string): void {
  if (size > limit) throw new ProjectError(`${what} ${formatBytes(size)}; the limit is ${formatBytes(limit)}.`);
}

/** Everything goes into one folder, so that unpacking scatters nothing. */
export function writeZip(folder: string, entries: Entries): Uint8Array {
  const zippable: Zippable = {};
  let size = 0;
  for (const [path, content] of Object.entries(entries)) {
    const bytes = typeof content === 'string' ? strToU8(content) : content;
    size += bytes.length;
    zippable[`${folder}/${path}`] = [bytes, { level: bytes.length > LARGEST_DEFLATED ? 0 : 6 }];
  }
  checkSize(size, MAX_BYTES, 'The zip would hold');
  return zipSync(zippable);
}

function filesIn(name: string, bytes: Uint8Array): ZipEntry[] {
  try {
    // PowerShell writes backslashes, and macOS takes accents apart from their letters.
    return listEntries(bytes)
      .map((entry) => ({ ...entry, name: entry.name.replaceAll('\\', '/').replace(/^\.\//, '').normalize() }))
      .filter((entry) => !entry.name.endsWith('/') && !isHidden(entry.name));
  } catch {
    throw new ProjectError(`${name} is not a zip, was cut short, or is in the Zip64 form for huge archives.`);
  }
}

async function readEntry(name: string, path: string, entry: ZipEntry): Promise<Uint8Array> {
  if (!entry.isReadable) {
    throw new ProjectError(`In ${name}, ${path} is encrypted, or packed by another method than Deflate.`);
  }
  const unpacked = await unpackEntry({ name }, entry);
  // A stored entry is a window onto the whole zip, and unpacking has not checked it.
  const content = entry.isStored ? new Uint8Array(unpacked) : unpacked;
  const isDamaged = entry.isStored && Number.parseInt(crc32(content), 16) !== viewOf(entry.trailer).getUint32(0, true);
  if (isDamaged || content.length !== entry.size) throw new ProjectError(`In ${name}, ${path} is damaged.`);
  return content;
}

/** Unpacks only what is read, once `admit` has seen its size. That throws to refuse. */
export function folderInZip(name: string, bytes: Uint8Array, admit: (path: string, size: number) => void): Folder {
  const entries = new Map(filesIn(name, bytes).map((entry) => [entry.name, entry]));
  async function read(path: string) {
    const entry = entries.get(path) as ZipEntry;
    admit(path, entry.size);
    return readEntry(name, path, entry);
  }
  return { name, paths: [...entries.keys()], read };
}

/** The folder with `kernelpad.json`, or else the topmost with a `main.ts`, or else that of a lone kernel. */
function rootOf(name: string, paths: string[]): string | undefined {
  for (const mark of [/(?<=^|\/)kernelpad\.json$/, /(?<=^|\/)main\.ts$/, /[^/]+\.wgsl$/]) {
    const roots = new Set(paths.filter((path) => mark.test(path)).map((path) => path.replace(mark, '')));
    const [top, ...others] = [...roots].sort((a, b) => a.length - b.length);
    const rival = others.find((other) => !other.startsWith(top));
    if (rival) throw new ProjectError(`${name} holds several experiments, such as ${top} and ${rival}. Zip one.`);
    if (top !== undefined) return top;
  }
  return undefined;
}

/** Undefined for a zip without code. `leftOut` names the files in the experiment's folder that are no part of it. */
export async function readZip(name: string, bytes: Uint8Array) {
  const all = filesIn(name, bytes);
  const root = rootOf(
    name,
    all.map((entry) => entry.name),
  );
  if (root === undefined) return undefined;
  const entries = new Map(
    all.flatMap((entry) => (entry.name.startsWith(root) ? [[entry.name.slice(root.length), entry]] : [])),
  );
  const paths = [...entries.keys()];
  const unread = new Set(paths);
  const garbled = paths.find((path) => isEditable(path) && path.includes('\uFFFD'));
  if (garbled) {
    throw new ProjectError(`In ${name}, the name ${garbled} is not in UTF-8. Use plain letters, and zip it again.`);
  }

  const bytesIn = (some: string[]) => some.reduce((sum, path) => sum + (entries.get(path)?.size ?? 0), 0);
  checkSize(bytesIn(paths), MAX_BYTES, `${name} unpacks to`);
  checkSize(bytesIn(paths.filter(isEditable)), MAX_TEXT_BYTES, `The code in ${name} unpacks to`);

  async function read(path: string) {
    unread.delete(path);
    return readEntry(name, path, entries.get(path) as ZipEntry);
  }
  const outline = await outlineOf({ name: name.replace(/\.zip$/i, ''), paths, read }, isEditable);
  const project = await withData(outline, read);
  return { project, leftOut: [...unread].filter((path) => !/\.d\.wgsl\.ts$|Thumbs\.db$|desktop\.ini$/.test(path)) };
}
