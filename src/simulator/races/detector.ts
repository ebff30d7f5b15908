/**
 * Finds data races. Only a barrier orders two invocations, and only inside their workgroup and for its own kind of
 * memory; WGSL's atomics are relaxed, and order nothing. So whether an earlier access is unordered follows from its
 * stamp alone: the clock, which moves on at each barrier and workgroup, plus its lane.
 *
 * Each cell has a list with a record for each line and kind of access that has touched it. A record keeps two
 * invocations, so that one of them differs from any third: no racing pair of lines is forgotten.
 */
import type { Fence } from '../runtime/barriers';
import { CONFLICTS, KINDS } from './keys';

const PAGE_BITS = 8;
const PAGE_CELLS = 1 << PAGE_BITS;
const WRITE = KINDS.indexOf('write');

// A record's words. Only a write has the last two.
const NEXT = 0;
const KEY = 1;
const FIRST = 2;
const SECOND = 3;
const VALUE = 4;
/** 0 while it has stored one value only; then the last stamp that stored a second one between two barriers, or 1. */
const VARIED = 5;

const FIRST_WORDS = 2 ** 13;

/** 384 MiB of records, and half of what a stamp can count. */
const MOST_WORDS = 3 * 2 ** 25;
const LAST_STAMP = 2 ** 30;

/** What is known of one memory. Pages exist only where it was touched. */
export class Shadow {
  readonly pages: Int32Array;
  /** Accesses from this stamp on have had no barrier for this memory after them. */
  open = 0;
  /** Accesses before this stamp are those of other workgroups. 0 for workgroup memory, which they do not share. */
  foreign = 0;

  constructor(
    readonly fence: Fence,
    cells: number,
  ) {
    this.pages = new Int32Array(Math.ceil(cells / PAGE_CELLS));
  }
}

export interface Conflict {
  earlierKey: number;
  earlierStamp: number;
  key: number;
  lane: number;
  address: number;
  isSameValue: boolean;
  /** Whether the earlier access was another workgroup's. */
  isForeign: boolean;
}

export class Detector {
  #pool = new Int32Array(FIRST_WORDS);
  /** The first page stays empty, and stands in for those that do not exist. */
  #used = PAGE_CELLS;
  #clock = 0;
  #shadows: Shadow[] = [];
  /** The clock at the start of each workgroup so far, and its number. */
  #starts: number[] = [];
  #workgroups: number[] = [];
  readonly #laneMask: number;

  /** A cell has `2 ** cellBits` bytes. */
  constructor(
    lanes: number,
    private readonly cellBits: number,
    private readonly report: (conflict: Conflict) => void,
  ) {
    this.#laneMask = 2 ** Math.ceil(Math.log2(Math.max(lanes, 2))) - 1;
  }

  /** Forgets the dispatch, and gives back the memory of a large one. */
  reset(): void {
    if (this.#pool.length > 2 ** 20) this.#pool = new Int32Array(FIRST_WORDS);
    else this.#pool.fill(0, 0, this.#used);
    this.#used = PAGE_CELLS;
    this.#clock = 0;
    [this.#shadows, this.#starts, this.#workgroups] = [[], [], []];
  }

  get isFull(): boolean {
    return this.#used > MOST_WORDS || this.#clock > LAST_STAMP;
  }

  shadow(fence: Fence, bytes: number): Shadow {
    const shadow = new Shadow(fence, bytes / 2 ** this.cellBits);
    this.#shadows.push(shadow);
    return shadow;
  }

  startWorkgroup(number: number): void {
    this.#clock += this.#laneMask + 1;
    this.#starts.push(this.#clock);
    this.#workgroups.push(number);
    for (const shadow of this.#shadows) {
      shadow.open = this.#clock;
      if (shadow.fence !== 'workgroup') shadow.foreign = this.#clock;
    }
  }

  barrier(fence: Fence | undefined): void {
    this.#clock += this.#laneMask + 1;
    for (const shadow of this.#shadows) if (shadow.fence === fence) shadow.open = this.#clock;
  }

  /** Who made the access with this stamp, and whether any barrier has come since. */
  origin(stamp: number): { workgroup: number; lane: number; isPastBarrier: boolean } {
    const workgroup = this.#workgroups[this.#starts.findLastIndex((start) => start <= stamp)];
    return { workgroup, lane: stamp & this.#laneMask, isPastBarrier: stamp < this.#clock };
  }

  #allocate(words: number): number {
    if (this.#used + words > this.#pool.length) {
      const larger = new Int32Array(Math.min(4 * this.#pool.length, this.#pool.length + MOST_WORDS));
      larger.set(this.#pool.subarray(0, this.#used));
      this.#pool = larger;
    }
    this.#used += words;
    return this.#used - words;
  }

  /** Once two invocations have read a cell on one line since its barrier, a third can add no finding. */
  read(shadow: Shadow, address: number, key: number, lane: number): void {
    const cell = address >>> this.cellBits;
    const page = shadow.pages[cell >>> PAGE_BITS];
    const pool = this.#pool;
    const record = pool[page + (cell & (PAGE_CELLS - 1))];
    if (pool[record + KEY] !== key || pool[record + SECOND] < shadow.open) this.access(shadow, address, key, lane, 0);
  }

  /** `bits` are what a write stored. */
  access(shadow: Shadow, address: number, key: number, lane: number, bits: number): void {
    const cell = address >>> this.cellBits;
    const { pages, open, foreign } = shadow;
    pages[cell >>> PAGE_BITS] ||= this.#allocate(PAGE_CELLS);
    const head = pages[cell >>> PAGE_BITS] + (cell & (PAGE_CELLS - 1));
    const mask = this.#laneMask;
    const conflicts = CONFLICTS[key & 7];
    let pool = this.#pool;
    let own = 0;
    for (let record = pool[head]; record !== 0; record = pool[record + NEXT]) {
      const other = pool[record + KEY];
      if (other === key) own = record;
      if (((conflicts >> (other & 7)) & 1) === 0) continue;
      const first = pool[record + FIRST];
      if (first >= foreign && first < open) continue;
      const stamp = first < foreign || (first & mask) !== lane ? first : pool[record + SECOND];
      if (stamp !== 0) this.#conflict(shadow, record, stamp, address, key, lane, bits);
    }

    const stamp = this.#clock + lane;
    const isWrite = (key & 7) === WRITE;
    if (own === 0) {
      own = this.#allocate(isWrite ? VARIED + 1 : SECOND + 1);
      pool = this.#pool;
      pool[own + NEXT] = pool[head];
      pool[head] = own;
      pool[own + KEY] = key;
      pool[own + FIRST] = stamp;
      if (isWrite) pool[own + VALUE] = bits;
      return;
    }
    const first = pool[own + FIRST];
    if (isWrite && pool[own + VALUE] !== bits) {
      pool[own + VALUE] = bits;
      pool[own + VARIED] = first >= open ? stamp : 1;
    }
    // Another workgroup's access is unordered with all that follow, so it is never replaced.
    if (first < foreign) return;
    if (first < open) {
      pool[own + FIRST] = stamp;
      pool[own + SECOND] = 0;
    } else if ((first & mask) !== lane) pool[own + SECOND] = stamp;
  }

  #conflict(shadow: Shadow, record: number, stamp: number, address: number, key: number, lane: number, bits: number) {
    const pool = this.#pool;
    const earlierKey = pool[record + KEY];
    const areWrites = (key & 7) === WRITE && (earlierKey & 7) === WRITE;
    const isForeign = stamp < shadow.foreign;
    const isSameValue =
      areWrites && pool[record + VALUE] === bits && pool[record + VARIED] < (isForeign ? 1 : shadow.open);
    this.report({ earlierKey, earlierStamp: stamp, key, lane, address, isSameValue, isForeign });
  }
}
