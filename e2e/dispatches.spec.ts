import { expect, test } from './support';
import { experiment, OUT, outcome, PASS, script } from './support/experiments';

const steps = experiment(
  `cpu: () => ({ out: Uint32Array.of(1202, 1202, 1202, 1202) }),
  gpu(_, gpu) {
    const out = gpu.zeros('u32', 4);
    const size = gpu.array(Uint32Array.of(2, 1, 1));
    gpu.span('start', () => gpu.run(k.add, { out, step: 2 }, { indirect: size }));
    const twice = gpu.record(() => gpu.run(k.add, { out, step: 2 }, { threads: 4, constants: { WIDTH: 4 } }));
    twice.replay(600);
    return { out };
  },`,
  `${OUT} @group(0) @binding(1) var<uniform> step: u32; override WIDTH = 2;
  @compute @workgroup_size(WIDTH) fn add(@builtin(global_invocation_id) id: vec3u) { out[id.x] += step; }`,
);

test('the dispatches of the last run are listed, a window at a time', async ({ run, session }) => {
  expect(outcome(await run(steps))).toEqual(PASS);
  const { value } = await session.inspect('listDispatches', 'gpu');
  expect(value.total).toBe(601);
  expect(value.kernels).toEqual([{ name: 'add', file: 'k.wgsl', calls: 601, first: 0, last: 600 }]);
  expect(value.dispatches).toHaveLength(500);
  expect(value.dispatches.slice(0, 2)).toMatchObject([
    { indirect: true, workgroups: [2, 1, 1], span: ['start'], issuedAt: { file: 'main.ts', line: 8 } },
    { workgroups: [1, 1, 1], workgroupSize: [4, 1, 1], constants: { WIDTH: 4 }, span: [], issuedAt: { line: 9 } },
  ]);
  const rest = await session.inspect('listDispatches', 'gpu', { from: 599 });
  expect(rest.value.dispatches.map(({ index }) => index)).toEqual([599, 600]);
  expect((await session.inspect('describeDispatch', 'gpu', 7)).value).toMatchObject({ index: 7, call: 7 });
  expect((await session.inspect('describeDispatch', 'gpu', 601)).problem.message).toContain('has 601 dispatches');

  await run(script('@compute @workgroup_size(1) fn main() { out[0] = 1; }'));
  expect((await session.inspect('listDispatches', 'gpu')).value.problem.message).toContain('navigator.gpu');
});
