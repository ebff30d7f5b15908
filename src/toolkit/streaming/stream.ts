/** Takes host arrays through the GPU a tile at a time. While one tile computes, the host moves its neighbours. */
import type { GpuArray } from '../../gpu/array';
import type { Compute } from '../../gpu/compute';
import { LimitError, usage } from '../../gpu/errors';
import { LONGEST_IMMEDIATE_READ } from '../../gpu/webgpu/downloader';
import { commonCount, type HostArrays, type Rows, rowsOf, type Tiles } from './rows';

export interface StreamOptions<Input, Output> {
  input?: Input;
  /** Filled in place. A name that is in `input` too is uploaded, changed by the kernels and read back. */
  output?: Output;
  /** The most bytes that one tile's arrays may take together. */
  budget?: number;
  /** Further rows of each input on both sides of a tile, where the data has them. */
  halo?: number;
}

export interface TileRange {
  /** The tile's own rows, from `start` up to but not including `end`. */
  start: number;
  end: number;
  /** The rows of halo in front of `start` in each input. */
  before: number;
}

export type TileWork<Input, Output> = (arrays: Tiles<Input & Output>, range: TileRange) => void | Promise<void>;

/** One being read back, one computing and one being uploaded. */
const TILES_IN_FLIGHT = 3;
/** The first upload and the last read back overlap with nothing, so they should be a small share. */
const FEWEST_TILES = 8;
/** Below this a tile's cost is its submissions. */
const SMALLEST_USEFUL_TILE_BYTES = 2 ** 22;

export async function stream<Input extends HostArrays, Output extends HostArrays>(
  gpu: Compute,
  { input, output, budget = Infinity, halo = 0 }: StreamOptions<Input, Output>,
  work: TileWork<Input, Output>,
): Promise<void> {
  if (!Number.isInteger(halo) || halo < 0) throw usage(`halo must be a whole number from 0, but is ${halo}.`);
  if (!(budget > 0)) throw usage(`budget must be a number of bytes above 0, but is ${budget}.`);
  const inputs = rowsOf(input ?? {}, "gpu.stream's input");
  const outputs = rowsOf(output ?? {}, "gpu.stream's output");
  const count = commonCount([...inputs, ...outputs], 'gpu.stream');
  refuseOverwriting(inputs, outputs, halo);
  const fresh = [...outputs].filter(([name]) => !inputs.has(name));
  const step = rowsPerTile([...inputs.values()], [...new Map(fresh).values()], { count, budget, halo });

  const inFlight: Promise<unknown>[] = [];
  for (let start = 0; start < count; start += step) {
    if (inFlight.length === TILES_IN_FLIGHT - 1) await inFlight.shift();
    const end = Math.min(count, start + step);
    const [first, last] = [Math.max(0, start - halo), Math.min(count, end + halo)];
    const arrays: Record<string, GpuArray> = {};
    for (const [name, rows] of inputs)
      arrays[name] = gpu.array(rows.part(first, last), { shape: rows.shapeOf(last - first) });
    for (const [name, rows] of fresh) arrays[name] = gpu.zeros(rows.type, rows.shapeOf(end - start));
    await work({ ...arrays } as Tiles<Input & Output>, { start, end, before: start - first });
    const reads = [...outputs].map(([name, rows]) => arrays[name].read(rows.part(start, end)));
    const done = reads.length ? Promise.all(reads) : gpu.finish();
    // It is awaited later, unless an earlier failure has ended the stream.
    done.catch(() => {});
    inFlight.push(done);
    // The queue runs in order, so the next tile can have the same memory.
    for (const array of Object.values(arrays)) array.free();
    gpu.flush();
  }
  await Promise.all(inFlight);
}

/** A tile's result must not land on input that a later tile has yet to upload. */
function refuseOverwriting(inputs: Map<string, Rows>, outputs: Map<string, Rows>, halo: number): void {
  for (const [outputName, written] of outputs) {
    for (const [inputName, read] of inputs) {
      const isAlike = read.type === written.type && read.rowBytes === written.rowBytes;
      if (inputName === outputName && (halo || !isAlike))
        throw usage(`${inputName} is both an input and an output, which needs one type and shape, and no halo.`);
      const isSameRows = read.data.byteOffset === written.data.byteOffset && read.rowBytes === written.rowBytes;
      if (read.overlaps(written) && (halo || !isSameRows))
        throw usage(`The output ${outputName} would overwrite rows of ${inputName} that later tiles need.`);
    }
  }
}

function rowsPerTile(
  inputs: Rows[],
  outputs: Rows[],
  { count, budget, halo }: { count: number; budget: number; halo: number },
): number {
  const bytesOf = (arrays: Rows[]) => arrays.reduce((sum, rows) => sum + rows.rowBytes, 0);
  const rowBytes = bytesOf([...inputs, ...outputs]);
  const haloBytes = Math.min(2 * halo, Math.max(0, count - 1)) * bytesOf(inputs);
  const affordable = Math.floor((budget - haloBytes) / rowBytes);
  if (affordable < 1 && count)
    throw new LimitError(
      `One row${halo ? ' with its halo' : ''} takes ${rowBytes + haloBytes} bytes, but the budget is ${budget}.`,
    );
  // A longer read would first set a copy aside on the GPU. It is also far below the least binding size.
  const widest = Math.max(...[...inputs, ...outputs].map((rows) => rows.rowBytes));
  const useful = Math.max(count / FEWEST_TILES, SMALLEST_USEFUL_TILE_BYTES / rowBytes);
  return Math.max(1, Math.floor(Math.min(affordable, LONGEST_IMMEDIATE_READ / widest, Math.ceil(useful))) || 1);
}
