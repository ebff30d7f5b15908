import { expect, test } from 'vitest';
import { readFolder } from '../../cli/folder';
import { param } from '../../src/experiment/param';
import { checkedValue, findKnobs, withKnobs } from '../../src/experiment/sweep/knobs';

const WGSL = `// @workgroup_size(7)
const TILE = 8u;
const STEPS = 100;
override UNROLL: u32 = 4;
override FUSE = false;
override GIVEN = 2;
override SCALE: f32 = 2;
override DERIVED = UNROLL * 2;
var<workgroup> sums: array<f32, 64>;
@compute @workgroup_size(16, 8, 1) fn plain(@builtin(global_invocation_id) id: vec3u) {}
@compute @workgroup_size(TILE, TILE) fn tiled() {}
@compute @workgroup_size(64) fn reduce() { sums[0] = 1; }
@compute @workgroup_size(64) fn counted() {}
@compute @workgroup_size(1) fn serial() {}
`;
const files = {
  'k.wgsl': WGSL,
  'unused.wgsl': '@compute @workgroup_size(64) fn leftOver() {}',
  'main.ts': `import * as k from './k.wgsl';
    gpu.run(k.plain, {}, { threads: [n, n], constants: { GIVEN: 3 } }); // UNROLL
    gpu.run(reduce, {}, { threads: n }); gpu.run(counted, {}, { workgroups: n / 64 });`,
};
const knobs = findKnobs(files, {});

test('finds what can be tuned, and holds back what other code may assume', () => {
  expect(Object.fromEntries(knobs.map(({ name, spec, caveat }) => [name, [spec.default, Boolean(caveat)]]))).toEqual({
    'plain.workgroup_size': ['16x8', false],
    'reduce.workgroup_size': [64, true],
    'counted.workgroup_size': [64, true],
    TILE: [8, false],
    UNROLL: [4, false],
    FUSE: [false, false],
    GIVEN: [2, true],
  });
  expect(knobs.find(({ name }) => name === 'TILE')).toMatchObject({ candidates: [4, 8, 16, 32], source: { line: 2 } });
});

test('writes values into the kernel, and changes nothing else', () => {
  const changed = withKnobs({ files }, knobs, { TILE: 16, 'plain.workgroup_size': '32x4', FUSE: true, UNROLL: 128 });
  const expected = WGSL.replace('8u', '16u')
    .replace('16, 8, 1', '32, 4')
    .replace('false', 'true')
    .replace('= 4', '= 128');
  expect(changed).toEqual({ files: { ...files, 'k.wgsl': expected }, params: {} });
  expect(() => checkedValue(knobs[0], '8) fn other(')).toThrow(/a size such as 16x8/);
});

test('SAXPY offers its workgroup size', () => {
  expect(findKnobs(readFolder('src/samples/saxpy'), {})).toMatchObject([
    { name: 'workgroup_size', candidates: [32, 64, 128, 256, 512, 1024], caveat: undefined },
  ]);
});

test('a name that is taken is qualified by its file', () => {
  const found = findKnobs(
    { 'a.wgsl': 'override A = 1; override B = 1;', 'b.wgsl': 'override A = 1;' },
    { B: param.int(1) },
  );
  expect(found.map(({ name }) => name)).toEqual(['B', 'a.A', 'a.B', 'b.A']);
});

test('half-typed WGSL is no error', () => {
  for (let end = 0; end < WGSL.length; end++)
    expect(findKnobs({ 'k.wgsl': WGSL.slice(0, end) }, {})).toBeInstanceOf(Array);
});

test.each([
  [param.int(64, { min: 16, max: 256, role: 'tuning' }), [16, 32, 64, 128, 256]],
  [param.int(2, { min: 1, max: 4, role: 'tuning' }), [1, 2, 3, 4]],
  [param.int(64, { min: 32, max: 128, step: 32, role: 'tuning' }), [32, 64, 96, 128]],
  [param.choice('rows', ['rows', 'tiles'], { role: 'tuning' }), ['rows', 'tiles']],
  [param.int(64, { min: 16, max: 256 }), []],
])('the candidates of %j', (spec, candidates) => {
  expect(findKnobs({}, { p: spec })[0].candidates).toEqual(candidates);
});
