import { createRandom } from '../src/experiment/random';
import { append, linkTo, replaceText } from './page-driver';
import { expect, test } from './support';
import { outcome, PASS } from './support/experiments';

const files = (text) => ({
  'main.ts': `import { cpuFor, experiment, f32, i32, std, u32, vec3f } from 'kernelpad';\n${text}`,
});

/** Runs `body`, which starts on line 3, for each of `x` on both sides. */
const loop = (body, { x = [0], n = x.length, size = 1, expected = undefined } = {}) =>
  files(`function body(i: i32, x: Uint32Array, out: Uint32Array) { 'use gpu';
${body}
}
const x = new Uint32Array(${JSON.stringify(x)});
export default experiment({
  cpu() { const out = new Uint32Array(${size}); cpuFor(${n}, body, x, out); return { out }; },
  gpu(_, gpu) { const out = gpu.zeros('u32', ${size}); gpu.for(${n}, body, x, out); return { out }; },
  ${expected ? `expected: () => ({ out: new Uint32Array(${JSON.stringify(expected)}) }),` : ''}
});`);

test('the hazards come out right on both sides', async ({ run }) => {
  const cases = [
    ['let s = 0.0; s += 0.25; s = s * 8', 'u32(s)', 2],
    ['let t = 0; t += 0.25', 'u32(t * 8)', 2],
    ['let p = 1; p *= f32(i + 2147483647); p *= f32(i + 4)', 'u32(p / 2 ** 30)', 8],
    ['const seven = i + 7', 'u32(seven / 2 * 10)', 35],
    ['', 'Math.floor(-seven / 2)', -4],
    ['', '-seven % 4', -3],
    ['const big = x[i]', 'u32(big + 2 < 5)', 1],
    ['', 'big * big', 1],
    ['', 'Math.floor(big / 3)', 1431655765],
    ['', 'u32(seven * 2147483647 < 2147483647)', 1],
    ['', 'big >>> 33', 2 ** 31 - 1],
    ['', 'u32(-seven < big)', 1],
    ['', 'Math.round(seven - 4.5)', 3],
    ['', 'i32(Math.pow(-1.0 * seven, 3))', -343],
    ['const v = vec3f(1, 2, seven).mul(2).add(vec3f(1))', 'u32(std.dot(v, v.zyx))', 115],
    ['', 'i > 0 ? x[i - 1] : 9', 9],
    ['const a = new Int32Array(4); for (let k = 0; k < a.length; k++) a[k] = k * k', 'a[seven - 4]', 9],
    ['const pair = { low: 1, high: seven }; pair.low += 2', 'pair.low + pair.high', 10],
  ];
  const body = cases.map(([before, value], k) => `${before}; out[${k}] = ${value};`).join('\n');
  const expected = cases.map((row) => row[2]);
  expect(outcome(await run(loop(body, { x: [2 ** 32 - 1], size: cases.length, expected })))).toEqual(PASS);
});

test('what cannot come out right is an error on its line', async ({ run }) => {
  for (const [body, message] of [
    ['out[0] = x[i] / 2;', 'Math.floor(a / b)'],
    ['out[0] = x[i] >> 1;', '>>>'],
    ['const v = vec3f(1) + vec3f(2);', 'a.add(b)'],
    ['const a = vec3f(1); const b = a; b.x = 2;', 'is a copy'],
    ['const a = vec3f(1); const b = a; a.x = 2; out[0] = u32(b.x);', 'has changed'],
    ['out[0] = u32(Math.random());', 'not supported'],
    ['let n: Imported = 0; out[0] = n;', 'What Imported stands for cannot be told'],
    ['switch (i) {}', 'switch is not supported'],
    ['out[0] = 5 % x[i];', 'by zero'],
    ['out[i + 1] = 1;', 'index 1 of out'],
  ]) {
    const { problems } = await run(loop(body));
    expect(problems[0], body).toMatchObject({ file: 'main.ts', line: 3, message: expect.stringContaining(message) });
  }
});

test('generated functions agree between the CPU and the GPU', async ({ run }) => {
  const random = createRandom(8);
  const pick = (list) => list[random.int(0, list.length - 1)];
  const make = (type, depth) => {
    if (!depth) return `${type}(${pick(['x[i]', 'x[15 - i]', 'i', random.int(0, 2 ** 31 - 1), random.int(0, 40)])})`;
    const [a, b] = [make(type, depth - 1), make(type, depth - 1)];
    return pick([
      ...['+', '-', '*', '&', '|', '^', '<<', type === 'u32' ? '>>>' : '>>'].map((op) => `(${a} ${op} ${b})`),
      `(${a} % (${b} & 4095 | 1))`,
      `Math.${pick(['floor', 'ceil', 'round', 'trunc'])}(${a} / (${b} & 4095 | 1))`,
      `Math.${pick(['min', 'max', 'imul'])}(${a}, ${b})`,
      `(${a} < ${make(pick(['i32', 'u32']), depth - 1)} ? ${b} : ~${b})`,
      `${type}(${make(pick(['i32', 'u32']), depth - 1)})`,
    ]);
  };
  const lines = Array.from({ length: 40 }, (_, k) => `out[i * 40 + ${k}] = ${make(pick(['i32', 'u32']), 2)};`);
  const x = [0, 1, 2 ** 31, 2 ** 32 - 1, ...random.u32(12)];
  expect(outcome(await run(loop(lines.join('\n'), { x, size: 640 })))).toEqual(PASS);
});

test('generated float functions agree between the CPU and the GPU', async ({ run }) => {
  const random = createRandom(9);
  const pick = (list) => list[random.int(0, list.length - 1)];
  // Each takes numbers from -1 to 1, and gives such a number without magnifying errors much.
  const forms = [
    ...['sin', 'cos', 'tanh', 'atan', 'asinh', 'abs'].map((name) => (a) => `Math.${name}(${a})`),
    ...['asin', 'atanh', 'sinh', 'tan'].map((name) => (a) => `Math.${name}(${a} / 2)`),
    ...['log', 'log2', 'log10', 'sqrt', 'cbrt', 'acosh'].map((name) => (a) => `Math.${name}(${a} + 3) / 3`),
    ...['exp', 'cosh', 'acos'].map((name) => (a) => `Math.${name}(${a} / 2) / 3`),
    ...['min', 'max', 'hypot'].map((name) => (a, b) => `Math.${name}(${a}, ${b}) / 2`),
    ...['+', '-', '*'].map((operator) => (a, b) => `(${a} ${operator} ${b}) / 2`),
    (a, b) => `Math.atan2(${a}, ${b} + 2)`,
    (a, b) => `Math.pow(${a} + 2, ${b}) / 3`,
    (a) => `(${a}) ** 3`,
    (a, b) => `std.mix(${a}, ${b}, 0.25)`,
    (a, b) => `std.clamp(${a}, -0.5, ${b})`,
    (a, b) => `std.normalize(std.cross(vec3f(${a}, 2, 0), vec3f(0, ${b}, 2))).y`,
    (a, b) => `std.distance(vec3f(${a}), vec3f(${b})) / 4`,
  ];
  const leaf = () => `(${pick(['x[i]', 'x[15 - i]', '-x[i]'])})`;
  const inner = () => `(${pick(forms)(leaf(), leaf())})`;
  const lines = forms.map((form, k) => `out[i * ${forms.length} + ${k}] = ${form(inner(), inner())};`);
  const report = await run(
    files(`function body(i: i32, x: Float32Array, out: Float32Array) { 'use gpu';\n${lines.join('\n')}\n}
export default experiment({
  input: ({ random }) => ({ x: random.f32(16, -1, 1) }),
  cpu({ x }) { const out = new Float32Array(${16 * lines.length}); cpuFor(16, body, x, out); return { out }; },
  gpu({ x }, gpu) { const out = gpu.zeros('f32', ${16 * lines.length}); gpu.for(16, body, x, out); return { out }; },
  check: { absolute: 2e-3 },
});`),
  );
  expect(outcome(report)).toEqual(PASS);
});

for (const simulator of [false, true]) {
  test(`three axes, atomics, aliases, filters and scans work on ${simulator ? 'the simulator' : 'WebGPU'}`, async ({
    run,
  }) => {
    const text = `type Count = u32;
function tally(id: vec3i, step: Count, total: Uint32Array, cells: Int32Array) { 'use gpu';
  std.atomicAdd(total, 0, step);
  cells[(id.z * 3 + id.y) * 2 + id.x] = id.x + 10 * id.y + 100 * id.z;
}
const cells = Int32Array.from({ length: 24 }, (_, k) => (k % 2) + 10 * ((k >> 1) % 3) + 100 * Math.floor(k / 6));
const rest = { odd: cells.filter((x) => x % 2), peaks: Int32Array.of(2, 2, 5, 5) };
export default experiment({
  expected: () => ({ total: Uint32Array.of(24 * 16777217), cells, ...rest }),
  cpu() {
    const out = { total: new Uint32Array(1), cells: new Int32Array(24) };
    cpuFor([2, 3, 4], tally, 16777217, out.total, out.cells);
    return { ...out, ...rest };
  },
  async gpu(_, gpu) {
    const out = { total: gpu.zeros('u32', 1), cells: gpu.zeros('i32', 24) };
    gpu.for([2, 3, 4], tally, 16777217, out.total, out.cells);
    const odd = await gpu.filter(out.cells, (x: i32) => { 'use gpu'; return x % 2 === 1; }).read();
    const larger = (a: i32, b: i32) => { 'use gpu'; return Math.max(a, b); };
    return { ...out, odd, peaks: gpu.scan(gpu.array(Int32Array.of(2, 1, 5, 3)), larger, { identity: 0 }) };
  },
});`;
    expect(outcome(await run(files(text), { simulator, checkRaces: true }))).toEqual(PASS);
  });
}

test('operators call other functions, and follow what they capture', async ({ run }) => {
  const report = await run(
    files(`let scale = 2;
const WEIGHTS = [0.5, 1.5];
function weigh(x: f32, i: i32) { 'use gpu'; return x * scale * WEIGHTS[i % 2]; }
const shifted = (x: f32, h: f32, i: i32) => { 'use gpu'; return weigh(x, i) + h; };
const x = new Float32Array([1, 2, 3, 4]);
const twice = (work) => [2, 3].map((value) => { scale = value; return work(); });
export default experiment({
  expected: () => ({ mapped: [new Float32Array([2, 7, 4, 13]), new Float32Array([2.5, 10, 5.5, 19])], top: new Float32Array([4]) }),
  cpu: () => ({ mapped: twice(() => x.map((value, i) => shifted(value, 1, i))), top: new Float32Array([4]) }),
  gpu: (_, gpu) => ({
    mapped: twice(() => gpu.map(shifted, { x: gpu.array(x), h: 1 })),
    top: gpu.reduce(gpu.array(x), (a, b) => { 'use gpu'; return Math.max(a, b); }, { identity: 0 }),
  }),
});`),
  );
  expect(outcome(report)).toEqual(PASS);
});

test("a fault on the GPU names the TypeScript's line", async ({ run }) => {
  const { problems } = await run(
    files(`export default experiment({ gpu(_, gpu) { gpu.for(5, (i, out) => { 'use gpu';
  std.atomicAdd(out, 0, out.length);
  out[i] = 1;
}, gpu.zeros('u32', 4)); return {}; } });`),
  );
  expect(problems[0]).toMatchObject({ kind: 'out-of-bounds', file: 'main.ts', line: 4 });
});

test('loops take structs, vectors and two axes, and stencils take windows', async ({ run }) => {
  const report = await run({
    'ball.wgsl': 'struct Ball { at: vec3f, hits: u32 }',
    ...files(`import { Ball } from './ball.wgsl';
function move(id: vec2i, balls: Ball[], steps: vec3f[], dt: f32) { 'use gpu';
  const k = id.y * 2 + id.x;
  balls[k].at = balls[k].at.add(steps[k].mul(dt));
  steps[k].y = Math.sqrt(balls[k].at.x);
  while (balls[k].hits < 3) balls[k].hits++;
}
const balls = () => [0, 1, 2, 3].map((k) => ({ at: [k, 0, 1], hits: 2 * k }));
const steps = () => Float32Array.from({ length: 12 }, (_, k) => k);
export default experiment({
  cpu() {
    const out = { balls: balls(), steps: steps(), sums: new Float32Array([3, 6, 5]) };
    cpuFor([2, 2], move, out.balls, out.steps, 0.5);
    return out;
  },
  gpu(_, gpu) {
    const out = { balls: gpu.array(balls(), { type: Ball }), steps: gpu.array({ data: steps(), shape: [4, 3] }, { type: 'vec3f' }) };
    gpu.for([2, 2], move, out.balls, out.steps, 0.5);
    const x = gpu.array(new Float32Array([1, 2, 3]));
    return { ...out, sums: gpu.stencil((x: f32[]) => { 'use gpu'; return x[0] + x[1] + x[2]; }, { x }, { boundary: 0 }) };
  },
});`),
  });
  expect(outcome(report)).toEqual(PASS);
});

test('the editor knows the types, and marks unsupported syntax', async ({ page }) => {
  await page.goto(linkTo(loop('out[i] = u32(std.length(vec3f(x[i]).add(1)));')));
  await append(page, "\nfunction odd(k: i32) { 'use gpu';\ndo {} while (k); }");
  await expect(page.locator('.squiggly-error')).toHaveCount(1);
  await page.keyboard.press('F8');
  await expect(page.locator('.marker-widget')).toContainText('do...while is not supported');
  await page.keyboard.press('Escape');
  await replaceText(
    page,
    "import type { u32 } from 'kernelpad';\nexport const half = (k: u32) => { 'use gpu'; return k >> 1; };",
  );
  await expect(async () => {
    await page.keyboard.press('F8');
    await expect(page.locator('.marker-widget')).toContainText('>>>', { timeout: 500 });
  }).toPass();
});
