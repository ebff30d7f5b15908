/** Generated WGSL as a shader. A line that came from the user ends in a comment that says where they wrote it. */
import { RecentCache } from '../../gpu/recent-cache';
import type { Place } from '../../wgsl/errors';
import { type Shader, shaderFromSource } from '../../wgsl/shader';

/** As part of the text, the place is also part of every cache's key, so it is right after an edit has moved it. */
export const marked = (line: string, place: Place) => `${line} // from ${place.file}:${place.line}`;

/** By name and length, as comparing a text with a few others is quicker than hashing it. */
const shaders = new RecentCache<Shader[]>(512);
const MOST_ALIKE = 64;

/** Tells apart the files of kernels that have the same name. */
function tagOf(code: string): string {
  let hash = 0;
  for (let i = 0; i < code.length; i++) hash = Math.imul(hash ^ code.charCodeAt(i), 16_777_619);
  return (hash >>> 12).toString(36).padStart(4, '0');
}

export function generatedShader(name: string, code: string): Shader {
  const alike = shaders.get(name + code.length, () => []);
  const known = alike.find((shader) => shader.code === code);
  if (known) return known;
  const file = `generated/${name}.${tagOf(code)}.wgsl`;
  const locate = (line: number): Place => {
    const [, from, at] = /^.* \/\/ from (.+):(\d+)$/.exec(code.split('\n')[line - 1] ?? '') ?? [];
    return from ? { file: from, line: Number(at) } : { file, line };
  };
  alike.unshift({ ...shaderFromSource(file, code), locate });
  alike.splice(MOST_ALIKE);
  return alike[0];
}
