/** Stands in for the browser's compiler, so that a mistake is reported on its line before anything runs. */
import { CompileError } from '../../wgsl/errors';
import { lineAt } from '../../wgsl/parse';
import type { Shader } from '../../wgsl/shader';
import { compile } from '../engine/program';
import { UnsupportedError } from '../errors';

export function validate(shader: Shader, subgroupSize: number): void {
  const [unparsed] = shader.module.ast.diagnostics;
  if (unparsed) throw new CompileError(unparsed.message, shader.locate(lineAt(shader.code, unparsed.start)));
  // Such a shader can be compiled only at a dispatch, when its constants are known.
  if (shader.overrides.some(({ required }) => required)) return;
  for (const { name } of shader.entryPoints) {
    try {
      compile(shader, name, { subgroupSize });
    } catch (error) {
      // That matters only if the kernel is run.
      if (!(error instanceof UnsupportedError)) throw error;
    }
  }
}
