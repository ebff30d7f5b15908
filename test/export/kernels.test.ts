import { expect, test } from 'vitest';
import { kernelEntries } from '../../src/project/export/kernels';

const OUT = '@group(0) @binding(0) var<storage, read_write> out: array<atomic<u32>>;';
const exported = (wgsl) => kernelEntries({ files: { 'k.wgsl': wgsl } });
const finalBody = (body) =>
  exported(`${OUT}\n@compute @workgroup_size(1) fn main() {${body}}`)['k.wgsl'].split('main() ')[1];

test.each([
  ['\n  printf("a; b %u", 1u);\n  let a = 1;\n', '{\n  let a = 1;\n}'],
  [' assert(true); let a = 1; printf("x") ; ', '{ let a = 1; }'],
  [' for (printf("a"); false; printf("b")) {} ', '{ for (; false; ) {} }'],
  [' printf("a") /* why */; ', '{  /* why */; }'],
])('printf and assert are cut out of %j', (body, expected) => {
  expect(finalBody(body)).toBe(expected);
});

test('what a printf changes is still changed', () => {
  const body = finalBody(' printf("%u", atomicAdd(&out[0], 1u)); ');
  expect(body).toContain('atomicAdd(&out[0], 1u)');
  expect(body).not.toMatch(/printf|"|if false/);
});

test.each([
  ['', '8, 2 * 2', '[8, 4]'],
  ['@id(3) override N = 16u;', 'N', '[options.constants?.N ?? 16]'],
])('threads are divided by the size that %s @workgroup_size(%s) has', (head, size, expected) => {
  const module = exported(`${head} @compute @workgroup_size(${size}) fn main() {}`)['k.ts'];
  expect(module).toContain(`workgroupsOf(options, ${expected})`);
});

test('a size that is worked out from overrides takes workgroups only', () => {
  const module = exported('override N = 4u; @compute @workgroup_size(max(N, 64)) fn main() {}')['k.ts'];
  expect(module).toContain('options: ({ workgroups: Size }) &');
});

test('WGSL that cannot be exported is named with its line', () => {
  expect(() => exported('\n@compute @workgroup_size(1) fn main() { let = }')).toThrow(/^k.wgsl, line 2: /);
  expect(() => exported('fn helper() {}')).toThrow(/no .wgsl file with a @compute/);
});
