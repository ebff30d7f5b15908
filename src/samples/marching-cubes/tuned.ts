/** Skips empty blocks, counts 31 edges at a time, and emits and draws before the host knows the size of the mesh. */
import type { Gpu } from 'kernelpad';
import { BLOCK_LENGTH, BLOCK_SIDE, ROWS, Row } from './blocks.wgsl';
import { MeshBuffers, uploadGrid } from './buffers';
import { emitTriangles, emitVertices, prepareDraw } from './emit.wgsl';
import { type Grid, threshold, type Vector } from './grid';
import type { RunContext } from './params';
import { picture } from './picture';
import { findRanges } from './ranges.wgsl';
import { survey } from './survey.wgsl';

function setup({ grid }: { grid: Grid }, gpu: Gpu) {
  const { volume, constants } = uploadGrid(gpu, grid);
  const blocks = grid.size.map((side, axis) => Math.ceil(side / (axis ? BLOCK_SIDE : BLOCK_LENGTH))) as Vector;
  const count = blocks[0] * blocks[1] * blocks[2];
  const ranges = gpu.zeros('vec2f', count);
  gpu.run(findRanges, { grid: volume.grid, voxels: volume.voxels, ranges }, { threads: blocks, constants });
  // Each block's (vertices, triangles), and after the scan where they start in the mesh.
  const counts = gpu.zeros('vec2u', count + 1);
  const total = gpu.zeros('vec2u', 1);
  return {
    volume,
    constants,
    blocks,
    ranges,
    rows: gpu.zeros(Row, count * ROWS),
    tallies: gpu.zeros('vec3u', count * ROWS),
    counts,
    total,
    scan: gpu.record(() => gpu.scan(counts, 'a + b', { exclusive: true, into: counts, total })),
    // A first guess: as many vertices as twelve slices have voxels.
    mesh: new MeshBuffers(gpu, 12 * grid.voxels.length ** (2 / 3)),
    drawArguments: gpu.zeros('u32', 5),
  };
}

async function run(state: ReturnType<typeof setup>, gpu: Gpu, { params }: RunContext) {
  const { volume, constants, ranges, rows, tallies, counts, total, scan, mesh, drawArguments } = state;
  const shared = { ...volume, iso: threshold(params.iso), rows, tallies };
  const everyBlock = { workgroups: state.blocks, constants };
  const emitted = () => ({ ...shared, ...mesh.arrays, starts: counts, drawArguments });
  const emit = () => {
    gpu.run(emitVertices, emitted(), everyBlock);
    gpu.run(emitTriangles, emitted(), everyBlock);
  };

  counts.clear();
  gpu.run(survey, { ...shared, ranges, counts }, everyBlock);
  scan.replay();
  emit();
  // `view` draws the finished mesh in any case. On a software adapter an early drawing costs more than it saves.
  if (gpu.drawing && !gpu.software) {
    gpu.run(prepareDraw, emitted(), { threads: 1 });
    await gpu.frame(() => picture({ ...mesh.arrays, indirect: drawArguments }, volume.grid, params.iso));
  }

  // The totals arrive with the news that the work is done, so they cost no round trip of their own.
  const [vertices, triangles] = await total.read();
  if (mesh.grow(vertices, triangles)) emit();
  return mesh.filled(vertices, triangles);
}

export const tuned = { setup, run };
