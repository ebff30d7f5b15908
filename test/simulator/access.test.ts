import { describe, expect, test } from 'vitest';
import { activeShare, totalsOf } from '../../src/report/access';
import { compile } from '../../src/simulator';
import { PatternCounter, visitsOfWarp } from '../../src/simulator/access';
import { shaderFromSource } from '../../src/wgsl/shader';

function prepare(body, { size = '32', head = '', subgroupSize } = {}) {
  const code = `${head}
@group(0) @binding(0) var<storage, read_write> data: array<f32>;
@compute @workgroup_size(${size})
fn main(@builtin(local_invocation_index) i: u32, @builtin(local_invocation_id) at: vec3u) { _ = &data; ${body} }`;
  const program = compile(shaderFromSource('kernel.wgsl', code), 'main', { observe: true, subgroupSize });
  return { program, dispatch: { resources: { data: new Uint8Array(2 ** 16) }, workgroups: [1, 1, 1], only: [0] } };
}

function model(body, options = {}) {
  const { program, dispatch } = prepare(body, options);
  const counter = new PatternCounter();
  const { most = 1e6 } = options;
  const gathered = counter.add(program, dispatch, { enough: most, most });
  return { ...gathered, patterns: counter.patterns, totals: totalsOf(counter.patterns) };
}

const costs = (body, options) =>
  model(body, options)
    .patterns.filter(({ kind }) => kind === 'access')
    .map(({ visits, cost, fewest }) => [visits, cost, fewest]);

describe('segments', () => {
  test.each([
    ['coalesced', 'data[i] = 1;', [1, 4, 4]],
    ['reversed', 'data[31 - i] = 1;', [1, 4, 4]],
    ['misaligned', 'data[i + 1] = 1;', [1, 5, 4]],
    ['stride 2', 'data[2 * i] = 1;', [1, 8, 4]],
    ['a column', 'data[100 * i] = 1;', [1, 32, 4]],
    ['one element', 'let x = data[7];', [1, 1, 1]],
    ['half of the lanes', 'if (i < 16) { data[i] = 1; }', [1, 2, 2]],
    ['a chunk for each lane', 'for (var k = 0u; k < 8; k++) { data[8 * i + k] = 1; }', [8, 256, 32]],
    ['a stride of the warp', 'for (var k = 0u; k < 8; k++) { data[32 * k + i] = 1; }', [8, 32, 32]],
    // Counting each lane's accesses instead would put the odd lanes' first with the even lanes' first.
    ['iterations that lanes skip', 'for (var k = 0u; k < 2; k++) { if (i % 2 == k) { data[i] = 1; } }', [2, 8, 4]],
  ])('%s', (_, body, expected) => expect(costs(body)).toEqual([expected]));

  test('a function is visited once for each call', () => {
    const head = 'fn put(i: u32) { data[i] = 1; }';
    expect(costs('if (i < 8) { put(i); } else { put(i); }', { head })).toEqual([[2, 4, 4]]);
  });

  test('a warp spans the rows of a small workgroup, and the last is short', () => {
    expect(costs('data[at.y * 100 + at.x] = 1;', { size: '4, 10' })).toEqual([[2, 10, 5]]);
  });

  test.each([4, 32, 128])('lanes meet again after a call on subgroups of %i', (subgroupSize) => {
    const body = 'if (i % 2 == 0) { _ = subgroupAdd(i); } data[i] = 1;';
    expect(costs(body, { head: 'enable subgroups;', size: '128', subgroupSize })).toEqual([[4, 16, 16]]);
  });
});

describe('banks', () => {
  const transpose = (width) =>
    costs('tile[at.y][at.x] = 1; workgroupBarrier(); let x = tile[at.x][at.y];', {
      head: `var<workgroup> tile: array<array<f32, ${width}>, 32>;`,
      size: '32, 32',
    });

  test('a transposed tile conflicts 32 ways, unless it is padded', () => {
    expect(transpose(32).flat()).toEqual([32, 32, 32, 32, 1024, 32]);
    expect(transpose(33).flat()).toEqual([32, 32, 32, 32, 32, 32]);
  });

  test.each([
    ['a broadcast', 'f32', 'let x = cells[3];', [1, 1, 1]],
    ['two words of one bank', 'f32', 'let x = cells[32 * (i % 2)];', [1, 2, 1]],
    ['stride 2', 'f32', 'let x = cells[2 * i];', [1, 2, 1]],
    ['vectors side by side', 'vec4f', 'let x = cells[i];', [1, 4, 4]],
    ['one component of vectors', 'vec4f', 'let x = cells[i].y;', [1, 4, 1]],
    ['atomic updates of four words', 'atomic<u32>', 'atomicAdd(&cells[i % 4], 1);', [1, 8, 1]],
    ['an atomic load of one word', 'atomic<u32>', '_ = atomicLoad(&cells[0]);', [1, 1, 1]],
  ])('%s', (_, type, body, expected) => {
    expect(costs(body, { head: `var<workgroup> cells: array<${type}, 64>;` })).toEqual([expected]);
  });
});

describe('branches', () => {
  test.each([
    ['whole warps', 'if (i < 32) {}', 0, 1],
    ['odd and even', 'if (i % 2 == 0) {} else {}', 2, 1 / 2],
    ['four clauses', 'switch (i % 4) { case 0 {} case 1 {} case 2 {} default {} }', 2, 1 / 4],
    // The first warp tests 4 times, and lane 0 alone comes to the last 3. The second warp tests once.
    ['one long loop', 'for (var k = 0u; k < select(0u, 3u, i == 0); k++) {}', 1, 67 / (6 * 32)],
  ])('%s', (_, body, splitBranches, share) => {
    expect(model(body, { size: '64' }).totals).toMatchObject({ splitBranches, activeShare: share });
  });

  test('each way has its own share', () => {
    const [{ ways }] = model('if (i < 8) {}').patterns;
    expect(ways.map((way) => activeShare([way]))).toEqual([3 / 4, 1 / 4]);
  });
});

test('a warp that the budget or a fault cuts short is not counted', () => {
  const totals = { segments: 4, fewestSegments: 4 };
  expect(model('data[i] = 1;', { size: '64', most: 64 + 40 })).toMatchObject({ workgroups: 0, totals });
  const faulty = model('data[select(i, 100000u, i == 40)] = 1;', { size: '64' });
  expect(faulty).toMatchObject({ workgroups: 0, totals, fault: { kind: 'out-of-bounds' } });
});

test("a warp's visits give each lane's address", () => {
  const { program, dispatch } = prepare('if (i % 2 == 1) { data[i] = 1; }', { size: '64' });
  const { id } = model('if (i % 2 == 1) { data[i] = 1; }', { size: '64' }).patterns[1];
  const visits = visitsOfWarp(program, dispatch, { workgroup: 0, lane: 40, id }, 1e6);
  expect(visits).toEqual([Array.from({ length: 32 }, (_, i) => (i % 2 ? 4 * (32 + i) : -1))]);
});
