import { expect, test } from 'vitest';
import { shaderFromSource } from '../../src/wgsl/shader';

test.each([
  ['counts[0] = 1u;', ['counts']],
  ['counts[0] += 1u;', ['counts']],
  ['counts[0]++;', ['counts']],
  ['counts[0]--;', ['counts']],
  ['_ = counts[0];', []],
  ['var counts = 0u; counts++;', []],
])('a kernel with %s assigns to %j', (statement, names) => {
  const code = `@group(0) @binding(0) var<storage, read_write> counts: array<u32>;
    @compute @workgroup_size(1) fn main() { ${statement} }`;
  expect([...shaderFromSource('a.wgsl', code).entryPoints[0].assigned]).toEqual(names);
});
