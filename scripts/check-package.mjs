// Installs the package outside the checkout, from a tarball and from the last commit's git URL, and uses it there.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';

const USE = `import { experiment, param } from 'kernelpad';
import { createGpu } from 'kernelpad/gpu';
import { runExperiment } from 'kernelpad/run';
import plugin from 'kernelpad/vite';

export default experiment({
  params: { n: param.int(8) },
  input: ({ params, random }) => ({ x: random.f32(params.n) }),
  // @ts-expect-error
  cpu: ({ y }) => y,
});
export const read = (device: GPUDevice): Promise<Float32Array> => createGpu(device).zeros('f32', 4).read();
export const verdict = async (): Promise<string> => (await runExperiment({ files: {} })).verdict;
export const name: string = plugin().name;
`;

const shell = process.platform === 'win32';
const scratch = mkdtempSync(join(tmpdir(), 'kernelpad-package-'));
const run = (cwd, command, ...args) =>
  execFileSync(command, args, { cwd, shell, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
// With --no, npx never fetches a package of this name from a registry.
const KERNELPAD = ['--no', '--', 'kernelpad'];

async function checkServing(cwd) {
  const stdio = ['ignore', 'pipe', 'inherit'];
  const server = spawn('npx', [...KERNELPAD, '--port', '0'], { cwd, shell, stdio, detached: !shell });
  try {
    const [url] = /http:\S+/.exec(await once(server.stdout, 'data', { signal: AbortSignal.timeout(60_000) }));
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(await (await fetch(url)).text());
    for (const path of [script, 'service-worker.js', 'library.zip']) assert((await fetch(url + path)).ok, path);
  } finally {
    if (shell) run(cwd, 'taskkill', '/f', '/t', '/pid', String(server.pid));
    else process.kill(-server.pid);
  }
}

function checkTypes(cwd) {
  writeFileSync(join(cwd, 'use.ts'), USE);
  const tsc = resolve('node_modules/typescript/bin/tsc');
  for (const module of ['nodenext', 'preserve']) {
    const compilerOptions = { module, strict: true, noEmit: true, skipLibCheck: true, lib: ['esnext', 'dom'] };
    writeFileSync(join(cwd, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['use.ts'] }));
    run(cwd, 'node', tsc);
  }
  writeFileSync(join(cwd, 'load.js'), "import { experiment } from 'kernelpad';\nimport 'kernelpad/gpu';\n");
  run(cwd, 'node', 'load.js');
}

async function checkInstalled(name, source) {
  console.log(`Installing from the ${name}…`);
  const cwd = join(scratch, name.replace(' ', '-'));
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'package.json'), '{ "private": true, "type": "module" }');
  run(cwd, 'npm', 'install', '--no-audit', '--no-fund', source);
  await checkServing(cwd);
  assert.equal(JSON.parse(run(cwd, 'npx', ...KERNELPAD, 'run', 'knapsack', '--json')).verdict, 'pass');
  checkTypes(cwd);
  return cwd;
}

function checkExport(cwd) {
  console.log('Installing an exported Vite project…');
  const zip = run(cwd, 'npx', ...KERNELPAD, 'export', 'marching-cubes', '--as', 'vite').trim();
  for (const [path, bytes] of Object.entries(unzipSync(readFileSync(join(cwd, zip))))) {
    mkdirSync(dirname(join(scratch, path)), { recursive: true });
    writeFileSync(join(scratch, path), bytes);
  }
  const project = join(scratch, zip.replace(/\.zip$/, ''));
  run(project, 'npm', 'install', '--no-audit', '--no-fund');
  run(project, 'npm', 'run', 'check');
}

try {
  run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch);
  checkExport(await checkInstalled('tarball', join(scratch, readdirSync(scratch)[0])));
  await checkInstalled('git URL', `git+${pathToFileURL('.').href}`);
  console.log('The package works from both.');
} catch (error) {
  console.error(error.message, error.stdout ?? '');
  process.exitCode = 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
