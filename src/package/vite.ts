/** `kernelpad/vite`: lets a Vite project import `.wgsl` files with their types, and write `'use gpu'` functions. */
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { readText } from '../data/text';
import { WgslModules } from '../experiment/wgsl-modules';
import { mentionsDirective } from '../toolkit/typescript/handle';
import { transformGpuFunctions } from '../toolkit/typescript/transform';
import { declarations } from '../wgsl/declarations';

function shadersIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.name.startsWith('.') || entry.name === 'node_modules') return [];
    return entry.isDirectory() ? shadersIn(path) : path.endsWith('.wgsl') ? [path] : [];
  });
}

/** `package::` starts at the experiment's folder, which has the `main.ts`; without one, at the file's own. */
function packageOf(path: string, root: string): string {
  for (let folder = dirname(path); !relative(root, folder).startsWith('..'); folder = dirname(folder)) {
    if (existsSync(join(folder, 'main.ts'))) return folder;
    if (folder === dirname(folder)) break;
  }
  return dirname(path);
}

/** Also writes `NAME.d.wgsl.ts` beside the file, where TypeScript looks for its types. */
function readShader(path: string, root: string) {
  const folder = packageOf(path, root);
  const nameOf = (path: string) => relative(folder, path).replaceAll(sep, '/');
  const paths = [path, ...shadersIn(folder)];
  const files = Object.fromEntries(
    paths.map((name) => [nameOf(name), readText({ name, bytes: readFileSync(name) })] as const),
  );
  const file = nameOf(path);
  const types = declarations(files, file);
  const typesPath = path.replace(/\.wgsl$/, '.d.wgsl.ts');
  if (!existsSync(typesPath) || readFileSync(typesPath, 'utf8') !== types) writeFileSync(typesPath, types);
  return { modules: new WgslModules(files), file, paths };
}

export default function kernelpad() {
  let root = '';
  const declareAll = () => {
    for (const path of shadersIn(root)) {
      try {
        readShader(path, root);
      } catch {
        // A half-written file keeps its last types. Importing it says what is wrong.
      }
    }
  };
  return {
    name: 'kernelpad',
    // `'use gpu'` functions need their types, which Vite strips.
    enforce: 'pre' as const,
    configResolved(config: { root: string }) {
      root = config.root;
    },
    buildStart: declareAll,
    watchChange(path: string) {
      if (path.endsWith('.wgsl')) declareAll();
    },
    transform(code: string, path: string) {
      if (!path.endsWith('.ts') || !mentionsDirective(code)) return undefined;
      // Every line stays where it was.
      return { code: transformGpuFunctions(relative(root, path), code, 'kernelpad/use-gpu'), map: null };
    },
    load(this: { addWatchFile(path: string): void }, path: string) {
      if (!path.endsWith('.wgsl')) return undefined;
      const { modules, file, paths } = readShader(path, root);
      for (const other of paths) this.addWatchFile(other);
      const { code } = modules.shader(file);
      const names = Object.keys(modules.exportsOf(file)).filter((name) => name !== '__esModule');
      return [
        "import { loadWgsl } from 'kernelpad/gpu';",
        `const $ = loadWgsl(${JSON.stringify({ [file]: code })}, ${JSON.stringify(file)});`,
        ...names.map((name) => `const $${name} = $.${name}; export { $${name} as ${name} };`),
      ].join('\n');
    },
  };
}
