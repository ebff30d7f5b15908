/** A Vite project around an experiment. It carries the `kernelpad` library, which is on no registry. */
import { unzipSync } from 'fflate';
import { dependencies, devDependencies } from '../../../package.json';
import type { Project } from '../project';
import { type Entries, folderEntries } from './folder';
import { folderNameOf } from './zip';

const TEMPLATE = './vite-template/';
const template = import.meta.glob<string>('./vite-template/**/*.txt', {
  query: '?raw',
  import: 'default',
  eager: true,
  exhaustive: true,
});

const within = (folder: string, entries: Entries) =>
  Object.fromEntries(Object.entries(entries).map(([path, content]) => [`${folder}/${path}`, content]));

/** `library` is the build's `library.zip`. */
export function viteProjectEntries(project: Project, library: Uint8Array): Entries {
  const { vite, typescript } = devDependencies;
  const manifest = {
    name: `${folderNameOf(project).toLowerCase().replace(/^_+/, '')}-experiment`,
    private: true,
    type: 'module',
    scripts: { dev: 'vite', build: 'vite build', preview: 'vite preview', check: 'vite build && tsc' },
    dependencies: { kernelpad: 'file:vendor/kernelpad' },
    devDependencies: { '@webgpu/types': dependencies['@webgpu/types'], typescript, vite },
  };
  const fixed = Object.entries(template).map(([path, text]) => [path.slice(TEMPLATE.length, -'.txt'.length), text]);
  return {
    ...Object.fromEntries(fixed),
    'package.json': `${JSON.stringify(manifest, null, 2)}\n`,
    ...within('experiment', folderEntries(project)),
    ...within('vendor/kernelpad', unzipSync(library)),
  };
}
