/** An assignment, the kinds of answer that it gets, and a class made of them. */
import { handIn } from '../../src/assignment';
import { encodeLink } from '../../src/project';

export const kernel = (body, helpers = '') => `@group(0) @binding(0) var<storage> x: array<u32>;
@group(0) @binding(1) var<storage, read_write> total: array<atomic<u32>>;
${helpers}
@compute @workgroup_size(64)
fn sum(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  ${body}
}
`;

const ADD = 'if (id.x < arrayLength(&x)) { atomicAdd(&total[0], x[id.x]); }';
const grouped = (barrier) =>
  kernel(
    `if (id.x < arrayLength(&x)) { part[lane] = x[id.x]; }
  ${barrier}
  if (lane == 63u) { var all = 0u; for (var i = 0u; i < 64u; i++) { all += part[i]; } atomicAdd(&total[0], all); }`,
    'var<workgroup> part: array<u32, 64>;',
  );

export const SOLUTION = grouped('workgroupBarrier();');
export const STARTER = kernel('atomicAdd(&total[0], x[0] * 0u);');

export const host = (before = '') => `import { sum } from './sum.wgsl';
export async function run({ x }, gpu) {
  ${before}
  const total = gpu.array(new Uint32Array(1));
  gpu.run(sum, { x, total }, { threads: x.length });
  return { total: await total.read() };
}
`;

const MAIN = `import { experiment, param } from 'kernelpad';
import { run } from './host.ts';

export default experiment({
  params: { n: param.int(100, { min: 1, max: 1000 }) },
  input: ({ params, random }) => ({ x: random.u32(params.n, 1e6).map((value) => value + 1) }),
  cpu: ({ x }) => ({ total: Uint32Array.of(x.reduce((a, b) => a + b, 0)) }),
  gpu: run,
});
`;

/** Worth 1 + 2 + 3 points, and 1 for the goal. */
export const assignment = (settings = {}, files = {}) => ({
  name: 'Sum',
  params: {},
  data: [],
  files: {
    'README.md': '# Sum\n\nAdd up `x`.\n',
    'main.ts': MAIN,
    'host.ts': host(),
    'sum.wgsl': STARTER,
    'sum.solution.wgsl': SOLUTION,
    'assignment.json': JSON.stringify({
      id: 'sum',
      cases: [
        { name: 'One group', params: { n: 64 } },
        { name: 'Two groups', params: { n: 128 }, points: 2, goals: [{ count: 'storageAtomics', atMost: 2 }] },
        { name: 'A prime', params: { n: 101 }, points: 3, private: true },
      ],
      ...settings,
    }),
    ...files,
  },
});

/** What Hand in gives, with `files` changed in it. */
export function handedIn(files, name = 'A student', project = assignment()) {
  const copy = handIn(project, name);
  return { ...copy, files: { ...copy.files, ...files } };
}

export const linkOf = (files, name = undefined) => `https://example.org/kernelpad/${encodeLink(handedIn(files, name))}`;

const WRONG = kernel('if (id.x < arrayLength(&x)) { atomicAdd(&total[0], x[id.x] + 1u); }');
const wgsl =
  (text, others = {}) =>
  (mark) =>
    linkOf({ 'sum.wgsl': `${text}// ${mark}\n`, ...others });
const right = wgsl(SOLUTION);

/** For each kind: its answer, and the verdict, points and reason that it earns. */
export const KINDS = {
  right: [right, 'pass', 7, /^$/],
  wrapped: [(mark) => `<p>Done: <a href="${right(mark)}">my link</a>, thanks</p>`, 'pass', 7, /^$/],
  slow: [wgsl(kernel(ADD)), 'fail', 6, /^Two groups: .*at most 2/],
  wrong: [wgsl(WRONG), 'fail', 0, /^One group: .*total/],
  untouched: [wgsl(STARTER), 'fail', 0, /^One group/],
  unbounded: [wgsl(SOLUTION.replace('if (id.x < arrayLength(&x))', '')), 'fail', 4, /^A prime: .*sum\.wgsl:6/],
  racy: [wgsl(grouped('')), 'fail', 0, /part/],
  endless: [wgsl(kernel(`var i = 0u; while (x[0] > 0u) { i++; } ${ADD}`)), 'fail', 0, /loop/],
  broken: [wgsl(kernel('let a = ;')), 'error', 0, /sum\.wgsl:6/],
  checker: [wgsl(WRONG, { 'main.ts': MAIN.replace('gpu: run,', 'gpu: run, check: () => true,') }), 'fail', 0, /total/],
  reference: [wgsl(STARTER, { 'main.ts': MAIN.replace('a + b', '0') }), 'fail', 0, /total/],
  hostCode: [
    wgsl(STARTER, { 'host.ts': host('return { total: Uint32Array.of(x.reduce((a, b) => a + b)) };') }),
    'fail',
    0,
    /total/,
  ],
  cases: [
    wgsl(WRONG, { 'assignment.json': '{"editable":["main.ts"],"cases":[{"name":"a","params":{"n":0},"points":99}]}' }),
    'fail',
    0,
    /total/,
  ],
  solution: [wgsl(`import package::sum::solution::sum;\n`), 'error', 0, /./],
  cut: [(mark) => right(mark).slice(0, -40), 'error', 0, /cut short/],
  damaged: [(mark) => right(mark).replace(/.{8}(?=.{50}$)/, 'AAAAAAAA'), 'error', 0, /damaged/],
  absent: [() => '', 'error', 0, /^Nothing was handed in/],
};

/** Every third student gets it right, and the others take the kinds in turn. */
export function classOf(size, kinds = Object.keys(KINDS)) {
  let turn = 0;
  return Array.from({ length: size }, (_, i) => {
    const kind = i % 3 ? kinds[turn++ % kinds.length] : 'right';
    const [answer, verdict, points, reason] = KINDS[kind];
    return { name: `Student ${i + 1} ${kind}`, answer: answer(i), verdict, points, reason };
  });
}

export const csvOf = (rows, delimiter = ',') =>
  rows
    .map((row) => row.map((cell) => (/[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join(delimiter))
    .join('\r\n');

export const tableOf = (students) => csvOf([['Name', 'Link'], ...students.map(({ name, answer }) => [name, answer])]);
