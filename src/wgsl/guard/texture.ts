/** Bounds checks for `textureLoad` and `textureStore`. Sampling is left alone, as a sampler has its own rule for edges. */
import { type ExpressionElem, type FunctionCallExpression, refDecl, typeOfExpr } from 'wesl/core';
import type { Edits } from '../edits';
import { type Module, textOf, walk } from '../parse';

export type TextureAxis = 'x' | 'y' | 'z' | 'layer' | 'level';

/** The sites of a coordinate's axes are consecutive. */
export const TEXTURE_LIBRARY = `
fn kp_texel1(at: u32, size: u32, site: u32) -> u32 { return kp_index(at, size, site); }
fn kp_texel2(at: vec2u, size: vec2u, site: u32) -> vec2u {
  return vec2u(kp_index(at.x, size.x, site), kp_index(at.y, size.y, site + 1u));
}
fn kp_texel3(at: vec3u, size: vec3u, site: u32) -> vec3u {
  return vec3u(kp_texel2(at.xy, size.xy, site), kp_index(at.z, size.z, site + 2u));
}`;

export function guardTexel(
  module: Module,
  call: FunctionCallExpression,
  edits: Edits,
  addSite: (texture: string, axis: TextureAxis, signed: boolean) => string,
): void {
  const callee = call.function;
  if (callee.kind !== 'ref' || refDecl(callee.ident, module.bindings)) return;
  if (!/^texture(Load|Store)$/.test(callee.ident.originalName) || call.arguments.length < 2) return;
  const [handle, coordinates, ...rest] = call.arguments;
  const type = typeOfExpr(handle, module);
  if (type.kind !== 'texture') return;
  const texture = textOf(module, handle);

  function check(argument: ExpressionElem, axes: TextureAxis[], size: string): void {
    const given = typeOfExpr(argument, module);
    const element = given.kind === 'vector' ? given.elem : given;
    const signed = element.kind === 'scalar' && element.scalar !== 'u32';
    const [site] = axes.map((axis) => addSite(texture, axis, signed));
    const cast = (scalar: string) => (axes.length > 1 ? `vec${axes.length}<${scalar}>` : scalar);
    edits.insert(argument.start, `kp_texel${axes.length}(${cast('u32')}(${signed ? cast('i32') : ''}(`);
    edits.insert(argument.end, `)), ${size}, ${site})`);
  }

  const layer = type.name.endsWith('_array') ? rest.shift() : undefined;
  const level = /storage|multisampled|external/.test(type.name) ? undefined : rest[0];
  // A level that calls a function cannot be evaluated twice, so the largest level's size has to do.
  const sized =
    level && !callsFunction(module, level)
      ? `, min(u32(${textOf(module, level)}), textureNumLevels(${texture}) - 1u)`
      : '';
  const rank = Number(/([123])d/.exec(type.name)?.[1] ?? 2);
  check(coordinates, (['x', 'y', 'z'] as const).slice(0, rank), `textureDimensions(${texture}${sized})`);
  if (layer) check(layer, ['layer'], `textureNumLayers(${texture})`);
  if (level) check(level, ['level'], `textureNumLevels(${texture})`);
}

function callsFunction(module: Module, expression: ExpressionElem): boolean {
  let calls = false;
  walk(expression, (element) => {
    if (element.kind !== 'ref') return;
    calls ||=
      refDecl(element.ident, module.bindings)?.declElem?.kind === 'fn' || /^atomic/.test(element.ident.originalName);
  });
  return calls;
}
