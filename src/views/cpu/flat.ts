/** Images, heat maps and points, on the CPU. */
import { colorAt } from '../colors';
import type { Scene } from '../scenes/scene';
import type { Color, Framebuffer } from './framebuffer';
import type { CpuSources } from './sources';

export type Painter = (target: Framebuffer) => void;

export const readSlots = ({ slots }: Scene, sources: CpuSources) =>
  Promise.all(slots.map((field) => field && sources.read(field)));

function paletteColor(palette: Float64Array, label: number): Color {
  const start = 3 * ((label >>> 0) % (palette.length / 3));
  return palette.subarray(start, start + 3);
}

export async function rasterPainter(scene: Scene, sources: CpuSources): Promise<Painter> {
  const [cells = new Float64Array(), highlight, palette] = await readSlots(scene, sources);
  const [columns, rows] = scene.style;
  const channels = cells.length / (columns * rows);
  function colorOf(cell: number): Color {
    const value = cells[cell * channels];
    if (!Number.isFinite(value)) return [0, 0, 0, 0];
    if (scene.coloring) return [...colorAt(scene.coloring, value), highlight?.[cell] === 0 ? 0.45 : 1];
    if (palette) return paletteColor(palette, value);
    return channels === 1 ? [value, value, value] : cells.subarray(cell * channels, (cell + 1) * channels);
  }
  return (target) => {
    const [[x0, y0], [x1, y1]] = [target.project([0, 0]), target.project([columns, rows])];
    const along = (share: number, count: number) => Math.max(0, Math.min(count - 1, Math.floor(share * count)));
    let last = { cell: -1, color: [] as Color };
    target.within([x0, x1], [y0, y1], (x, y) => {
      const cell = along((y + 0.5 - y0) / (y1 - y0), rows) * columns + along((x + 0.5 - x0) / (x1 - x0), columns);
      if (cell !== last.cell) last = { cell, color: colorOf(cell) };
      target.put(x, y, 0, last.color, cell);
    });
  };
}

export async function pointsPainter(scene: Scene, sources: CpuSources): Promise<Painter> {
  const [xs = [], ys = [], zs, shades, palette] = await readSlots(scene, sources);
  const [diameter, opacity, every] = scene.style;
  function colorOf(index: number): Color {
    if (shades && palette) return paletteColor(palette, shades[index]);
    return shades && scene.coloring ? colorAt(scene.coloring, shades[index]) : [0.3, 0.5, 0.92];
  }
  return (target) => {
    for (let index = 0; index < xs.length; index += every) {
      const centre = target.project([xs[index], ys[index], zs?.[index] ?? 0]);
      target.disc(centre, (diameter * target.density) / 2, colorOf(index), index, zs ? 1 : opacity);
    }
  };
}
