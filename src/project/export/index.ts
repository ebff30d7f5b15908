/** The forms in which a project is taken away. Each is a zip. */
import type { Project } from '../project';
import { folderEntries } from './folder';
import { kernelEntries } from './kernels';
import { viteProjectEntries } from './vite-project';
import { folderNameOf, writeZip } from './zip';

export type ExportForm = 'files' | 'vite' | 'wgsl';

/** `loadLibrary` gives the build's `library.zip`. */
export async function exportProject(project: Project, form: ExportForm, loadLibrary: () => Promise<Uint8Array>) {
  const folder = folderNameOf(project) + (form === 'files' ? '' : `-${form}`);
  const entries =
    form === 'vite'
      ? viteProjectEntries(project, await loadLibrary())
      : (form === 'wgsl' ? kernelEntries : folderEntries)(project);
  return { name: `${folder}.zip`, bytes: writeZip(folder, entries) };
}
