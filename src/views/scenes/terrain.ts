/** Height fields. The layers and the light are put in textures once, and the camera then only moves the surface. */
import type { Mark, Swatch } from '../../report/picture';
import { niceStep } from '../../report/ticks';
import { project, steadied } from '../camera';
import { coloringOf, widened } from '../colors';
import type { Field } from '../field';
import type { Graphics } from '../graphics';
import { heightFieldParts } from '../parts';
import type { HeightFieldPicture } from '../pictures';
import { bind, fill, fillPipeline, type Group } from '../programs';
import surfaceCode from '../shaders/terrain.wgsl?raw';
import layersCode from '../shaders/terrain-layers.wgsl?raw';
import lightCode from '../shaders/terrain-light.wgsl?raw';
import styleCode from '../shaders/terrain-style.wgsl?raw';
import {
  type BoundScene,
  bindUniforms,
  cellOf,
  cellReading,
  readingOf,
  type Scene,
  type SceneContext,
  sceneProgram,
} from './scene';

const LAYER_TEXTURES: Group = ['exact', 'smooth', 'sampler'];
const LIGHT_TEXTURES: Group = ['smooth', 'smooth'];
const LAYERS = sceneProgram('terrain layers', [styleCode, layersCode]);
const LIGHT = sceneProgram('terrain light', [styleCode, lightCode], [LAYER_TEXTURES]);
const SURFACE = sceneProgram('terrain', [styleCode, surfaceCode], [LAYER_TEXTURES, LIGHT_TEXTURES]);

const HALO_SIZE = 128;
const COLORS = { thickness: 'rgb(52 123 186)', crust: 'rgb(52 48 52)', outline: 'rgb(89 235 255)' };
const LABELS = { thickness: 'Thickness', glow: 'Glow', crust: 'Crust', outline: 'Outline' };
type LayerName = keyof typeof LABELS;

async function bake(graphics: Graphics, scene: Pick<BoundScene, 'fields' | 'coloring' | 'style'>, size: number[]) {
  const [layers, daylight, halo] = await Promise.all([
    fillPipeline(graphics, LAYERS, 'layers', ['r32float', 'rgba8unorm']),
    fillPipeline(graphics, LIGHT, 'daylight', ['rgba16float']),
    fillPipeline(graphics, LIGHT, 'halo', ['r8unorm']),
  ]);
  return graphics.submit((encoder) => {
    const relief = graphics.texture('relief', 'r32float', size);
    const coat = graphics.texture('coat', 'rgba8unorm', size);
    const lit = graphics.texture('daylight', 'rgba16float', size);
    const shine = graphics.texture('halo', 'r8unorm', [HALO_SIZE, HALO_SIZE]);
    const groups = [scene.fields, bindUniforms(graphics, scene)];
    const layerGroup = bind(graphics, LAYER_TEXTURES, [relief.createView(), coat.createView(), graphics.sampler]);
    fill(encoder, layers, [relief, coat], groups);
    fill(encoder, daylight, [lit], [...groups, layerGroup]);
    if (scene.coloring) fill(encoder, halo, [shine], [...groups, layerGroup]);
    return [layerGroup, bind(graphics, LIGHT_TEXTURES, [lit.createView(), shine.createView()])];
  });
}

export async function terrainScene(picture: HeightFieldPicture, { sources, lastBox }: SceneContext): Promise<Scene> {
  const { cellSize = 1, unit, glow } = picture;
  const { rows, columns, heights, thickness, heat, crust, outline } = heightFieldParts(picture);
  const largest = sources.most.side;
  if (Math.max(rows, columns) > largest) {
    throw new Error(
      `A height field has at most ${largest} cells a side on this GPU. This one has ${rows} by ${columns}.`,
    );
  }
  const labelOf = (name: LayerName) => String(picture[name]?.label ?? LABELS[name]);
  const markers = (picture.markers ?? []).filter(
    ({ row, column }) => row >= 0 && row < rows && column >= 0 && column < columns,
  );
  const heightOf = async ({ row, column }: { row: number; column: number }) =>
    (await sources.read(heights, Math.floor(row) * columns + Math.floor(column), 1))[0];

  const [found, coloring, markerHeights] = await Promise.all([
    picture.range ?? sources.extent(heights),
    heat &&
      coloringOf(sources, heat, { colormap: 'lava', ...glow, label: labelOf('glow') }, { where: thickness ?? heat }),
    Promise.all(markers.map(heightOf)),
  ]);
  const sameGrid = lastBox?.[0][1] === columns - 1 && lastBox[1][1] === rows - 1;
  const [[low, high]] = steadied([widened(found)], sameGrid ? lastBox.slice(2) : undefined);
  const span = Math.max(rows, columns);
  // Without a cell size the heights have no scale, so they get one that shows their shape.
  const steepness = (picture.exaggeration ?? 1) * (picture.cellSize ? 1 / cellSize : (0.2 * span) / (high - low));
  const base = low - (0.02 * span) / steepness;
  // Colour and light keep the grid's full detail.
  const patches = [columns, rows].map((cells) => Math.ceil((cells - 1) / Math.ceil((span - 1) / sources.most.patches)));
  const crustRaises = Number(!picture.crust?.included);
  const contour = niceStep((high - low) / 20);

  const baked = {
    coloring,
    style: [columns, rows, ...patches, low, high, base, steepness, crustRaises, Number(Boolean(heat)), contour],
  };
  const swatches: Swatch[] = (['thickness', 'crust', 'outline'] as const)
    .filter((name) => picture[name] && !(name === 'thickness' && glow))
    .map((name) => ({ label: labelOf(name), color: COLORS[name] }));

  return {
    ...baked,
    slots: [heights, thickness, heat, crust, outline],
    framing: {
      style: 'ground',
      box: [
        [0, columns - 1],
        [0, rows - 1],
        [low, high],
      ],
      sides: [columns - 1, 1 - rows, (high - low) * steepness],
    },
    program: SURFACE,
    snug: 'drawn',
    primitive: { topology: 'triangle-strip', cullMode: 'back' },
    async drawer({ graphics }, fields) {
      const textures = await bake(graphics, { ...baked, fields }, [columns, rows]);
      return (pass) => {
        for (const [index, group] of textures.entries()) pass.setBindGroup(2 + index, group);
        pass.draw(2 * (patches[0] + 3), patches[1] + 2);
      };
    },
    overlay: (shot) => ({
      swatches,
      marks: markers.map(({ row, column, label }, index): Mark => {
        const [x, y] = project(shot, [column, row, markerHeights[index]]);
        return { shape: 'pin', x, y, label: label && String(label) };
      }),
    }),
    async describe({ index }) {
      const covered = async (layer?: Field) => layer && (await sources.read(layer, index, 1))[0] > 0;
      const [wet, crusted] = await Promise.all([covered(thickness ?? heat), covered(crust)]);
      const readings = await Promise.all([
        readingOf(sources, heights, index, 'Height', unit),
        wet ? readingOf(sources, thickness, index, labelOf('thickness'), unit) : [],
        wet ? readingOf(sources, heat, index, labelOf('glow'), glow?.unit) : [],
        crusted ? readingOf(sources, crust, index, labelOf('crust'), unit) : [],
      ]);
      return [cellReading(index, columns), ...readings.flat()];
    },
    pick: ({ index }) => picture.onPick?.(cellOf(index, columns)),
  };
}
