/** The manual's examples, as written. A fragment gets the surroundings that its text implies, and a known answer. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from './support';
import { outcome, PASS } from './support/experiments';

const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];
const textOf = (page) => readFileSync(page, 'utf8');
const blocksOf = (page) => [...textOf(page).matchAll(/^```(?:ts|wgsl)\n(.*?)^```/gms)].map(([, code]) => code);

/** The block of a page that holds `part`. */
function block(name, part) {
  const found = blocksOf(`docs/${name}.md`).find((code) => code.includes(part));
  expect(found, `${name}.md has an example with ${part}`).toBeDefined();
  return found;
}

/** The files that a page's blocks name in their first line. */
const namedFiles = (page) =>
  Object.fromEntries(
    blocksOf(page).flatMap(
      (code) =>
        code
          .match(/^\/\/ (\w+\.(?:ts|wgsl))\n/)
          ?.slice(1)
          .map((name) => [name, code]) ?? [],
    ),
  );

const isWhole = (code) => code.includes('export default experiment(') && !code.includes('// ...');

for (const page of PAGES) {
  for (const main of blocksOf(page).filter(isWhole)) {
    test(`the experiment in ${page} passes`, async ({ run }) => {
      expect(outcome(await run({ ...namedFiles(page), 'main.ts': main }, { repeats: 0 }))).toEqual(PASS);
    });
  }
}

const TWICE = `@group(0) @binding(0) var<storage> x: array<f32>;
@group(0) @binding(1) var<storage, read_write> y: array<f32>;
@compute @workgroup_size(64) fn scale(@builtin(global_invocation_id) id: vec3u) { if (id.x < arrayLength(&y)) { y[id.x] = 2 * x[id.x]; } }
@compute @workgroup_size(64) fn sine(@builtin(global_invocation_id) id: vec3u) { if (id.x < arrayLength(&y)) { y[id.x] = sin(x[id.x]); } }`;

/** `code` stands in a GPU variant, between `before` and the `result` that must be `expected`. */
function variantOf({ top = '', before = '', code, result, expected, fields = '', files = {} }) {
  const [outside, inside] = code.includes('// In a GPU variant:')
    ? code.split('// In a GPU variant:')
    : [code.match(/^import .*/gm)?.join('\n') ?? '', code.replace(/^import .*/gm, '')];
  return {
    ...files,
    'main.ts': `import { compare, experiment, randomStream, view } from 'kernelpad';\n${top}\n${outside}
      const f32 = (...values) => Float32Array.from(values);
      export default experiment({ cpu: () => (${expected}), async gpu(_, gpu) { ${before}\n${inside}\nreturn ${result}; }, ${fields} });`,
  };
}

const FRAGMENTS = {
  'a fused sum': () => ({
    before: 'const input = { x: f32(1, 2, 6) };',
    code: block('toolkit', 'const mean'),
    result: 'spread',
    expected: '14',
  }),
  'a function as an operator': () => ({
    files: namedFiles('docs/toolkit.md'),
    before: `const at = (xs) => gpu.array(xs.map((x) => [x, 0, 0]), { type: 'vec3f' });
      const [points, queries] = [at([9, 8, 7, 6, 5, 4, 3, 2, 1]), at([0])];`,
    code: block('toolkit', 'const nearest'),
    result: 'nearest.indices',
    expected: 'Uint32Array.of(8, 7, 6, 5, 4, 3, 2, 1)',
  }),
  'a recorded step': () => ({
    before: 'const [y, h] = [gpu.array(f32(1)), 0.0005];',
    code: block('toolkit', 'const slope'),
    result: 'y',
    expected: 'f32(Math.exp(-1))',
  }),
  'a sparse product': () => ({
    before: `const [weights, x] = [f32(2, 3, 4), f32(10, 100)].map((data) => gpu.array(data));
      const [columns, rowStarts] = [[0, 1, 1], [0, 2, 3]].map((data) => gpu.array(Uint32Array.from(data)));`,
    code: block('toolkit', 'rowStarts'),
    result: 'y',
    expected: 'f32(320, 400)',
  }),
  'a sorted order': () => ({
    before: 'const keys = gpu.array(f32(3, 1, 2));',
    code: block('toolkit', 'values: order'),
    result: 'order',
    expected: 'Uint32Array.of(1, 2, 0)',
  }),
  'a stream': () => ({
    files: { 'k.wgsl': TWICE },
    top: "import { scale } from './k.wgsl';",
    before: 'const x = f32(1, 2);',
    code: block('streaming', 'gpu.stream'),
    result: 'y',
    expected: 'f32(2, 4)',
  }),
  'a split': () => ({
    files: { 'k.wgsl': TWICE },
    top: "import { sine } from './k.wgsl'; const x = Float32Array.from({ length: 999 }, (_, i) => i / 999);",
    code: block('streaming', 'gpu.split'),
    result: '{ y, indices: shares.gpu.indices + shares.cpu.indices }',
    expected: '{ y: x.map(Math.sin), indices: 999 }',
    fields: 'check: { absolute: 1e-3 }',
  }),
  'random draws': () => ({
    files: { 'k.wgsl': block('random', 'fn draw') },
    top: "import { draw } from './k.wgsl';",
    code: "const out = gpu.zeros('f32', 2); gpu.run(draw, { seed: 5, out }, { threads: 2 });",
    result: 'out',
    expected: 'f32(0, 1).map((index) => randomStream(5, index).nextUniform())',
  }),
  'named spans': () => ({
    files: {
      'k.wgsl': `@group(0) @binding(0) var<storage, read_write> keys: array<u32>;
        @group(0) @binding(1) var<uniform> bit: u32;
        @compute @workgroup_size(1) fn scatter() { keys[0] += bit; }`,
    },
    top: "import { scatter } from './k.wgsl';",
    before: "const n = 1, keys = gpu.zeros('u32', 1), sum = keys;",
    code: block('profiling', 'gpu.span'),
    result: 'total',
    expected: 'Uint32Array.of(48)',
  }),
  'tolerances for each output': () => ({
    code: '',
    result: '{ x: f32(1.0005), ids: Uint32Array.of(2, 1), steps: 5 }',
    expected: '{ x: f32(1), ids: Uint32Array.of(1, 2), steps: 4 }',
    fields: block('checking', 'outputs:'),
  }),
  'a check that runs both sides again': () => ({
    code: '',
    result: '_.steps === 1 ? 1 : 2',
    expected: '1',
    fields: `input: () => ({ steps: 9 }), ${block('checking', 'rerun.variant')}`,
  }),
  'the work of a kernel': () => ({
    code: '',
    result: '1',
    expected: '1',
    fields: `input: () => ({ x: f32(1) }), ${block('roofline', 'work:')}`,
  }),
  'printf and assert': () => ({
    files: {
      'k.wgsl': `@group(0) @binding(0) var<storage, read_write> out: array<f32>;
        const K = 3;
        ${block('debugging', 'fn pull')}
        @compute @workgroup_size(1) fn main(@builtin(local_invocation_index) i: u32) {
          let at = pull(vec3f(2, 0, 0), 8);
          let cluster = i;
          ${block('debugging', 'assert(cluster')}
          out[0] = at.x;
        }`,
    },
    top: "import { main } from './k.wgsl';",
    code: "const out = gpu.zeros('f32', 1); gpu.run(main, { out }, { threads: 1 });",
    result: 'out',
    expected: 'f32(2)',
  }),
};

for (const [name, fragment] of Object.entries(FRAGMENTS)) {
  test(`the example of ${name} gives its answer`, async ({ run }) => {
    expect(outcome(await run(variantOf(fragment()), { repeats: 0 }))).toEqual(PASS);
  });
}

const completed = (code, fields) => ({ 'main.ts': code.replace('// ...', fields) });

test('the example of a table reads one', async ({ run }) => {
  const fields = 'cpu: ({ points }) => points.data, expected: () => Float32Array.of(1, 2, 3, 4),';
  const data = [{ name: 'towns.csv', bytes: Buffer.from('longitude,name,latitude\n2,a,1\n4,b,3\n') }];
  expect(outcome(await run(completed(block('data', 'readTable'), fields), { data }))).toEqual(PASS);
});

test('the example of a view draws', async ({ run }) => {
  const output = '({ heat: { data: Float32Array.of(1, 2, 3, 4), shape: [2, 2] }, energy: Float32Array.of(1, 1) })';
  const files = completed(block('views', 'view.heatmap(heat'), `cpu: () => ${output}, gpu: () => ${output},`);
  expect(outcome(await run(files, { draw: true }))).toEqual(PASS);
});

test('every link in the manual leads to a file and a heading', () => {
  const anchorsOf = (page) =>
    [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [
      ...textOf(page)
        .replace(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
