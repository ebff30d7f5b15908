/** Loads the user's TypeScript as modules that keep their file names and line numbers. */
import { transform } from 'sucrase';
import * as kernelpad from '../experiment';
import { loadGpuCompiler, mentionsDirective } from '../experiment/gpu-compiler';
import { Failure, USER_CODE } from '../experiment/problems';
import type { Source } from '../experiment/source';
import type { WgslModules } from '../experiment/wgsl-modules';

/** What `'use gpu'` functions import, once they are transformed. */
const GPU_RUNTIME = 'kernelpad/use-gpu';

const compileError = (message: string, file: string, line?: number) =>
  new Failure({ kind: 'compile', message, file, line });
const lineAt = (text: string, offset: number) => text.slice(0, offset).split('\n').length;

function transpile(file: string, text: string): string {
  const namespace = /^[ \t]*(export\s+)?namespace\s+[\w.]+\s*\{/m.exec(text);
  if (namespace)
    throw compileError(
      'Namespaces are not supported. Use a file of their own, or an object.',
      file,
      lineAt(text, namespace.index),
    );
  try {
    return transform(text, { transforms: ['typescript', 'imports'], disableESTransforms: true }).code;
  } catch (error) {
    const { message, loc } = error as Error & { loc?: { line: number } };
    if (!loc)
      throw compileError('This file cannot be read. Look for a stray @, or code that is nested very deeply.', file);
    throw compileError(message.replace(/ \(\d+:\d+\)$/, ''), file, loc.line);
  }
}

function resolve(files: Record<string, string>, specifier: string, importer: string): string | undefined {
  if (!specifier.startsWith('.')) return undefined;
  const path = decodeURI(new URL(specifier, `file:///${encodeURI(importer)}`).pathname.slice(1));
  return [path, `${path}.ts`, path.replace(/\.js$/, '.ts'), `${path}/index.ts`].find((name) =>
    Object.hasOwn(files, name),
  );
}

type Factory = (require: (specifier: string) => object, exports: object) => Promise<void>;

function factoryOf(file: string, code: string): Factory {
  try {
    // biome-ignore lint/security/noGlobalEval: this is the sandbox, and `new Function` would shift the lines
    return globalThis.eval(
      `(async function (require, exports) {${code}\n})\n//# sourceURL=${USER_CODE}${encodeURI(file)}`,
    );
  } catch (error) {
    throw compileError((error as Error).message, file, (error as { lineNumber?: number }).lineNumber);
  }
}

const publicModule = { ...kernelpad, __esModule: true };

export function loadSource(files: Record<string, string>, wgsl: WgslModules): Source {
  const transpiled = new Map<string, string>();
  const exported = new Map<string, unknown>();
  const codeOf = (file: string) =>
    transpiled.get(file) ?? (transpiled.set(file, transpile(file, files[file])).get(file) as string);

  async function load(file: string, loaded: Map<string, object>): Promise<void> {
    if (loaded.has(file)) return;
    if (file.endsWith('.wgsl')) return void loaded.set(file, wgsl.exportsOf(file));
    if (file.endsWith('.json')) return void loaded.set(file, JSON.parse(files[file]));
    const exports = {};
    loaded.set(file, exports);
    if (mentionsDirective(files[file])) {
      const kernels = await loadGpuCompiler();
      loaded.set(GPU_RUNTIME, kernels);
      transpiled.set(file, transpile(file, kernels.transformGpuFunctions(file, files[file], GPU_RUNTIME)));
    }
    const code = codeOf(file);
    const imports = [...code.matchAll(/\brequire\('([^']+)'\)/g)];
    // Imports go first, as one of them may have a top-level await.
    for (const [, specifier] of imports) {
      const target = resolve(files, specifier, file);
      if (target) await load(target, loaded);
    }
    const require = (specifier: string) => {
      const found = specifier === 'kernelpad' ? publicModule : loaded.get(resolve(files, specifier, file) ?? specifier);
      if (found) return found;
      const line = lineAt(code, imports.find((match) => match[1] === specifier)?.index ?? 0);
      throw compileError(
        `Cannot find '${specifier}'. An experiment can import 'kernelpad' and its own files, such as './kernel.wgsl'.`,
        file,
        line,
      );
    };
    await factoryOf(file, code)(require, exports);
    for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(exports))) {
      if (typeof value === 'function') exported.set(`${file}#${name}`, value);
    }
  }

  const find = (texts: Iterable<[string, string]>, part: string) => {
    const [file, text] = [...texts].find(([, text]) => text.includes(part)) ?? [];
    return file && text && part ? { file, line: lineAt(text, text.indexOf(part)) } : undefined;
  };
  const places = new Map<unknown, ReturnType<typeof find>>();

  return {
    exported,
    // A call of `experiment` without the export is a slip, and no script.
    isScript: !/exports\.\s*default\s*=|exports, 'default'|, 'default', '|_kernelpad\d*\.experiment\b/.test(
      codeOf('main.ts'),
    ),
    async evaluate() {
      const loaded = new Map<string, { default?: unknown }>();
      await load('main.ts', loaded);
      return loaded.get('main.ts')?.default;
    },
    locate(fn) {
      if (typeof fn === 'function' && !places.has(fn)) places.set(fn, find(transpiled, String(fn)));
      return places.get(fn) ?? { file: 'main.ts' };
    },
    locateInline(code, line) {
      const whole = find(Object.entries(files), code);
      return whole
        ? { ...whole, line: whole.line + line - 1 }
        : find(Object.entries(files), code.split('\n')[line - 1]?.trim() ?? '');
    },
  };
}
