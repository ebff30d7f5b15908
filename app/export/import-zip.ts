import { readZip } from '../../src/project/export/zip';
import { notify } from '../state/notices';
import { importProject } from '../state/opening';
import { readFile } from '../state/read-file';

const MOST_NAMED = 5;

/** Says whether the zip held an experiment. One without code may be data. */
export async function importZip(file: File): Promise<boolean> {
  const unpacked = await readZip(file.name, await readFile(file));
  if (!unpacked) return false;
  const { project, leftOut } = unpacked;
  await importProject(project);
  if (leftOut.length) {
    const names = leftOut.slice(0, MOST_NAMED).join(', ') + (leftOut.length > MOST_NAMED ? ' and more' : '');
    notify('data', `Left out of ${file.name}: ${names}. To attach data, drop the files themselves.`, 'info');
  }
  return true;
}
