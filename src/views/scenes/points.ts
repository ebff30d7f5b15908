/** Scatter plots, flat or in 3D. */
import { formatCount } from '../../report/format';
import type { Mark, Overlay, Range } from '../../report/picture';
import { formatReading } from '../../report/ticks';
import { type Framing, project, type Shot, steadied, visibleRanges } from '../camera';
import { coloringOf, toCss, widened } from '../colors';
import { asRows, columnOf, type Field, fieldOf } from '../field';
import { pointsParts } from '../parts';
import type { PointsPicture } from '../pictures';
import code from '../shaders/points.wgsl?raw';
import type { Sources } from '../studio';
import { cage, type ShownAxis, shown, shownRange } from './cage';
import { readingOf, type Scene, type SceneContext, sceneProgram } from './scene';

const PROGRAM = sceneProgram('points', [code]);
const MOST_MARKERS = 2000;
const MOST_SWATCHES = 12;

interface Coordinate extends ShownAxis {
  column: number;
  field: Field;
  /** What was taken off the table's values to give the field's. */
  origin: number;
}

async function coordinateOf(
  sources: Sources,
  picture: PointsPicture,
  table: Field,
  column: number,
): Promise<Coordinate> {
  let field = columnOf(table, column);
  let origin = 0;
  // f32 would lose the shape of data far from zero, such as timestamps.
  if (field.scalar === 'f64') {
    const values = await sources.read(field);
    origin = values.find(Number.isFinite) ?? 0;
    field = fieldOf(new Float32Array(values.map((value) => value - origin)), field.name);
  }
  const scale = picture.scale?.[column] ?? 1;
  const label = String(picture.names?.[column] ?? (table.width <= 3 ? 'xyz'[column] : `Column ${column}`));
  return { column, field, origin, label, scale, offset: (picture.offset?.[column] ?? 0) + origin * scale };
}

function padded(range: Range | undefined): Range {
  const [low, high] = widened(range);
  return [low - 0.04 * (high - low), high + 0.04 * (high - low)];
}

/** Distances are true unless the columns differ so much in spread that the points would form a sliver. */
function framingOf(box: Range[]): Framing {
  const sides = box.map(([low, high]) => high - low);
  const alike = Math.max(...sides) <= 3 * Math.min(...sides);
  if (box.length === 3) return { style: 'solid', box, sides: alike ? sides : [1, 1, 1], labelled: true };
  return { style: 'plot', box, sides: alike ? sides : [1, 1], fit: alike ? undefined : 'stretch' };
}

async function markersOf(sources: Sources, picture: PointsPicture, width: number, axes: Coordinate[]) {
  if (!picture.markers) return [];
  const field = asRows(fieldOf(picture.markers, 'markers'), width);
  const length = Math.min(field.length, MOST_MARKERS);
  const rows = await sources.read(field, 0, length);
  return Array.from({ length }, (_, row) => axes.map(({ column, origin }) => rows[row * width + column] - origin));
}

export async function pointsScene(picture: PointsPicture, { sources, lastBox }: SceneContext): Promise<Scene> {
  const { table, columns, labels, values, palette } = pointsParts(picture);
  const solid = columns.length === 3;
  const axes = await Promise.all(columns.map((column) => coordinateOf(sources, picture, table, column)));
  const [extents, coloring, markers, colors, labelRange] = await Promise.all([
    Promise.all(axes.map(({ field }) => sources.extent(field))),
    values && !labels ? coloringOf(sources, values, picture) : undefined,
    markersOf(sources, picture, table.width, axes),
    sources.read(palette),
    labels && !picture.markers ? sources.extent(labels) : undefined,
  ]);
  const box = steadied(extents.map(padded), lastBox);
  const colorOf = (label: number) => toCss(colors.subarray(3 * (label % palette.length)).subarray(0, 3));

  const every = Math.ceil(table.length / sources.most.points) || 1;
  const drawn = Math.ceil(table.length / every);
  const diameter = picture.size ?? Math.min(9, Math.max(1.2, (solid ? 60 : 44) / drawn ** 0.27));
  const opacity = Math.min(0.9, Math.max(0.3, 3.2 / drawn ** 0.15));

  function overlay(shot: Shot): Overlay {
    const rings = markers.map((place, label): Mark => {
      const [x, y] = project(shot, place);
      return { shape: 'ring', x, y, color: colorOf(label) };
    });
    const [first, last] = labelRange ?? [0, -1];
    const listed = first >= 0 && last - first < MOST_SWATCHES ? last - first + 1 : 0;
    const swatches = Array.from({ length: listed }, (_, at) => ({
      label: `${first + at}`,
      color: colorOf(first + at),
    }));
    if (rings.length && picture.markerLabel) swatches.push({ label: String(picture.markerLabel), color: 'ring' });
    const note = every > 1 ? `${formatCount(drawn)} of ${formatCount(table.length)} points drawn` : undefined;
    const empty = table.length ? undefined : 'There are no points';
    if (solid) {
      const { grid, marks = [] } = cage(shot, box, axes);
      return { grid, marks: [...marks, ...rings], swatches, note, empty };
    }
    const [x, y] = visibleRanges(shot).map((range, at) => ({
      label: axes[at].label,
      range: shownRange(axes[at], range),
    }));
    return { axes: { ...shot.area, x, y }, marks: rings, swatches, note, empty };
  }

  async function coordinateReading(axis: Coordinate, at: number, index: number) {
    const [stored] = await sources.read(columnOf(table, axis.column), index, 1);
    const span = (box[at][1] - box[at][0]) * axis.scale;
    return { label: axis.label, text: formatReading(shown(axis, stored - axis.origin), span) };
  }

  const slots = [axes[0].field, axes[1].field, axes[2]?.field, labels ?? values, labels && palette];
  return {
    framing: framingOf(box),
    program: PROGRAM,
    entries: { color: solid ? 'ball' : 'disc', pickVertex: 'pickVertex' },
    slots,
    coloring,
    style: [diameter, opacity, every, Number(!picture.size)],
    drawer: async () => (pass) => pass.draw(3 * drawn),
    overlay,
    async describe({ index }) {
      const readings = await Promise.all([
        ...axes.map((axis, at) => coordinateReading(axis, at, index)),
        readingOf(sources, labels, index, (!values && picture.label) || 'Label'),
        readingOf(sources, values, index, picture.label ?? 'Value', picture.unit),
      ]);
      return [{ label: 'Point', text: formatCount(index) }, ...readings.flat()];
    },
    pick: ({ index }) => picture.onPick?.({ index }),
  };
}
