/** Meshes and height fields, on the CPU: lit at their corners, and without shadows. */
import { vec3 } from 'wgpu-matrix';
import { colorAt } from '../colors';
import { meshParts } from '../parts';
import type { MeshPicture } from '../pictures';
import type { Scene } from '../scenes/scene';
import { type Painter, readSlots } from './flat';
import { type Color, signedArea } from './framebuffer';
import type { CpuSources } from './sources';

const LAMP = vec3.normalize([-0.45, 0.7, 0.6]);
const SUN = vec3.normalize([-0.55, -0.45, 0.7]);
const MESH = { front: [0.33, 0.72, 0.92], back: [0.99, 0.68, 0.41] };
const LAND = { low: [0.42, 0.56, 0.36], high: [0.8, 0.74, 0.64], crust: [0.2, 0.19, 0.2], fluid: [0.2, 0.48, 0.73] };
const OUTLINE = [0.35, 0.92, 1];

const lit = (color: Color, facing: number) => Array.from(color, (c) => c * (0.42 + 0.66 * Math.max(0, facing)));

export async function meshPainter(picture: MeshPicture, scene: Scene, sources: CpuSources): Promise<Painter> {
  const { positions: field, indices, count } = meshParts(picture);
  const [positions = new Float64Array(), normals, values] = await readSlots(scene, sources);
  const corners = await sources.rowsInUse(field, { indices, count });
  const tripleAt = (rows: Float64Array, row: number) => rows.subarray(3 * row, 3 * row + 3);
  // As on the GPU, a hit carries the bits of the value in place of an index.
  const bits = values && new Uint32Array(Float32Array.from(values).buffer);
  return (target) => {
    for (let first = 0; first + 3 <= corners.length; first += 3) {
      const rows = [...corners.subarray(first, first + 3)];
      const places = rows.map((row) => target.project(tripleAt(positions, row)));
      const [a, b, c] = rows.map((row) => target.toModel(tripleAt(positions, row)));
      const isFront = signedArea(places[0], places[1], places[2][0], places[2][1]) < 0;
      const face = vec3.scale(vec3.cross(vec3.sub(b, a), vec3.sub(c, a)), isFront ? 1e6 : -1e6);
      const colors = rows.map((row) => {
        const given = normals ? [...tripleAt(normals, row)] : face;
        const normal = vec3.normalize(vec3.scale(given, Math.sign(vec3.dot(given, face))));
        const own = values && scene.coloring && colorAt(scene.coloring, values[row]);
        const seen = vec3.transformMat4Upper3x3(normal, target.shot.toEye);
        return lit(own ?? (isFront ? MESH.front : MESH.back), vec3.dot(seen, LAMP));
      });
      target.triangle(
        places,
        colors,
        rows.map((row) => bits?.[row] ?? 0),
      );
    }
  };
}

export async function terrainPainter(scene: Scene, sources: CpuSources): Promise<Painter> {
  const [heights = [], thickness, heat, crust, outline] = await readSlots(scene, sources);
  const [columns, rows, across, down, low, high, , steepness, crustRaises] = scene.style;
  const amount = (layer: Float64Array | undefined, cell: number) => Math.max(0, layer?.[cell] || 0);
  const topOf = (cell: number) => heights[cell] + amount(thickness, cell) + crustRaises * amount(crust, cell);

  function corner(column: number, row: number) {
    const cell = row * columns + column;
    const around = [column && -1, Number(column < columns - 1), row && -columns, row < rows - 1 ? columns : 0];
    const [west, east, north, south] = around.map((offset) => topOf(cell + offset) * steepness);
    const facing = vec3.dot(vec3.normalize([west - east || 0, north - south || 0, 2]), SUN);
    const isWet = amount(thickness ?? heat, cell) > 0;
    const isEdge = amount(outline, cell) > 0 && around.some((offset) => !amount(outline, cell + offset));
    const land = vec3.lerp(LAND.low, LAND.high, (heights[cell] - low) / (high - low));
    const glow = isWet && heat && scene.coloring && colorAt(scene.coloring, heat[cell]);
    const color =
      glow || (isEdge ? OUTLINE : lit(isWet ? LAND.fluid : amount(crust, cell) ? LAND.crust : land, facing));
    return { cell, place: [column, row, topOf(cell)], color };
  }

  const stops = (patches: number, cells: number) =>
    Array.from({ length: patches + 1 }, (_, i) => Math.round((i * (cells - 1)) / patches));
  const grid = stops(down, rows).flatMap((row) => stops(across, columns).map((column) => corner(column, row)));
  return (target) => {
    const places = grid.map(({ place }) => target.project(place));
    const draw = (...corners: number[]) =>
      target.triangle(
        corners.map((at) => places[at]),
        corners.map((at) => grid[at].color),
        corners.map((at) => grid[at].cell),
      );
    for (let at = 0; at + across + 2 < grid.length; at++) {
      if (at % (across + 1) === across) continue;
      draw(at, at + 1, at + across + 1);
      draw(at + 1, at + across + 2, at + across + 1);
    }
  };
}
