import { expect, test } from 'vitest';
import { parse } from '../../src/wgsl/parse';
import { printsOf } from '../../src/wgsl/print/calls';
import { printText } from '../../src/wgsl/print/format';
import { checkableCode, plainCode } from '../../src/wgsl/print/plain';
import { loadShader } from '../../src/wgsl/shader';

const HEAD = `struct S { a: f32 } var<workgroup> n: atomic<u32>; var<private> calls: u32;
fn pure(x: u32) -> u32 { var y = x; y++; return y; } fn counted() -> u32 { calls++; return calls; }
fn through(p: ptr<function, u32>) -> u32 { *p = 1; return 0; }
fn main() { var i = 0i; var u = 0u; let f = 0f; let b = true; let v = vec3f(); let m = mat2x2f(); let s = S();\n`;
const withLine = (line) => parse(`${HEAD}${line}\n}`);

// The expected texts of C's own conversions are those of coreutils' printf.
test.each([
  ['"%d|%5d|%-5d|%05d|%+d", i, i, i, i, i', [-7, 42, 42, -42, 3], '-7|   42|42   |-0042|+3'],
  ['"%u %x %#X %08b %.3d", u, u, u, u, u', [4294967295, 255, 255, 5, 7], '4294967295 ff 0XFF 00000101 007'],
  [
    '"%f %.2f %.0f %8.3f %f", f, f, f, f, f',
    [1.5, 0.125, 2.5, -1, 2 ** 70],
    '1.500000 0.12 2   -1.000 1180591620717411303424.000000',
  ],
  [
    '"%e %.1e %g %g %g %g", f, f, f, f, f, f',
    [1234.5, 0, 100000, 1e6, 0.0001, 0],
    '1.234500e+03 0.0e+00 100000 1e+06 0.0001 0',
  ],
  ['"%f %f %v %v", f, f, f, f', [Number.NaN, -Infinity, Math.fround(0.1), -0], 'nan -inf 0.1 -0'],
  ['"%v %d %x", b, b, i', [1, 1, -1], 'true 1 ffffffff'],
  ['"%.1f %g", v, m', [1, 2, 3, 1, 2, 3, 4], '(1.0, 2.0, 3.0) ((1, 2), (3, 4))'],
  ['"100%% \\"é\\" // /* \\\\\\n"', [], '100% "é" // /* \\'],
])('printf(%s)', (args, numbers, text) => {
  const { prints, mistakes } = printsOf(withLine(`printf(${args}); // "`));
  expect(mistakes).toEqual([]);
  expect(printText(prints[0], numbers)).toBe(text);
});

test.each([
  ['printf("%d %d", i);', '"%d %d"', 'takes 2 values, but got 1'],
  ['printf("%d", i, u);', 'u', 'takes 1 value, but got 2'],
  ['printf("%d", v * 2);', 'v * 2', '%d is for integers, but v * 2 is vec3<f32>'],
  ['printf("%.2f", u);', 'u', '%.2f is for floats'],
  ['printf("%s", u);', '"%s"', '%s is not a conversion'],
  ['printf("50%");', '"50%"', '%% for a percent sign'],
  ['printf("%v", s);', 's', 'is a struct'],
  ['printf("%u", n);', 'n', 'atomicLoad'],
  ['printf(u);', 'u', 'needs a format'],
  ['printf("a);', '"a);', 'closing "'],
  ['let x = printf("a");', 'printf', 'gives no value'],
  ['let x = "a";', '"a"', 'WGSL has no strings'],
  ['assert(v > v);', 'v > v', 'all(...)'],
  ['assert(b, u);', 'u', 'needs a format'],
])('%s is refused', (line, marked, message) => {
  const module = withLine(line);
  const [mistake] = printsOf(module).mistakes;
  expect(mistake.message).toContain(message);
  expect(module.code.slice(mistake.start, mistake.end)).toBe(marked);
});

test('the code for diagnostics keeps its columns', () => {
  const module = withLine('printf("é %d", i); assert(b, "%f", oops);');
  expect(checkableCode(module).indexOf('oops')).toBe(module.code.indexOf('oops'));
  expect(checkableCode(module)).not.toMatch(/"|printf|assert/);
});

test.each([
  ['pure(u) + atomicLoad(&n)', false],
  ['counted()', true],
  ['through(&u)', true],
  ['atomicAdd(&n, 1)', true],
])('unguarded, the argument %s is evaluated: %s', (argument, isEvaluated) => {
  expect(plainCode(withLine(`printf("%u", ${argument});`)).includes('if false')).toBe(!isEvaluated);
});

test("calls pass through imports, beside another file's own assert", () => {
  const { module, locate } = loadShader(
    {
      'k.wgsl': 'import package::lib::half;\nfn main() {\nassert(half(2) == 1);\nprintf(\n"a // %d", 1); }',
      'lib.wgsl': 'fn assert(x: i32) {}\nfn half(x: i32) -> i32 { assert(x);\n\nprintf("x=%d", x); return x / 2; }',
    },
    'k.wgsl',
  );
  const { prints, mistakes } = printsOf(module);
  expect(mistakes).toEqual([]);
  expect(prints.map((print) => [print.kind, locate(print.line), printText(print, [5])])).toEqual([
    ['assert', { file: 'k.wgsl', line: 3 }, ''],
    ['printf', { file: 'k.wgsl', line: 4 }, 'a // 5'],
    ['printf', { file: 'lib.wgsl', line: 4 }, 'x=5'],
  ]);
});
