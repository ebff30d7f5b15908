/** Teaches Monaco's TypeScript the `kernelpad` module, WebGPU and the project's `.wgsl` imports. */
import {
  getTypeScriptWorker,
  ModuleKind,
  ScriptTarget,
  typescriptDefaults,
} from 'monaco-editor/languages/features/typescript/register';
import webgpuTypes from '../../node_modules/@webgpu/types/dist/index.d.ts?raw';
import { declarations } from '../wgsl/declarations';
import { typesFileOf } from '../wgsl/language/host-names';
import { type TypeScript, typeScriptOver } from '../wgsl/language/typescript';
import type { Files } from './models';
import type { IDisposable, Uri } from './monaco';

const API_FOLDER = '../../.generated/types/';
const apiTypes = import.meta.glob<string>('../../.generated/types/**/*.d.ts', {
  query: '?raw',
  import: 'default',
  eager: true,
  exhaustive: true,
});

/** `ts.ModuleResolutionKind.Bundler`, which Monaco's own list lacks. */
const BUNDLER = 100 as number;

typescriptDefaults.setEagerModelSync(true);
// These three must cross into WGSL: see navigation-providers.ts.
typescriptDefaults.setModeConfiguration({
  ...typescriptDefaults.modeConfiguration,
  definitions: false,
  references: false,
  rename: false,
});
typescriptDefaults.setDiagnosticsOptions({ onlyVisible: true });
typescriptDefaults.setCompilerOptions({
  target: ScriptTarget.ESNext,
  module: ModuleKind.ESNext,
  moduleResolution: BUNDLER,
  // `ts.ModuleDetectionKind.Force`: a script without imports may still await at its top level.
  moduleDetection: 3,
  lib: ['lib.esnext.d.ts', 'lib.webworker.d.ts'],
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  allowNonTsExtensions: true,
  allowArbitraryExtensions: true,
  allowImportingTsExtensions: true,
  paths: { kernelpad: ['file:///kernelpad/experiment/index.d.ts'] },
});

typescriptDefaults.addExtraLib(webgpuTypes, 'file:///webgpu.d.ts');
for (const [path, text] of Object.entries(apiTypes)) {
  typescriptDefaults.addExtraLib(text, `file:///kernelpad/${path.slice(API_FOLDER.length)}`);
}

/** The text of one of the declaration files above. */
export const libraryText = (path: string): string | undefined => typescriptDefaults.getExtraLibs()[path]?.content;

const DRAFTS = 'file:///drafts/';
let turn: Promise<unknown> = Promise.resolve();

/** Lends TypeScript, to one task at a time, for questions about drafts of a project that the editor never shows. */
export function withTypeScript<T>(task: (typeScript: TypeScript) => Promise<T>): Promise<T> {
  let shown: string[] = [];
  async function show(files: Files) {
    for (const [path, text] of Object.entries(files)) typescriptDefaults.addExtraLib(text, path);
    // Only the handle of a text's latest change removes it.
    for (const path of shown)
      if (!(path in files)) typescriptDefaults.addExtraLib(`${libraryText(path)} `, path).dispose();
    shown = Object.keys(files);
    const worker = await (await getTypeScriptWorker())();
    // Monaco would send them only after a timer.
    await (worker as unknown as { updateExtraLibs(libs: unknown): Promise<void> }).updateExtraLibs(
      typescriptDefaults.getExtraLibs(),
    );
    return worker;
  }
  const result = turn.then(() => task(typeScriptOver(DRAFTS, show)));
  turn = result.finally(() => shown.length && show({})).catch(() => {});
  return result;
}

/** Shows TypeScript the files of one project. Monaco by itself shows it only those that have been opened. */
export class ProjectTypes {
  private readonly libs = new Map<string, IDisposable>();

  constructor(private readonly uriOf: (name: string) => Uri) {}

  update(files: Files): void {
    for (const [name, lib] of this.libs) {
      if (name in files) continue;
      lib.dispose();
      this.libs.delete(name);
    }
    for (const name of Object.keys(files)) {
      // A file's model takes the place of this text as soon as it is opened.
      if (name.endsWith('.ts') && !this.libs.has(name)) this.add(name, name, files[name]);
      if (name.endsWith('.wgsl')) this.declareShader(files, name);
    }
  }

  private declareShader(files: Files, name: string): void {
    try {
      this.add(name, typesFileOf(name), declarations(files, name));
    } catch {
      // A shader that does not parse, as while it is typed, keeps its last types. Its own diagnostics say what is wrong.
    }
  }

  private add(name: string, seenAs: string, text: string): void {
    const path = this.uriOf(seenAs).toString(true);
    if (typescriptDefaults.getExtraLibs()[path]?.content === text) return;
    this.libs.set(name, typescriptDefaults.addExtraLib(text, path));
  }
}
