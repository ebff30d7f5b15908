// Builds what `import ... from 'kernelpad'` gives, and the copy of it that goes into exported Vite projects.
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { zipSync } from 'fflate';
import { build } from 'vite';
import { runTool } from './tools.mjs';

const OUT = 'dist/lib';

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name.replaceAll('\\', '/')}`)
    .filter((path) => statSync(path).isFile());

function bundle() {
  const entry = {
    index: 'src/experiment/index.ts',
    ...Object.fromEntries(['gpu', 'run', 'use-gpu', 'vite'].map((name) => [name, `src/package/${name}.ts`])),
  };
  return build({
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      lib: { entry, formats: ['es'] },
      outDir: OUT,
      target: 'es2023',
      minify: false,
      reportCompressedSize: false,
      rolldownOptions: { external: [/^node:/] },
    },
  });
}

/** Makes the declarations resolve under Node's rules as under a bundler's, and without the bundled WGSL parser. */
function declare() {
  runTool('tsc', '-p', 'tsconfig.package.json');
  for (const path of filesIn(`${OUT}/types`)) {
    const withExtension = (_, lead, target) =>
      `${lead}${target}${existsSync(join(dirname(path), `${target}.d.ts`)) ? '' : '/index'}.js`;
    const text = readFileSync(path, 'utf8')
      .replace(/(from ['"]|import\(['"])(\.[^'"]*)/g, withExtension)
      .replace(/import\("wesl\/core"\)\.\w+/g, 'any')
      .replace(/^import (?:type )?{(.*)} from 'wesl\/core';/m, (_, names) =>
        names.replace(/(?:type )?(\w+),?/g, 'type $1 = any;'),
      );
    writeFileSync(path, `/// <reference types="@webgpu/types" />\n${text}`);
  }
}

function packForExports() {
  const { name, version, license, type, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
  const manifest = { name, version, license, type, private: true, exports };
  const files = Object.fromEntries([...filesIn(OUT), 'LICENSE'].map((path) => [path, readFileSync(path)]));
  files['package.json'] = Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`);
  // A fixed date, so that the same source gives the same bytes, and no update is offered for nothing.
  writeFileSync('dist/app/library.zip', zipSync(files, { mtime: '2000-01-01T12:00' }));
}

export async function buildLibrary() {
  await bundle();
  declare();
  packForExports();
}
