import { expect, test } from 'vitest';
import { hasLostCell } from '../../src/gpu/guard/print-reader';
import { CELL, CELL_WORDS, CHECK_FACTOR, cellsEnd, ROW_WORDS, recordWords } from '../../src/wgsl/guard/record';

/** As a kernel does, but in the places given: a race cannot be had to order. */
function print(texture, invocation, places) {
  const cell = new Uint32Array(CELL_WORDS);
  cell[CELL.site] = 1;
  cell[CELL.invocation] = invocation;
  const check = cell.reduce((sum, word) => Math.imul(sum ^ word, CHECK_FACTOR), 0) >>> 0;
  cell[CELL.check] = check;
  for (const half of [check & 0xffff, check >>> 16]) texture[cellsEnd('texture') + half] = 1;
  for (const place of places) texture.set(cell, ROW_WORDS + place * CELL_WORDS);
}

test('a printed line is known to be lost once both of its copies are overwritten', () => {
  const texture = new Uint32Array(recordWords('texture'));
  print(texture, 1000, [70_000, 100_000]);
  print(texture, 33_749, [70_000, 100_030]);
  expect(hasLostCell(texture)).toBe(false);
  print(texture, 33_719, [70_030, 100_000]);
  expect(hasLostCell(texture)).toBe(true);
});
