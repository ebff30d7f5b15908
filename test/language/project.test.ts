import { expect, test } from 'vitest';
import { withLibrary } from '../../src/wgsl/language/names';
import { definitions, references, rename } from '../../src/wgsl/language/project';
import { placeOf } from '../../src/wgsl/language/scripts';
import { applyEdits } from '../../src/wgsl/language/tokens';
import { typeScript } from './typescript';

const FILES = withLibrary({
  'cell.wgsl': 'struct Cell { mass: f32, heat: f32 }',
  'step.wgsl': `import package::cell::Cell;
override GAIN = 1.0;
@group(0) @binding(0) var<storage, read_write> y: array<f32>;
@group(0) @binding(1) var<uniform> cell: Cell;
@compute @workgroup_size(1) fn advance() { y[0] = GAIN * cell.mass; }`,
  'ops.wgsl': `@group(0) @binding(0) var<storage> table: array<f32>;
fn scaled(x: f32, row: u32) -> f32 { return x * table[row]; }`,
  'main.ts': `import type { Gpu } from 'kernelpad';
import { scaled } from './ops.wgsl';
import { advance } from './step.wgsl';
export function go(gpu: Gpu, mass: number, x: never, table: never) {
  const y = gpu.array(new Float32Array(1));
  gpu.run(advance, { y, cell: { mass, heat: 0 } }, { threads: 1, constants: { GAIN: 2 } });
  const shared = { y: y, cell: { mass: 1, heat: 0 } };
  gpu.run(advance, { ...shared }, { threads: 1 });
  gpu.map(scaled, { x, table });
  return { kernels: { advance: { bytes: 4 } } };
}`,
});

/** The cursor is at the start of `text`. */
const at = (file, text, files = FILES) => [files, file, files[file].indexOf(text)];
const renamed = async (question, name) => applyEdits(question[0], await rename(question, name, typeScript));
const places = (found) => found.map((place) => placeOf(FILES, place)).sort();

test.each([
  ['advance }', 'step.wgsl:5'],
  ['advance, {', 'step.wgsl:5'],
  ['./step.wgsl', 'step.wgsl:1'],
  ['y, cell', 'step.wgsl:3'],
  ['cell: {', 'step.wgsl:4'],
  ['heat', 'cell.wgsl:1'],
  ['GAIN', 'step.wgsl:2'],
  ['scaled,', 'ops.wgsl:2'],
  ['shared }', 'main.ts:7'],
])('the definition of %s is at %s', async (text, place) => {
  expect(places(await definitions(at('main.ts', text), typeScript))).toEqual([place]);
});

test('references cross the languages, from either', async () => {
  const expected = ['main.ts:6', 'main.ts:7', 'step.wgsl:4', 'step.wgsl:5'];
  expect(places(await references(at('step.wgsl', 'cell: Cell'), typeScript))).toEqual(expected);
  expect(places(await references(at('main.ts', 'cell: {'), typeScript))).toEqual(expected);
  expect(places(await references(at('main.ts', 'shared'), typeScript))).toEqual(['main.ts:7', 'main.ts:8']);
});

test.each([
  ['step.wgsl', 'advance', ['import { next }', 'run(next, { y', 'run(next, { ...', 'kernels: { next:']],
  ['main.ts', 'advance, {', ['import { next }', 'kernels: { next:']],
  ['step.wgsl', 'y: array', ['const y =', '{ next: y, cell: { mass,', 'shared = { next: y,']],
  ['step.wgsl', 'GAIN', ['constants: { next: 2 }']],
  ['cell.wgsl', 'mass', ['mass: number', '{ next: mass, heat', '{ next: 1, heat']],
  ['ops.wgsl', 'scaled', ['import { next }', 'map(next,']],
  ['ops.wgsl', 'x: f32', ['{ next: x, table }']],
  ['ops.wgsl', 'table', ['{ x, next: table }']],
  ['main.ts', 'y = gpu', ['const next =', '{ y: next, cell: { mass,', 'shared = { y: next,']],
])('renaming in %s at %s', async (file, text, expected) => {
  const after = await renamed(at(file, text), 'next');
  for (const words of expected) expect(after['main.ts']).toContain(words);
});

test("a name that a script has already stays the script's", async () => {
  const { 'main.ts': main } = await renamed(at('step.wgsl', 'advance'), 'go');
  for (const words of ['{ go as advance }', 'run(advance, { y', 'kernels: { go:']) expect(main).toContain(words);
});

test('a rename that would break the experiment is refused', async () => {
  await expect(renamed(at('ops.wgsl', 'row'), 'r')).rejects.toThrow('main.ts:9');
  await expect(renamed(at('main.ts', 'shared'), 'y')).rejects.toThrow('would break main.ts');
  await expect(renamed(at('main.ts', 'array('), 'list')).rejects.toThrow('project declares');
  const twins = {
    ...FILES,
    'twin.wgsl': FILES['step.wgsl'],
    'main.ts': `import * as twin from './twin.wgsl';\n${FILES['main.ts'].replace('gpu.map', 'gpu.run(twin.advance, shared, { threads: 1 }); gpu.map')}`,
  };
  await expect(renamed(at('step.wgsl', 'y: array', twins), 'z')).rejects.toThrow("another shader's 'y'");
  await expect(renamed(at('step.wgsl', 'advance', twins), 'z')).rejects.toThrow("another shader's 'advance'");
});
