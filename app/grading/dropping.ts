/** Files and folders that the teacher drops or picks, as a class. */
import { studentMark } from '../../src/assignment/names';
import { hasLinks, isClassZip, readClassFile, readFolder } from '../../src/grading';
import { isProjectFileName, readProjectFile } from '../../src/project';
import { isHidden } from '../../src/project/export/folder';
import { readFile } from '../state/read-file';
import { useGradingShown } from './shown';
import { receiveClass, showGrading } from './store';

const LOOKED_AT_BYTES = 1_000_000;

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (!batch.length) return children;
    children.push(...batch);
  }
}

async function filesIn(entries: FileSystemEntry[], prefix = '', files = new Map<string, File>()) {
  for (const entry of entries.filter(({ name }) => !isHidden(name))) {
    const path = prefix + entry.name;
    if (entry.isDirectory) await filesIn(await childrenOf(entry as FileSystemDirectoryEntry), `${path}/`, files);
    else files.set(path, await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)));
  }
  return files;
}

const readFiles = (name: string, files: Map<string, File>) => ({
  name,
  paths: [...files.keys()],
  read: (path: string) => readFile(files.get(path) as File),
});

export function gradeFiles(files: File[], entries: FileSystemEntry[] = []): Promise<unknown> {
  const [first] = files;
  const [picked] = first.webkitRelativePath.split('/');
  const name = picked || (files.length > 1 ? `${files.length} files` : first.name);
  return receiveClass(name, async (wanted, columns) => {
    if (entries.some(({ isDirectory }) => isDirectory)) {
      const tops = entries.length > 1 ? entries : await childrenOf(entries[0] as FileSystemDirectoryEntry);
      const found = await filesIn(tops);
      return readFolder(
        readFiles(name, found),
        wanted,
        tops.map((entry) => entry.name),
      );
    }
    if (files.length === 1 && !picked) return readClassFile({ name, bytes: await readFile(first) }, wanted, columns);
    const pathOf = (file: File) => (picked ? file.webkitRelativePath.slice(picked.length + 1) : file.name);
    return readFolder(readFiles(name, new Map(files.map((file) => [pathOf(file), file]))), wanted);
  });
}

/** A drop on the teacher's copy may as well be its data, its code or another project. */
async function areSubmissions(files: File[], entries: FileSystemEntry[]): Promise<boolean> {
  const isHandIn = ({ name }: File) => isProjectFileName(name) || /\.kernelpad-\d+\.json$|\.zip$/i.test(name);
  if (entries.some(({ isDirectory }) => isDirectory)) return true;
  if (files.length > 1) return files.filter(isHandIn).length > 1;
  const [file] = files;
  const { name } = file;
  if (/\.zip$/i.test(name)) return isClassZip({ name, bytes: await readFile(file) });
  if (isHandIn(file)) return studentMark(readProjectFile(await readFile(file)).files)?.name !== undefined;
  if (!/\.(csv|tsv|txt|xls)$/i.test(name)) return false;
  const bytes = new Uint8Array(await file.slice(0, LOOKED_AT_BYTES).arrayBuffer());
  return hasLinks({ name, bytes });
}

export async function receiveSubmissions(files: File[], entries: FileSystemEntry[]): Promise<boolean> {
  if (!files.length) return false;
  if (!useGradingShown.getState()) {
    if (!(await areSubmissions(files, entries).catch(() => false))) return false;
    await showGrading();
  }
  void gradeFiles(files, entries);
  return true;
}
