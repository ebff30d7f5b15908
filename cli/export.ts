import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type ExportForm, exportProject } from '../src/project/export';
import { type ProjectOptions, projectFrom } from './options';
import { APP } from './server';

/** Gives the path of the zip. */
export async function exportTarget(target: string, options: ProjectOptions & { as: ExportForm; out: string }) {
  const project = await projectFrom(target, options);
  const { name, bytes } = await exportProject(project, options.as, async () => readFileSync(join(APP, 'library.zip')));
  const path = join(options.out, name);
  mkdirSync(options.out, { recursive: true });
  try {
    writeFileSync(path, bytes, { flag: 'wx' });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    throw new Error(`${path} exists already. Remove it, or name another folder with --out.`);
  }
  return path;
}
