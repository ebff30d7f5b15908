/** What one visit of a warp to an access costs. `addresses` are those of the lanes that are there, in rising order. */
import { BANK_BYTES, BANKS, SEGMENT_BYTES } from './access';

export interface Cost {
  cost: number;
  fewest: number;
}

/** Calls `each` once for every block of `size` bytes that any lane touches. */
function forBlocks(addresses: ArrayLike<number>, bytes: number, size: number, each: (block: number) => void): void {
  let next = 0;
  for (let i = 0; i < addresses.length; i++) {
    next = Math.max(next, Math.floor(addresses[i] / size));
    for (; next * size < addresses[i] + bytes; next++) each(next);
  }
}

export function segmentsOf(addresses: ArrayLike<number>, bytes: number): number[] {
  const segments: number[] = [];
  forBlocks(addresses, bytes, SEGMENT_BYTES, (segment) => segments.push(segment));
  return segments;
}

export function segmentCost(addresses: ArrayLike<number>, bytes: number): Cost {
  let distinctBytes = bytes;
  for (let i = 1; i < addresses.length; i++) distinctBytes += Math.min(bytes, addresses[i] - addresses[i - 1]);
  return { cost: segmentsOf(addresses, bytes).length, fewest: Math.ceil(distinctBytes / SEGMENT_BYTES) };
}

/** How many words each bank must serve. Lanes at one word share it, unless each of them updates it atomically. */
export function bankLoads(addresses: ArrayLike<number>, bytes: number, isAtomicUpdate: boolean): number[] {
  const loads = new Array<number>(BANKS).fill(0);
  const serve = (word: number) => loads[word % BANKS]++;
  if (isAtomicUpdate) for (let i = 0; i < addresses.length; i++) serve(addresses[i] / BANK_BYTES);
  else forBlocks(addresses, bytes, BANK_BYTES, serve);
  return loads;
}

export function bankCost(addresses: ArrayLike<number>, bytes: number, isAtomicUpdate: boolean): Cost {
  const loads = bankLoads(addresses, bytes, isAtomicUpdate);
  return { cost: Math.max(...loads), fewest: Math.ceil(loads.reduce((sum, load) => sum + load) / BANKS) };
}
