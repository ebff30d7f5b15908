// Writes the declarations that are derived from source: those of the samples' WGSL, and the API's for the editor.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { runnerImport } from 'vite';
import { runTool } from './tools.mjs';

async function wgslDeclarations() {
  const { declarations } = (await runnerImport('./src/wgsl/declarations.ts')).module;
  const folders = ['src/samples', 'src/lessons', 'bench/experiments'].flatMap((parent) =>
    readdirSync(parent, { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map(({ name }) => `${parent}/${name}`),
  );
  for (const folder of folders) {
    const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.wgsl'));
    const files = Object.fromEntries(
      names.map((name) => [name.replaceAll('\\', '/'), readFileSync(`${folder}/${name}`, 'utf8')]),
    );
    for (const name of Object.keys(files)) {
      const path = `.generated/wgsl/${folder}/${name.replace(/\.wgsl$/, '.d.wgsl.ts')}`;
      mkdirSync(path.slice(0, path.lastIndexOf('/')), { recursive: true });
      writeFileSync(path, declarations(files, name));
    }
  }
}

export async function generateTypes() {
  rmSync('.generated', { recursive: true, force: true });
  await wgslDeclarations();
  runTool('tsc', '-p', 'tsconfig.types.json');
}
