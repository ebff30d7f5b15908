import { expect, test } from 'vitest';
import { DebugSession } from '../../src/simulator/debug/session';
import { loadShader } from '../../src/wgsl/shader';

const DATA = '@group(0) @binding(0) var<storage, read_write> data: array<u32>;';

const SUM = `${DATA}
var<workgroup> sums: array<u32, 4>;
var<private> calls = 0u;
fn square(x: u32) -> u32 {
  calls++;
  return x * x;
}
@compute @workgroup_size(4)
fn main(@builtin(local_invocation_index) i: u32, @builtin(global_invocation_id) id: vec3u) {
  sums[i] = square(data[id.x]);
  workgroupBarrier();
  // Halves each round.
  for (var s = 2u; s > 0; s /= 2) {
    if (i < s) {
      let other =
        sums[i + s];
      sums[i] += other;
    }
    workgroupBarrier();
  }
  printf("sum %u", sums[0]);
}`;

const main = (body) => `${DATA}
@compute @workgroup_size(4) fn main(@builtin(local_invocation_index) i: u32) {
${body}
}`;

/** Gives a function that makes a move. Its options hold for the later moves too. */
function debug(code, { others = {}, length = 8, loopBudget } = {}) {
  const data = () => new Uint8Array(Uint32Array.from({ length }, (_, i) => i + 1).buffer);
  const session = new DebugSession({
    shader: loadShader({ 'k.wgsl': code, ...others }, 'k.wgsl'),
    entry: 'main',
    subgroupSize: 32,
    dispatch: () => ({ resources: { data: data() }, workgroups: [2, 1, 1], loopBudget }),
  });
  const request = { invocation: [0, 0, 0], breakpoints: {}, frame: 0, open: [] };
  return (move, options = {}, sliceMs = Infinity) => {
    const view = session.request({ ...Object.assign(request, options), move }, sliceMs);
    const values = Object.fromEntries(view.rows.map(({ name, text }) => [name, text]));
    return { ...view, values, line: view.stack[0]?.line };
  };
}

const at = (...lines) => ({ breakpoints: { 'k.wgsl': lines } });

test('steps go into, out of and over calls', () => {
  const move = debug(SUM);
  expect(move('start', { invocation: [5, 0, 0] })).toMatchObject({ line: 10, values: { workgroup_id: '[1, 0, 0]' } });
  expect(move('into')).toMatchObject({ stack: [{ function: 'square' }, { line: 10 }], values: { x: '6', calls: '0' } });
  expect(move('look', { frame: 1 }).values).toMatchObject({ i: '1', id: '[5, 0, 0]' });
  expect(move('out', { frame: 0 })).toMatchObject({ line: 11, values: { calls: '1', sums: '[25, 36, 49, 64]' } });
  move('start');
  const lines = Array.from({ length: 11 }, () => move('over').line);
  expect(lines).toEqual([11, 13, 13, 14, 15, 17, 19, 13, 14, 19, 13]);
  expect(move('continue')).toMatchObject({ status: 'ended', printed: ['sum 174'] });
});

test('one variable is shown in every lane, with those that wait elsewhere', () => {
  const move = debug(SUM);
  const seen = ({ lanes }) => lanes.map(({ state, at, value }) => `${state} ${at.line} ${value}`);
  const first = move('start', { ...at(17), across: 'Locals:main other' });
  expect(seen(first)).toEqual(['here 17 9', 'here 17 16', 'elsewhere 19 undefined', 'elsewhere 19 undefined']);
  expect(seen(move('continue', { across: 'Locals:main id 0' })).slice(0, 2)).toEqual(['here 17 0', 'elsewhere 19 1']);
  // The lane that is now followed is at the barrier already, and its step takes the others there.
  expect(move('look', { invocation: [1, 0, 0] }).line).toBe(19);
  expect(move('over')).toMatchObject({ line: 13, values: { sums: '[30, 20, 9, 16]' } });
});

test('a breakpoint stands for the statement on, around or after its line, within a function', () => {
  const move = debug(SUM);
  expect(move('start', at(2, 4, 7, 12, 16))).toMatchObject({ line: 5, idle: { 'k.wgsl': [2, 7] } });
  expect([1, 2, 3, 4].map(() => move('continue').line)).toEqual([13, 15, 15, undefined]);
  expect(move('start', { ...at(16), invocation: [3, 0, 0] }).status).toBe('ended');
  expect(move('start', { ...at(5), until: { file: 'k.wgsl', line: 19 } }).line).toBe(19);
});

test('breakpoints work in imported files', () => {
  const others = { 'lib.wgsl': '// Helpers.\n\nfn twice(x: u32) -> u32 {\n  let y = 2 * x;\n  return y;\n}' };
  const move = debug(`import package::lib::twice;\n${main('data[i] = twice(i);')}`, { others });
  expect(move('start', { invocation: [3, 0, 0], breakpoints: { 'lib.wgsl': [5] } })).toMatchObject({
    stack: [
      { file: 'lib.wgsl', line: 5 },
      { file: 'k.wgsl', line: 4 },
    ],
    values: { y: '6' },
  });
});

test('a large binding unfolds in ranges, and shows what was written', () => {
  const move = debug(main('data[300 + i] = 7;\nlet f = vec2f(0.1, -1e30);\nreturn;'), { length: 5000 });
  const open = ['', ' 0…4095', ' 0…4095 256…511', ' 0…4095 256…511 32…47'].map((path) => `Bindings data${path}`);
  const { values, rows } = move('start', { ...at(5), open });
  expect(values).toMatchObject({ '[299]': '300', '[300]': '7', f: '[0.1, -1e+30]' });
  expect(rows.length).toBeLessThan(70);
});

test.each([
  ['assert', 'let j = 2 * i;\nassert(j != 4);', { invocation: [2, 0, 0], line: 4, values: { j: '4' } }],
  ['out-of-bounds', 'let j = 3 * i;\ndata[j] = 0;', { invocation: [3, 0, 0], line: 4, values: { j: '9' } }],
  ['race', 'if (i == 0) { return; }\nworkgroupBarrier();', { invocation: [1, 0, 0], line: 4 }],
  ['endless-loop', 'var n = 0;\nwhile (i == 1) { n++; }', { invocation: [1, 0, 0], values: { n: '100' } }],
])('a fault of kind %s shows its invocation just before it', (kind, body, expected) => {
  const move = debug(main(body), { loopBudget: 100 });
  move('start');
  const view = move('continue');
  expect(view).toMatchObject({ status: 'fault', fault: { kind, line: 4 }, ...expected });
  expect(view.values.data).toBe('[1, 2, 3, 4, 5, 6, 7, 8]');
  expect(move('over').status).toBe('fault');
});

test('an endless loop gives way, and can be paused', () => {
  const move = debug(main('var n = 0;\nwhile (true) { n++; }'));
  move('start');
  expect(move('continue', {}, 0).status).toBe('running');
  for (let i = 0; i < 10; i++) move('resume', {}, 0);
  expect(move('look')).toMatchObject({ status: 'paused', line: 4, values: { n: '5' } });
});

test('an invocation outside the dispatch is refused', () => {
  expect(() => debug(SUM)('start', { invocation: [8, 0, 0] })).toThrow('from (0, 0, 0) to (7, 0, 0), and no (8, 0, 0)');
});
