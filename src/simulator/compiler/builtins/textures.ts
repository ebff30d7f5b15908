/** Textures, by load and store. */
import type { Axis } from '../../../gpu/guard/faults';
import { UnsupportedError } from '../../errors';
import { formatOf } from '../../runtime/texels';
import { plain } from '../constructors';
import { concretize, convert, NARROW } from '../conversions';
import { observeAccess, watchCell } from '../memory';
import { js, makeValue, type Root } from '../operands';
import { isInteger, type Scalar, scalarType, vectorType } from '../types';
import { type Builtins, type Call, refuse } from './builtin';

function textureOf(call: Call) {
  const [handle] = call.args;
  const resource = handle.form === 'texture' ? handle.root.binding?.resource : undefined;
  if (handle.form !== 'texture' || resource?.kind !== 'texture') throw refuse(call);
  const [, dimensions, layered] = /^texture_(?:storage_)?([123])d(_array)?$/.exec(resource.name) ?? [];
  if (!dimensions) throw new UnsupportedError(resource.name);
  const format = resource.format ? formatOf(resource.format) : undefined;
  const scalar = format?.scalar ?? (resource.sampled as Scalar);
  const { root } = handle;
  return {
    root,
    id: `${root.id}t`,
    dimensions: Number(dimensions),
    layered: Boolean(layered),
    format,
    scalar,
    resource,
  };
}

/** The texel's number. `count` is how many arguments locate it. */
function locate(call: Call, count: number): string {
  const { body, span } = call;
  const { root, id, dimensions, layered, format } = textureOf(call);
  const values = call.args.slice(1, 1 + count).map((arg) => concretize(plain(arg)));
  const widths = [dimensions, ...(layered ? [1] : []), ...(format ? [] : [1])];
  if (`${values.map(({ type }) => isInteger(type.scalar) && type.width)}` !== `${widths}`) throw refuse(call);
  const axes = [...'xyz'.slice(0, dimensions), ...(layered ? ['layer'] : []), ...(format ? [] : ['level'])] as Axis[];
  const atoms = values.flatMap((value) => value.atoms.map(js));
  const site = body.unit.site(span, { kind: 'index' });
  const lengths = { x: `${id}.width`, y: `${id}.height`, z: `${id}.depth`, layer: `${id}.depth`, level: '1' };
  for (const [i, axis] of axes.entries()) {
    const details = [JSON.stringify(root.name), `'${axis}'`, atoms[i], lengths[axis]];
    body.emit(`if (${atoms[i]} >>> 0 >= ${lengths[axis]}) m.outsideTexture(L, ${site}, ${details});`);
  }
  const [x, y = 0, z = 0] = atoms;
  return body.temporary(`${x} + ${id}.width * (${y} + ${id}.height * ${z})`);
}

function report({ body, span }: Call, root: Root, action: 'read' | 'write', texel: string, bytes = 0): void {
  observeAccess(body, span, root, action, texel, 1);
  const words = body.unit.options.races ? Math.ceil(bytes / 4) : 0;
  for (let word = 0; word < words; word++) {
    const bits = action === 'write' ? `${root.id}t.word(${texel}, ${word})` : undefined;
    body.emit(watchCell(body, span, root, action, `${texel} * ${4 * words} + ${4 * word}`, bits));
  }
}

export const TEXTURES: Builtins = {
  textureDimensions: [
    [1, 2],
    (call) => {
      const { id, dimensions } = textureOf(call);
      const sizes = ['width', 'height', 'depth']
        .slice(0, dimensions)
        .map((name) => call.body.temporary(`${id}.${name}`));
      return makeValue(vectorType(dimensions, 'u32'), sizes);
    },
  ],
  textureNumLayers: [1, (call) => makeValue(scalarType('u32'), [call.body.temporary(`${textureOf(call).id}.depth`)])],
  textureNumLevels: [1, (call) => textureOf(call) && makeValue(scalarType('u32'), [call.body.temporary('1')])],
  textureLoad: [
    [2, 3, 4],
    (call) => {
      const { root, id, scalar, format, resource } = textureOf(call);
      if (resource.access === 'write') throw refuse(call);
      const texel = locate(call, call.args.length - 1);
      report(call, root, 'read', texel, format?.bytes);
      const atoms = [0, 1, 2, 3].map((channel) =>
        call.body.temporary(NARROW[scalar](`${id}.load(${texel}, ${channel})`)),
      );
      return makeValue(vectorType(4, scalar), atoms);
    },
  ],
  textureStore: [
    [3, 4],
    (call) => {
      const { root, id, scalar, format, resource } = textureOf(call);
      if (!format || resource.access === 'read') throw refuse(call);
      const texel = locate(call, call.args.length - 2);
      const { atoms } = convert(plain(call.args[call.args.length - 1]), vectorType(4, scalar));
      for (const [channel, atom] of atoms.slice(0, format.channels).entries())
        call.body.emit(`${id}.store(${texel}, ${channel}, ${js(atom)});`);
      report(call, root, 'write', texel, format.bytes);
      return null;
    },
  ],
};
