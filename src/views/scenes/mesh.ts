/** Lit triangles, drawn from the experiment's own vertex and index buffers. */
import type { Range } from '../../report/picture';
import { formatReading } from '../../report/ticks';
import { type Shot, steadied, type Triple } from '../camera';
import { coloringOf, widened } from '../colors';
import { columnOf } from '../field';
import { meshParts } from '../parts';
import type { MeshPicture } from '../pictures';
import code from '../shaders/mesh.wgsl?raw';
import type { GpuSources } from '../sources';
import type { Hit } from '../studio';
import { type Scene, type SceneContext, sceneProgram } from './scene';

const PROGRAM = sceneProgram('mesh', [code]);
/** Each side's colour where it faces the light, and where it turns away. */
const FRONT = [0.3, 0.84, 0.86, 0, 0.4, 0.42, 0.98, 0];
const BACK = [1, 0.8, 0.42, 0, 0.98, 0.45, 0.4, 0];

const placeOf = ({ place }: Hit, { centre, scale }: Shot) =>
  place.map((model, axis) => model / scale[axis] + centre[axis]) as Triple;

export async function meshScene(picture: MeshPicture, { sources, lastBox }: SceneContext): Promise<Scene> {
  const { bounds } = picture;
  const { positions, normals, values, indices, count } = meshParts(picture);

  // A buffer may be longer than the mesh in it, so only vertices in use are measured.
  const inUse = { indices, count };
  const measured = async (axis: number): Promise<Range> =>
    widened(bounds ? [bounds.min[axis], bounds.max[axis]] : await sources.extent(columnOf(positions, axis), inUse));
  const [found, [corners]] = await Promise.all([
    Promise.all([0, 1, 2].map(measured)),
    count ? sources.read(count, 0, 1) : [(indices ?? positions).length],
  ]);
  const box = bounds ? found : steadied(found, lastBox);
  const sides = box.map(([low, high]) => high - low);

  function draw(gpu: GpuSources, pass: GPURenderPassEncoder): void {
    if (!positions.length || indices?.length === 0) return;
    const indirect = count && gpu.locate(count);
    if (indices) {
      const { buffer, byteOffset } = gpu.locate(indices);
      pass.setIndexBuffer(buffer, 'uint32', byteOffset, indices.length * 4);
      if (indirect) pass.drawIndexedIndirect(indirect.buffer, indirect.byteOffset);
      else pass.drawIndexed(indices.length);
    } else if (indirect) pass.drawIndirect(indirect.buffer, indirect.byteOffset);
    else pass.draw(positions.length);
  }

  return {
    framing: { style: 'solid', box, sides, up: picture.up },
    program: PROGRAM,
    occluded: true,
    snug: bounds ? 'ball' : 'drawn',
    slots: [positions, normals, values],
    coloring: values && (await coloringOf(sources, values, picture, inUse)),
    style: [...FRONT, ...BACK],
    drawer: async (gpu) => (pass) => draw(gpu, pass),
    overlay: () => (corners ? {} : { empty: String(picture.whenEmpty ?? 'The mesh has no triangles') }),
    async describe(hit, shot) {
      const readings = placeOf(hit, shot).map((coordinate, axis) => ({
        label: 'xyz'[axis],
        text: formatReading(coordinate, 10 * sides[axis]),
      }));
      const [value] = new Float32Array(Uint32Array.of(hit.index).buffer);
      const text = `${formatReading(value)} ${picture.unit ?? ''}`.trim();
      return values ? [...readings, { label: picture.label ?? 'Value', text }] : readings;
    },
    pick: (hit, shot) => picture.onPick?.({ position: placeOf(hit, shot) }),
  };
}
