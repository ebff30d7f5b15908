/** Monaco's own TypeScript worker, run in Node over the API's declarations, which a build writes. */
import { readdirSync, readFileSync } from 'node:fs';
import { TypeScriptWorker } from 'monaco-editor/languages/features/typescript/tsWorker';
import { typeScriptOver } from '../../src/wgsl/language/typescript';

const TYPES = '.generated/types';
const libs = { 'file:///webgpu.d.ts': readFileSync('node_modules/@webgpu/types/dist/index.d.ts', 'utf8') };
for (const name of readdirSync(TYPES, { recursive: true }).filter((name) => name.endsWith('.d.ts'))) {
  libs[`file:///kernelpad/${name}`] = readFileSync(`${TYPES}/${name}`, 'utf8');
}

const compilerOptions = {
  target: 99,
  module: 99,
  moduleResolution: 100,
  moduleDetection: 3,
  lib: ['lib.esnext.d.ts', 'lib.webworker.d.ts'],
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  allowNonTsExtensions: true,
  allowArbitraryExtensions: true,
  allowImportingTsExtensions: true,
  paths: { kernelpad: ['file:///kernelpad/experiment/index.d.ts'] },
};
const worker = new TypeScriptWorker({ getMirrorModels: () => [] }, { compilerOptions, extraLibs: {} });

export const typeScript = typeScriptOver('file:///drafts/', async (files) => {
  const all = Object.entries({ ...libs, ...files });
  await worker.updateExtraLibs(Object.fromEntries(all.map(([path, content]) => [path, { content, version: content }])));
  return worker;
});
