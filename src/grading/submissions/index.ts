/** Reads a class's submissions. It runs none of them, and fetches nothing. */
import type { DataFile } from '../../data/file';
import { readText } from '../../data/text';
import { folderInZip } from '../../project/export/zip';
import type { ColumnChoice } from './columns';
import { checkUnpacked, isClass, readFolder } from './folder';
import { linksIn } from './links';
import type { Submission, Wanted } from './submission';
import { readTable } from './table';

export { AmbiguousColumns, type ColumnChoice } from './columns';
export { readFolder } from './folder';
export { fetchSubmission } from './links';
export { type Submission, type Wanted, wantedBy } from './submission';

export const isClassZip = ({ name, bytes }: DataFile) => isClass(folderInZip(name, bytes, checkUnpacked).paths);

export const hasLinks = (file: DataFile) => linksIn(readText(file)).length > 0;

/** A table, a zip of the class, or one student's file. */
export async function readClassFile(file: DataFile, wanted: Wanted, columns?: ColumnChoice): Promise<Submission[]> {
  const { name, bytes } = file;
  if (/\.zip$/i.test(name)) return readFolder(folderInZip(name, bytes, checkUnpacked), wanted);
  if (/\.(json|wgsl|ts)$/i.test(name)) return readFolder({ name, paths: [name], read: async () => bytes }, wanted);
  return readTable(file, wanted, columns);
}
