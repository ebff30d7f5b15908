/** A small assignment, as its teacher holds it. */
const HEAD = `const BINS = 4u;
@group(0) @binding(0) var<storage> x: array<u32>;
@group(0) @binding(1) var<storage, read_write> bins: array<atomic<u32>>;
`;

export const STARTER = `${HEAD}
@compute @workgroup_size(64)
fn count(@builtin(global_invocation_id) id: vec3u) {
  if (id.x >= arrayLength(&x)) { return; }
  // Count x[id.x].
}
`;

export const SOLUTION = `${HEAD}var<workgroup> own: array<atomic<u32>, BINS>;

@compute @workgroup_size(64)
fn count(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) lane: u32) {
  if (id.x < arrayLength(&x)) { atomicAdd(&own[x[id.x] % BINS], 1u); }
  workgroupBarrier();
  if (lane < BINS) { atomicAdd(&bins[lane], atomicLoad(&own[lane])); }
}
`;

const MAIN = `import { experiment, param } from 'kernelpad';
import { BINS, count } from './count.wgsl';

export default experiment({
  params: { n: param.int(100, { min: 1, max: 1000 }) },
  input: ({ params, random }) => ({ x: random.u32(params.n, 1000) }),
  cpu({ x }) {
    const bins = new Uint32Array(BINS);
    for (const value of x) bins[value % BINS]++;
    return { bins };
  },
  async gpu({ x }, gpu) {
    const bins = gpu.zeros('u32', BINS);
    gpu.run(count, { x, bins }, { threads: x.length });
    return { bins: await bins.read() };
  },
});
`;

const goal = { count: 'storageAtomics', atMost: 16, points: 3, advice: 'Count in the workgroup first.' };

export const histogram = (fields = {}) => ({
  'README.md': '# Histogram\n\nCount how many values fall into each of `BINS` bins.\n',
  'main.ts': MAIN,
  'count.wgsl': STARTER,
  'count.solution.wgsl': SOLUTION,
  'assignment.json': JSON.stringify({
    id: 'histogram',
    cases: [
      { name: 'One', params: { n: 1 } },
      { name: 'Many', params: { n: 256 }, points: 2, goals: [goal] },
      { name: 'Secret', params: { n: 777 }, points: 4, private: true },
    ],
    hints: ['Use `atomicAdd`.', 'Keep bins in workgroup memory.'],
    ...fields,
  }),
});
