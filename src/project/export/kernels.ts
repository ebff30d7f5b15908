/** The final WGSL of a project, each file with a TypeScript module that needs nothing but WebGPU. */
import { CompileError } from '../../wgsl/errors';
import { finalShader } from '../../wgsl/final';
import { loadShader } from '../../wgsl/shader';
import { standaloneModule } from '../../wgsl/standalone';
import { type Project, ProjectError } from '../project';
import type { Entries } from './folder';

function entriesOf(files: Project['files'], file: string): [string, string][] {
  try {
    const written = loadShader(files, file);
    if (!written.module.bare.includes('@compute')) return [];
    const shader = finalShader(written);
    return [
      [file, shader.code],
      [file.replace(/\.wgsl$/, '.ts'), standaloneModule(shader)],
    ];
  } catch (error) {
    if (error instanceof CompileError)
      throw new ProjectError(`${error.file ?? file}, line ${error.line ?? 1}: ${error.message}`);
    throw error;
  }
}

export function kernelEntries({ files }: Project): Entries {
  const shaders = Object.keys(files).filter((name) => name.endsWith('.wgsl'));
  const entries = shaders.flatMap((file) => entriesOf(files, file));
  if (!entries.length) throw new ProjectError('This project has no .wgsl file with a @compute function.');
  return Object.fromEntries(entries);
}
