/** Stands in for the browser's compiler, so that a mistake is reported on its line before anything runs. */
import { CompileError } from '../../wgsl/errors';
import { lineAt, valueNamed } from '../../wgsl/parse';
import { refuseUnparsed, type Shader } from '../../wgsl/shader';
import { compile } from '../engine/program';
import { UnsupportedError } from '../errors';

/** The simulator binds by name, so it would not notice. */
function refuseSharedSlots({ entryPoints, module, code, locate }: Shader): void {
  for (const { bindings } of entryPoints) {
    for (const { name, group, binding } of bindings) {
      const first = bindings.find((other) => other.group === group && other.binding === binding);
      if (first?.name === name) continue;
      const variable = valueNamed(module, 'gvar', name);
      const message = `${first?.name} and ${name} are both at @group(${group}) @binding(${binding}). Give each its own.`;
      throw new CompileError(message, locate(lineAt(code, variable?.start ?? 0)));
    }
  }
}

export function validate(shader: Shader, subgroupSize: number): void {
  refuseUnparsed(shader);
  refuseSharedSlots(shader);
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
