// Builds everything into dist/. With --headless, leaves out the app: enough for the command line and the benchmarks.
// With --peers, adds the toolkit's benchmark, which bundles three large libraries.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { build } from 'vite';
import { lazyChunks } from './chunks.mjs';
import { buildLibrary } from './library.mjs';
import { generateTypes } from './types.mjs';

const headless = process.argv.includes('--headless');
const common = { configFile: false, logLevel: 'warn', publicDir: false };

function browserScript(name, globalName, from = 'src/sandbox', outDir = 'dist/app/sandbox') {
  const lib = { entry: `${from}/${name}.ts`, formats: ['iife'], name: globalName, fileName: () => `${name}.js` };
  return build({
    ...common,
    define: { 'process.env.NODE_ENV': '"production"' },
    // Class names appear in messages and in the user's console.
    build: {
      lib,
      outDir,
      emptyOutDir: false,
      target: 'es2023',
      rolldownOptions: { output: { keepNames: true } },
    },
  });
}

function workerScripts() {
  const lib = { entry: 'src/sandbox/worker.ts', formats: ['cjs'], fileName: () => 'worker.js' };
  const output = { keepNames: true, chunkFileNames: 'worker-[name].js' };
  return build({
    ...common,
    define: { 'process.env.NODE_ENV': '"production"' },
    plugins: [lazyChunks('kernelpadWorker')],
    build: { lib, outDir: 'dist/app/sandbox', emptyOutDir: false, target: 'es2023', rolldownOptions: { output } },
  });
}

function nodeProgram(folder, entry = 'main') {
  const output = { entryFileNames: '[name].js', chunkFileNames: '[name]-[hash].js' };
  return build({
    ...common,
    ssr: { noExternal: true, external: ['playwright-core'] },
    build: {
      ssr: `${folder}/${entry}.ts`,
      outDir: `dist/${folder}`,
      emptyOutDir: entry === 'main',
      target: 'node20',
      rolldownOptions: { output },
    },
  });
}

if (!headless) rmSync('dist', { recursive: true, force: true });
mkdirSync('dist/app', { recursive: true });
writeFileSync(
  'dist/app/headless.html',
  '<!doctype html><title>Kernelpad</title><body><script src="sandbox/headless.js"></script>\n',
);
await browserScript('frame', 'kernelpadFrame');
await workerScripts();
await browserScript('headless', 'kernelpadHeadless');
await nodeProgram('cli');
await nodeProgram('bench');
await browserScript('alone', 'kernelpadAlone', 'bench/phases', 'dist/bench');
if (process.argv.includes('--peers')) await browserScript('toolkit', 'kernelpadToolkit', 'bench/toolkit', 'dist/bench');
await nodeProgram('bench', 'screenshots');
await nodeProgram('bench', 'thumbnails');
if (!headless) {
  await generateTypes();
  await buildLibrary();
  await build({ logLevel: 'warn' });
}
