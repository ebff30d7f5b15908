/** A class as a folder or a zip: a file or a subfolder for each student, named by hand or by a course system. */
import { ASSIGNMENT_FILE, type Files } from '../../assignment';
import { readText } from '../../data/text';
import { type Folder, isHidden, SETTINGS_FILE } from '../../project/export/folder';
import { folderInZip } from '../../project/export/zip';
import { ProjectError } from '../../project/project';
import { readProjectFile } from '../../project/project-file';
import { formatBytes } from '../../report/format';
import { linksIn, readLinks } from './links';
import { attempt, type Content, checkCount, contentOf, type Student, type Submission, type Wanted } from './submission';

/** For the files of one student together. A zip may unpack to a thousand times its size. */
const MOST_UNPACKED_BYTES = 200_000_000;

export function checkUnpacked(path: string, bytes: number): void {
  if (bytes > MOST_UNPACKED_BYTES)
    throw new ProjectError(`With ${path}, this submission unpacks to more than ${formatBytes(MOST_UNPACKED_BYTES)}.`);
}

const EXPORTS = [
  /^(?<name>.+?)_(?<id>\d+)_assignsubmission_/, // Moodle
  /^.+?_(?<name>[^_]+)_attempt_(?<submitted>\d{4}(-\d\d){5})/, // Blackboard
  /^(?<name>\p{Ll}[\p{Ll}-]*)_(LATE_|late_)?(?<id>\d+)_(\d+_|link\.html$|text\.html$)/u, // Canvas
];

const isClutter = (path: string) => isHidden(path) || /(^|\/)(Thumbs\.db|desktop\.ini)$/i.test(path);
const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1);
const stemOf = (name: string) => name.replace(/(\.kernelpad[ (\d)-]*)?\.\w+$/i, '');
const lettersOf = (text: string) =>
  text
    .normalize('NFKD')
    .replace(/[^\p{L}\p{N}]/gu, '')
    .toLowerCase();

function studentOf(path: string): Student {
  const [source] = path.split('/');
  const known = EXPORTS.map((pattern) => pattern.exec(source)?.groups).find(Boolean);
  const name = known?.name ?? (source === path ? stemOf(source) : source);
  return { ...known, name: name.normalize(), source };
}

/** The editable files that lie loose among `paths`, also where a course system has put its own words around a name. */
async function looseFiles({ paths, read }: Folder, { editable }: Wanted): Promise<Files> {
  const files: Files = {};
  const typeOf = (path: string) => path.replace(/.*\./, '');
  for (const name of editable) {
    const ofType = paths.filter((path) => typeOf(path) === typeOf(name));
    const isOnly = ofType.length === 1 && editable.filter((other) => typeOf(other) === typeOf(name)).length === 1;
    const found = [
      ofType.filter((path) => `/${path}`.endsWith(`/${name}`)),
      ofType.filter((path) =>
        `/${path.replace(/(-\d+| ?\(\d+\))(?=\.\w+$)/, '')}`
          .replaceAll('_', '/')
          .endsWith(`/${baseName(name).replaceAll('_', '/')}`),
      ),
      isOnly && paths.length === 1 ? ofType : [],
    ].find((matches) => matches.length);
    if (!found) continue;
    const depthOf = (path: string) => path.split('/').length;
    const [top, rival] = found.sort((a, b) => depthOf(a) - depthOf(b));
    if (rival && depthOf(rival) === depthOf(top)) throw new ProjectError(`Both ${top} and ${rival} could be ${name}.`);
    files[name] = readText({ name: baseName(top), bytes: await read(top) });
  }
  return files;
}

/** Everything that one student handed in. A zip inside their zip is not opened. */
async function readHandIn(folder: Folder, wanted: Wanted, isInZip = false): Promise<Content[]> {
  let unpacked = 0;
  const admit = (path: string, size: number) => {
    unpacked += size;
    checkUnpacked(path, unpacked);
  };
  const found = await attempt(async () => {
    const files = await looseFiles(folder, wanted);
    return Object.keys(files).length ? [contentOf(files, wanted)] : [];
  });
  const isLoose = found.length > 0;
  for (const path of folder.paths) {
    const name = baseName(path);
    const more = await attempt(async () => {
      const isProject = isLoose ? /\.kernelpad.*\.json$/i.test(name) : /\.(json|kernelpad)(\.txt)?$/i.test(name);
      if (isProject && ![ASSIGNMENT_FILE, SETTINGS_FILE].includes(name))
        return [contentOf(readProjectFile(readText({ name, bytes: await folder.read(path) })).files, wanted)];
      if (isLoose) return [];
      if (!isInZip && /\.zip$/i.test(name))
        return readHandIn(folderInZip(name, await folder.read(path), admit), wanted, true);
      if (!/\.(txt|html?|url|webloc)$/i.test(name)) return [];
      return readLinks(linksIn(readText({ name, bytes: await folder.read(path) })), wanted);
    });
    found.push(...more);
  }
  // A link and a file from the same Hand in are one submission.
  const different = [...new Map(found.map((each) => [JSON.stringify(each.files ?? each), each])).values()];
  const none = `No project file, link or ${wanted.editable.join(', ')} is in ${folder.name}.`;
  return different.length ? different : [{ fault: none }];
}

/** Zipping a folder puts one more around its content. */
function unwrap(folder: Folder, { editable }: Wanted): Folder {
  const { paths, read } = folder;
  const [name] = paths[0].split('/');
  const inner = paths.map((path) => path.slice(name.length + 1));
  const isWrapper =
    paths.every((path) => path.startsWith(`${name}/`)) &&
    !EXPORTS.some((pattern) => pattern.test(name)) &&
    !editable.some((file) => inner.includes(file)) &&
    new Set(inner.map((path) => path.split('/')[0])).size > 1;
  return isWrapper ? { name, paths: inner, read: (path) => read(`${name}/${path}`) } : folder;
}

/** Whether it has the hand-ins of several students, and is not one experiment. */
export function isClass(paths: string[]): boolean {
  const isHandIn = (path: string) =>
    /\.kernelpad.*\.json$|(^|\/)main\.ts$/i.test(path) || EXPORTS.some((pattern) => pattern.test(path));
  const kernels = paths.filter((path) => path.endsWith('.wgsl')).map(baseName);
  return paths.filter(isHandIn).length > 1 || (!paths.some(isHandIn) && new Set(kernels).size < kernels.length);
}

/** In the order of their names. With `tops`, the names of all that lies directly in it, an empty subfolder gets a row too. */
export async function readFolder(given: Folder, wanted: Wanted, tops: string[] = []): Promise<Submission[]> {
  const paths = given.paths.filter((path) => !isClutter(path));
  if (!paths.length) throw new ProjectError(`${given.name} holds no files.`);
  const filled = new Set(paths.map((path) => path.split('/')[0]));
  const empty = tops.filter((name) => !filled.has(name) && !isClutter(name));
  const folder = empty.length ? { ...given, paths } : unwrap({ ...given, paths }, wanted);
  const isOneProject = folder.paths.includes('main.ts') && wanted.editable.every((file) => folder.paths.includes(file));
  const students = new Map<string, Student & { paths: string[] }>();
  for (const path of [...folder.paths, ...empty.map((name) => `${name}/`)]) {
    const student = isOneProject ? { name: stemOf(folder.name), source: folder.name } : studentOf(path);
    const key =
      student.id || student.submitted ? [student.name, student.id, student.submitted].join('/') : student.source;
    if (!students.has(key)) students.set(key, { ...student, paths: [] });
    if (!path.endsWith('/')) students.get(key)?.paths.push(path);
  }
  checkCount(students.size, folder.name);
  const submissions: Submission[] = [];
  const inOrder = [...students.values()].sort((a, b) => a.source.localeCompare(b.source, 'en', { numeric: true }));
  for (const { paths, ...student } of inOrder) {
    const own = { name: student.source, paths, read: folder.read };
    for (const content of await readHandIn(own, wanted)) {
      // Hand in names its file after the student and the assignment. A name that the file does not bear out is not taken.
      const signed = lettersOf(content.signed ?? '');
      const isBorneOut = signed && paths[0] === student.source && lettersOf(student.name.split(' - ')[0]) === signed;
      submissions.push({ ...student, ...content, name: isBorneOut ? (content.signed as string) : student.name });
    }
  }
  return submissions;
}
