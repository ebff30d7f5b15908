/** Turns the cells that kernels have left in the record into lines, for one run of one variant. */
import type { Invocation } from '../../report/invocation';
import {
  CELL,
  CELL_VALUES,
  CELL_WORDS,
  CHECK_FACTOR,
  cellsEnd,
  OWN_COLUMNS,
  ROW_WORDS,
  WORD,
} from '../../wgsl/guard/record';
import { componentCount } from '../../wgsl/print/calls';
import { type GuardedCode, numbersOf } from './guarded-code';
import { byInvocation, type PrintLog } from './print-log';
import type { GuardRecord, Words } from './record';

const STORES = ['buffer', 'texture'] as const;

interface Cell {
  site: number;
  dispatch: number;
  invocation: Invocation;
  order: number;
  values: Uint32Array;
}

const isWhole = (words: Uint32Array) =>
  words.reduce((check, word, i) => Math.imul(check ^ (i === CELL.check ? 0 : word), CHECK_FACTOR), 0) >>> 0 ===
  words[CELL.check];

function* wholeCells(words: Uint32Array, end: number) {
  for (let at = ROW_WORDS; at < Math.min(end, words.length); at += CELL_WORDS) {
    const cell = words[at + CELL.site] ? words.subarray(at, at + CELL_WORDS) : undefined;
    if (cell && isWhole(cell)) yield cell;
  }
}

/** Whether a cell of the texture was overwritten in both of its places. */
export function hasLostCell(texture: Uint32Array): boolean {
  const flags = texture.slice(cellsEnd('texture'));
  for (const cell of wholeCells(texture, cellsEnd('texture'))) {
    flags[cell[CELL.check] & 0xffff] = 0;
    flags[cell[CELL.check] >>> 16] = 0;
  }
  return flags.includes(1);
}

const inOrder = (a: Cell, b: Cell) => a.dispatch - b.dispatch || byInvocation(a, b) || a.order - b.order;

export class PrintReader {
  /** The dispatches before this one have been read. */
  #next = 0;
  #hasGaps = false;
  #hasUnread = false;
  #last?: Words;

  constructor(
    private readonly record: GuardRecord,
    private readonly code: GuardedCode,
    readonly log: PrintLog,
  ) {}

  async catchUp(headers: Words): Promise<void> {
    this.#last = headers;
    const stores = STORES.filter((store) => headers[store][WORD.printed] > this.#next);
    this.#hasUnread ||= this.log.isFull && stores.length > 0;
    if (!stores.length || this.log.isFull) return;
    const words = await this.record.read(stores);
    const end = headers.buffer[WORD.dispatch];
    const cells = this.#cellsOf(words)
      .filter(({ dispatch }) => dispatch >= this.#next && dispatch < end)
      .sort(inOrder)
      .filter((cell, i, all) => !i || inOrder(all[i - 1], cell));
    this.#next = end;
    for (let i = 0; i < cells.length; ) {
      const { site: number, dispatch, invocation } = cells[i];
      const { site, place } = this.code.siteOf(number);
      if (site?.kind !== 'printf') {
        i++;
        continue;
      }
      const parts = cells.slice(i, i + Math.max(1, Math.ceil(componentCount(site.values) / CELL_VALUES)));
      const belongs = (part: Cell, k: number) => !inOrder(part, { ...cells[i], order: cells[i].order + k });
      const bits = Uint32Array.from(parts.flatMap(({ values }) => [...values]));
      if (parts.every(belongs) && bits.length >= componentCount(site.values)) {
        this.log.add({ print: site, place, invocation, numbers: numbersOf(site, bits) });
      }
      i += parts.length;
      if (cells[i]?.dispatch !== dispatch) this.log.endDispatch();
    }
    this.log.endDispatch();
    this.#hasGaps ||=
      Boolean(words.buffer[WORD.lost]) ||
      (!this.log.endsBefore(OWN_COLUMNS) && (Boolean(words.texture[WORD.lost]) || hasLostCell(words.texture)));
  }

  end(): void {
    if (!this.#last) return;
    const { buffer, texture } = this.#last;
    const calls = buffer[WORD.calls] + 2 ** 32 * buffer[WORD.calls + 1];
    // Without atomics, nothing counts the calls.
    if (!texture[WORD.printed]) this.log.end({ calls, hasGaps: this.#hasGaps });
    else this.log.end({ isUncounted: true, hasMore: this.#hasUnread, hasGaps: this.#hasGaps });
  }

  #cellsOf(words: Words): Cell[] {
    const cells: Cell[] = [];
    for (const store of STORES) {
      const all = words[store];
      const end = store === 'buffer' ? ROW_WORDS + CELL_WORDS * all[WORD.cells] : cellsEnd(store);
      for (const cell of wholeCells(all, end)) {
        const [x, y, z] = cell.subarray(CELL.invocation);
        const [site, dispatch, order] = [cell[CELL.site], cell[CELL.dispatch], cell[CELL.order]];
        cells.push({ site, dispatch, invocation: [x, y, z], order, values: cell.subarray(CELL.values) });
      }
    }
    return cells;
  }
}
