/** Classify every grid point, scan the counts, read back the size of the mesh, and emit it. */
import type { Gpu } from 'kernelpad';
import { largestArrayBytes, MeshBuffers, uploadGrid } from './buffers';
import { type Grid, threshold } from './grid';
import type { RunContext } from './params';
import { classify, emit } from './textbook.wgsl';

function setup({ grid }: { grid: Grid }, gpu: Gpu, { skip }: Pick<RunContext, 'skip'>) {
  const points = grid.voxels.length;
  if (8 * points > largestArrayBytes(gpu))
    skip("Its two counts for every voxel do not fit in this GPU's largest array.");
  const [counts, total] = [gpu.zeros('vec2u', points), gpu.zeros('vec2u', 1)];
  return { ...uploadGrid(gpu, grid), counts, total, mesh: new MeshBuffers(gpu) };
}

async function run(state: ReturnType<typeof setup>, gpu: Gpu, { params }: RunContext) {
  const { volume, constants, counts, total, mesh } = state;
  const bindings = { ...volume, iso: threshold(params.iso), counts };
  const everyPoint = { threads: volume.grid.size, constants };
  gpu.run(classify, bindings, everyPoint);
  gpu.scan(counts, 'a + b', { exclusive: true, into: counts, total });
  const [vertices, triangles] = await total.read();
  mesh.grow(vertices, triangles);
  gpu.run(emit, { ...bindings, ...mesh.arrays }, everyPoint);
  return mesh.filled(vertices, triangles);
}

export const textbook = { setup, run };
