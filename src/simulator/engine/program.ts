import type { Shader } from '../../wgsl/shader';
import { UnsupportedError } from '../errors';
import type { CompileOptions, Program } from '../interface';

/** Cached. Throws a `CompileError` for invalid WGSL, and an `UnsupportedError` for what it cannot run. */
export function compile(shader: Shader, entry: string, _options: CompileOptions = {}): Program {
  throw new UnsupportedError(`${entry} of ${shader.file}`);
}
