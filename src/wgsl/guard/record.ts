/** The words in which guarded kernels leave their first fault and what they print. */

/** The last group and binding that every device has, as the least likely to be taken. */
export const GUARD_GROUP = 3;
export const GUARD_BINDING = 999;

/**
 * The record's first words. `site` is 0 until there is a fault. For a loop, `index` is how often it had gone round: of
 * nested loops, the one with the most rounds is blamed.
 */
export const FAULT_WORDS = ['site', 'index', 'length', 'x', 'y', 'z'] as const;

/** Of each variant's guarded run. */
export const MOST_PRINTED_LINES = 200;

/** Where the rest of the header lies. */
export const WORD = {
  claim: 7,
  /** Counts the dispatches of kernels that can print. */
  dispatch: 8,
  /** One more than the last dispatch that left a line. */
  printed: 9,
  /** Two words: how often `printf` was called. */
  calls: 10,
  cells: 12,
  /** A line that might have been shown found no room. */
  lost: 13,
  /** Enough lines are there, or a fault. */
  closed: 14,
  /** A flag, and the one invocation that may print. */
  filter: 16,
  /** Those of a failed `assert`. */
  values: 32,
  /** The ranks of this dispatch's first lines. */
  ranks: 128,
} as const;

export const HEADER_WORDS = WORD.ranks;

/** The header has a row to itself, and cells follow. */
export const ROW_WORDS = 2048;

/** A line takes as many cells as its values need. `order` counts an invocation's cells, and `check` shows a torn one. */
export const CELL = { site: 0, dispatch: 1, invocation: 2, order: 5, check: 6, values: 7 } as const;
export const CELL_WORDS = 16;
export const CELL_VALUES = CELL_WORDS - CELL.values;
export const CHECK_FACTOR = 16777619;

/** A texture holds the record for kernels that use every storage buffer they may have. */
export type FaultStore = 'buffer' | 'texture';

export const CELLS: Record<FaultStore, number> = { buffer: 2 ** 15, texture: 2 ** 17 };

/** In the texture, so many invocations have cells of their own, each as many. */
export const OWN_COLUMNS = 256;

export const cellsEnd = (store: FaultStore) => ROW_WORDS + CELLS[store] * CELL_WORDS;

/**
 * In the texture, flags follow the cells. Each cell sets the two that the halves of its check name, which no race can
 * undo, so one that was overwritten leaves a flag that no other accounts for.
 */
const FLAG_WORDS = 2 ** 16;

export const recordWords = (store: FaultStore) => cellsEnd(store) + (store === 'texture' ? FLAG_WORDS : 0);
