import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KernelpadError, LimitError } from '../../src/gpu/errors';
import { UnsupportedError } from '../../src/simulator/errors';
import { useGpu } from '../../src/toolkit/typescript/runtime';
import { transformGpuFunctions } from '../../src/toolkit/typescript/transform';
import { declarations } from '../../src/wgsl/declarations';
import { TooDeepError } from '../../src/wgsl/depth';
import { BindingError, CompileError } from '../../src/wgsl/errors';
import { finalShader } from '../../src/wgsl/final';
import { guard } from '../../src/wgsl/guard';
import { complete } from '../../src/wgsl/language/completion';
import { format } from '../../src/wgsl/language/format';
import { hover } from '../../src/wgsl/language/hover';
import { outline } from '../../src/wgsl/language/navigation';
import { computeEntries, functionName } from '../../src/wgsl/parse';
import { conversionsOf, parseFormat, printText } from '../../src/wgsl/print/format';
import { checkableCode, plainCode } from '../../src/wgsl/print/plain';
import { loadShader } from '../../src/wgsl/shader';
import { sliceable } from '../../src/wgsl/slice';
import { standaloneModule } from '../../src/wgsl/standalone';
import { starterFor } from '../../src/wgsl/starter';
import { simulate } from '../simulator/simulate';
import { simulated } from '../toolkit/simulated';
import { fuzz } from './fuzz';

const KERNEL = readFileSync('test/fuzz/kernel.wgsl', 'utf8');
const ERRORS = [CompileError, TooDeepError, BindingError, KernelpadError, LimitError, UnsupportedError];
const buffers = () => ({ cells: new Float32Array(64), total: new Uint32Array(1) });
const load = (code) => loadShader({ 'k.wgsl': code }, 'k.wgsl');

test('reflection and the rewrites of WGSL', () =>
  fuzz(
    [KERNEL],
    (code) => {
      const shader = load(code);
      const { module } = shader;
      declarations({ 'k.wgsl': code }, 'k.wgsl');
      checkableCode(module);
      plainCode(module);
      guard(module, { loopBudget: 9, store: 'buffer', localCounters: false, firstSite: 1 });
      for (const entry of computeEntries(module)) sliceable(module, functionName(entry));
      standaloneModule(finalShader(shader));
      starterFor({ 'k.wgsl': code }, 'k.wgsl');
    },
    ERRORS,
    60,
  ));

test('WGSL imports', () => {
  const files = `import package::lib::{ Cell, half as part };\nfn f(c: Cell) -> f32 { printf("%f", c.m); return part(c.m); }
    |struct Cell { m: f32 }\nconst TWO = 2;\nfn half(x: f32) -> f32 @diagnostic(off, derivative_uniformity) { return x / TWO; }`;
  const link = ([own, lib = '']) => loadShader({ 'k.wgsl': own, 'lib.wgsl': lib }, 'k.wgsl').locate(3, 4);
  return fuzz([files], (text) => link(text.split('|')), ERRORS, 100);
});

test("the editor's answers", () =>
  fuzz(
    [KERNEL],
    (code) => {
      for (const ask of [complete, hover, outline]) ask({ 'k.wgsl': code }, 'k.wgsl', code.lastIndexOf('own') + 1);
      format(code);
    },
    [],
    30,
  ));

test("the simulator's compiler, and what it makes", () => {
  return fuzz([KERNEL], (code) => simulate(load(code), buffers(), { races: true, loopBudget: 100 }), ERRORS, 100);
});

test('printf formats', () =>
  fuzz(['%d%% of %-8.3f\\n\\"%08x\\" %+e %5g %u'], (text) => {
    const format = parseFormat(text);
    if (typeof format === 'string') return;
    const values = conversionsOf(format).map(() => ({ scalar: 'f32', columns: 1, rows: 1 }));
    const printed = printText({ format, values }, Array(values.length).fill(3));
    expect(printed.length).toBeLessThan(100 * (text.length + 1));
  }));

test('toolkit expressions', async () => {
  // A fault stays with its back end.
  const on = (block) => (text) => {
    const { gpu } = simulated();
    const [x, u] = [gpu.array(Float32Array.of(1.5, -2)), gpu.array(Uint32Array.of(7, 1))];
    return gpu[block](text, { x, u, h: 0.5, n: 2 }).read();
  };
  const maps = ['select(0, h, u > 7 && x < h) + x[n - i - 1] * f32(min(u, n) >> 1)'];
  await fuzz(maps, on('map'), ERRORS, 60);
  await fuzz(['(x(-1) + 2 * x + x(1)) / 4'], on('stencil'), ERRORS, 40);
});

const FUNCTION = `function f(x: f32, n: u32): f32 {
  'use gpu';
  let sum = 0.5;
  const pair = [x, 2.5];
  for (let k = 0; k < 3; k++) {
    if (k % 2 === 1 && !(n > 4)) continue;
    sum += Math.max(pair[1], x ** 2) * (n >>> 1 > 0 ? rate : -1);
  }
  return sum;
}`;

test("finding and checking 'use gpu' functions", () => {
  const file = `import { Cell, type Other } from './k.wgsl';\nconst rate = 1.0;\nexport ${FUNCTION}
    const g = { twice: (c: Cell, v: Array<f32>) => { "use gpu"; return f(c.m, 1) + v[0]!; } };`;
  return fuzz([file], (text) => transformGpuFunctions('main.ts', text, 'runtime'), ERRORS);
});

test("compiling 'use gpu' functions", () => {
  const { gpu } = simulated();
  const x = gpu.array(Float32Array.of(1.5, -2));
  const compile = (text) => {
    const [, site] = /__useGpu\((".*"), __args/.exec(transformGpuFunctions('main.ts', text, 'runtime')) ?? [];
    const marked = `(...args) => __useGpu(${site}, args, { rate: 0.5, Math })`;
    if (site) return gpu.map(new Function('__useGpu', `return ${marked}`)(useGpu), { x, n: 2 });
  };
  return fuzz([FUNCTION], compile, ERRORS, 100);
});

test.for([
  ['array<f32, SIDE>, 2>', 'array<f32>, 2>', 'needs a fixed size'],
  ['array<array<f32, SIDE>, 2>', 'array<f32>', 'needs a fixed size'],
  ['var own = array<vec2f, 2>()', 'var own: array<vec2f>', 'needs a fixed size'],
  ['ptr<function', 'ptr<3', 'needs an address space'],
  ['array<vec2f,', 'array<vec2f,'.repeat(5000), 'nested too deeply'],
  ['.at.y', '.y'.repeat(5000), 'nested too deeply'],
  ['length(own[1])', '('.repeat(5000), 'nested too deeply'],
  ['enable subgroups;', 'import package::constructor::thing; const A = thing;', /constructor/],
])('the kernel with %s changed is refused as a compile error', ([from, to, message]) => {
  const run = () => simulate(load(KERNEL.replace(from, to)), buffers());
  expect(run).toThrow(CompileError);
  expect(run).toThrow(message);
});

test("a type named as one of JavaScript's own members has a hover", () => {
  const code = KERNEL.replace('array<vec2f', '__proto__<vec2f');
  expect(hover({ 'k.wgsl': code }, 'k.wgsl', code.lastIndexOf('own') + 1).code).toBe('var own');
});

test("too long a chain in a 'use gpu' function is refused", () => {
  const text = FUNCTION.replace('[1]', '[1]'.repeat(5000));
  expect(() => transformGpuFunctions('main.ts', text, 'runtime')).toThrow('so long a chain');
});
