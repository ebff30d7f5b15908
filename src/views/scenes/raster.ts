/** Images and heat maps. */
import type { Overlay, Range } from '../../report/picture';
import { formatReading } from '../../report/ticks';
import { project, type Shot, visibleRanges } from '../camera';
import { asChannels, coloringOf, labelColor, paletteOf, toCss } from '../colors';
import { heatmapParts, imageParts } from '../parts';
import type { Axis, HeatmapPicture, ImagePicture } from '../pictures';
import code from '../shaders/raster.wgsl?raw';
import { cellOf, cellReading, readingOf, type Scene, type SceneContext, sceneProgram } from './scene';

const PROGRAM = sceneProgram('raster', [code]);
const PATH_COLORS = ['rgb(255 255 255)', ...[3, 1, 7, 6].map((label) => toCss(labelColor(label)))];
const MOST_PATH_POINTS = 2000;

function raster(picture: ImagePicture | HeatmapPicture, rows: number, columns: number) {
  return {
    program: PROGRAM,
    primitive: { topology: 'triangle-strip' },
    style: [columns, rows, Number(picture.kind === 'heatmap')],
    drawer: async () => (pass) => pass.draw(4),
    pick: ({ index }) => picture.onPick?.(cellOf(index, columns)),
  } satisfies Partial<Scene>;
}

const boxOf = (rows: number, columns: number): Range[] => [
  [0, columns],
  [0, rows],
];

export async function imageScene(picture: ImagePicture, { sources }: SceneContext): Promise<Scene> {
  const { pixels, rows, columns } = imageParts(picture);
  const palette = picture.palette && paletteOf(picture);
  const cells = palette ? pixels : asChannels(pixels, picture.white);
  const label = palette ? 'Label' : pixels.width === 1 ? 'Grey' : 'RGBA'.slice(0, pixels.width);
  return {
    ...raster(picture, rows, columns),
    framing: { style: 'image', box: boxOf(rows, columns), sides: [columns, -rows] },
    slots: [cells, undefined, palette],
    overlay: () => ({}),
    describe: async ({ index }) => [cellReading(index, columns), ...(await readingOf(sources, pixels, index, label))],
  };
}

/** Converts between an axis's coordinates and places, in which cell 0 goes from 0 to 1. */
function axisOf({ label, range }: Axis = {}, cells: number, unnamed: string) {
  const [first, last] = range ?? [0, cells - 1];
  const pitch = (cells > 1 && (last - first) / (cells - 1)) || 1;
  return {
    label: String(label ?? unnamed),
    whole: !range,
    toCoordinate: (place: number) => first + (place - 0.5) * pitch,
    toPlace: (coordinate: number) => (coordinate - first) / pitch + 0.5,
  };
}

export async function heatmapScene(picture: HeatmapPicture, { sources }: SceneContext): Promise<Scene> {
  const { rows, columns, values, highlight, lines } = heatmapParts(picture);
  const axes = [axisOf(picture.x, columns, 'Column'), axisOf(picture.y, rows, 'Row')];
  const coloring = await coloringOf(sources, values, picture);
  const paths = await Promise.all(
    lines.map(async (path, index) => {
      const x = await sources.read(path.x);
      const y = await sources.read(path.y);
      const every = Math.ceil(x.length / MOST_PATH_POINTS);
      const kept = [...x.keys()].filter((at) => at % every === 0 || at === x.length - 1);
      const places = kept.map((at) => [axes[0].toPlace(x[at]), axes[1].toPlace(y[at])]);
      return { label: String(path.label), color: PATH_COLORS[index % PATH_COLORS.length], places };
    }),
  );

  function overlay(shot: Shot): Overlay {
    const [x, y] = visibleRanges(shot).map(([from, to], axis) => {
      const { label, whole, toCoordinate } = axes[axis];
      return { label, whole, range: [toCoordinate(from), toCoordinate(to)] as const };
    });
    const bright = picture.highlight?.label;
    return {
      axes: { ...shot.area, x, y },
      strokes: paths.map(({ color, places }) => ({ color, points: places.map((place) => project(shot, place)) })),
      swatches: paths.map(({ label, color }) => ({ label, color })),
      note: bright && `Bright: ${bright}`,
    };
  }

  const squareCells = axes.every(({ whole }) => whole) && Math.max(rows / columns, columns / rows) <= 4;
  return {
    ...raster(picture, rows, columns),
    framing: {
      style: 'plot',
      box: boxOf(rows, columns),
      sides: [columns, picture.origin === 'bottom' ? rows : -rows],
      fit: squareCells ? 'hug' : 'stretch',
    },
    slots: [values, highlight],
    coloring,
    overlay,
    async describe({ index }) {
      const { row, column } = cellOf(index, columns);
      const where = [column, row].map((cell, axis) => {
        const { label, toCoordinate } = axes[axis];
        return {
          label,
          text: formatReading(toCoordinate(cell + 0.5), toCoordinate([columns, rows][axis]) - toCoordinate(0)),
        };
      });
      return [...where, ...(await readingOf(sources, values, index, picture.label ?? 'Value', picture.unit))];
    },
  };
}
