import fc from 'fast-check';
import { expect, test } from 'vitest';
import { axisOf, firstAt, offsetOf } from '../../app/inspect/buffers/scrolling';
import { compare, watchingComparisons } from '../../src/experiment/compare';
import { OutputSheets } from '../../src/experiment/judge/output-sheets';
import { bindingTable, partsOf } from '../../src/experiment/sheets/binding-table';
import { Sheet } from '../../src/experiment/sheets/sheet';
import { parseIndex } from '../../src/report/sheet';
import { pack } from '../../src/wgsl/pack';
import { shaderFromSource } from '../../src/wgsl/shader';

/** Every number of a binding, as `name = text`. */
function listing(type, value, shape = undefined) {
  const code = `struct P { v: vec3f, n: atomic<i32> } struct S { m: mat2x3f, two: array<u32, 2>, tail: array<P> }
    @group(0) @binding(0) var<storage, read_write> b: ${type};`;
  const { layout } = shaderFromSource('k.wgsl', code).bindings[0].resource as never;
  const bytes = pack(layout, value, 'b');
  return partsOf('b', layout, bytes.length, shape).flatMap((part) => {
    const sheet = new Sheet(bindingTable(part, type, bytes));
    const length = part.shape.reduce((a, b) => a * b, sheet.info().fields);
    return Array.from({ length }, (_, at) => `${sheet.at(at).name} = ${sheet.at(at).text}`);
  });
}

test('a binding reads back as it was packed, without its padding', () => {
  const tail = [{ v: [0.1, 2, 3], n: -4 }];
  expect(listing('S', { m: [1, 2, 3, 4, 5, 6], two: [7, 8], tail }).join('; ')).toBe(
    'b.two[0] = 7; b.two[1] = 8; b.tail[0].v.x = 0.1; b.tail[0].v.y = 2; b.tail[0].v.z = 3; b.tail[0].n = -4; ' +
      'b.m[0].x = 1; b.m[0].y = 2; b.m[0].z = 3; b.m[1].x = 4; b.m[1].y = 5; b.m[1].z = 6',
  );
  const six = Float32Array.of(1, 2, 3, 4, 5, 6);
  expect(listing('array<vec3f>', { data: six, shape: [2, 3] }, [2, 3])[3]).toBe('b[1].x = 4');
  expect(listing('array<f32>', six, [2, 3])[5]).toBe('b[1, 2] = 6');
  expect(listing('array<array<f32, 2>>', six)[5]).toBe('b[2, 1] = 6');
  expect(listing('u32', 9)).toEqual(['b = 9']);
});

test('the heat map shows one changed element and one NaN, at every zoom and in any shape', () => {
  const shapes = fc.oneof(
    fc.tuple(fc.integer({ min: 1, max: 70_000 })),
    fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 2, maxLength: 2 }),
    fc.constant([3, 5, 7]),
  );
  fc.assert(
    fc.property(shapes, fc.nat(), fc.nat(4), (shape, pick, zoom) => {
      const before = new Float32Array(shape.reduce((a, b) => a * b)).fill(2);
      const at = pick % before.length;
      const [after, earlier] = [before.with(at, Number.NaN), before].map(({ buffer }) => new Uint8Array(buffer));
      const element = { kind: 'scalar', name: 'f32', scalar: 'f32', size: 4, align: 4 } as const;
      const sheet = new Sheet(bindingTable({ name: 'b', element, shape, offset: 0 }, '', after, earlier));
      const { marks, means } = sheet.heatMap(at, zoom);
      expect([...marks.filter((mark) => mark >= 0)]).toEqual([at]);
      expect([...means.filter((mean) => mean !== 2)]).toEqual([Number.NaN]);
      expect([sheet.seek(at, 1), sheet.seek(0, -1)]).toEqual([at, at]);
    }),
    { numRuns: 40 },
  );
});

test("outputs are marked by the tolerance of the experiment's own check, and the rest only as different", async () => {
  const output = { y: Float32Array.of(1.05, 2.5, 3), z: [1, 2], extra: [4] };
  const expected = { y: Float32Array.of(1, 2, 3), z: [1, 3] };
  const [, made] = await watchingComparisons(async () =>
    compare({ y: output.y }, { y: expected.y }, { absolute: 0.1 }),
  );
  const sheets = new OutputSheets({ output, shapes: {} }, made, expected);
  expect(sheets.names().map((name) => [name, Object(sheets.answer(name, ['info'])).other])).toEqual([
    ['y', { kind: 'mismatch', marked: 1 }],
    ['z', { kind: 'different', marked: 1 }],
    ['extra', undefined],
  ]);
  expect(sheets.answer('y', ['seek', -1, 1])).toBe(1);
});

test('an index is read as people type it', () => {
  expect(['1,200', ' 1200 ', 'y[1200]'].map((text) => parseIndex(text, [2000]))).toEqual([1200, 1200, 1200]);
  expect(['1,200', '1 200', 'y[1][200]', '500'].map((text) => parseIndex(text, [2, 300]))).toEqual([
    500, 500, 500, 500,
  ]);
  for (const text of ['2, 0', '-1', '600', '1.5', '']) expect(parseIndex(text, [2, 300])).toContain('0 to 599');
});

test('the scroll bar of 100 million rows fits every browser, and keeps any row', () => {
  const axis = axisOf(1e8, 20, 400);
  expect(axis.travel).toBeLessThan(17e6);
  expect([0, axis.travel].map((offset) => firstAt(axis, offset, 5e7))).toEqual([0, 1e8 - 20]);
  expect(firstAt(axis, Math.round(offsetOf(axis, 87_654_321)), 87_654_321)).toBe(87_654_321);
});
