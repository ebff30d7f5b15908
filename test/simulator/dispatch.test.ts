import { expect, test } from 'vitest';
import { compile } from '../../src/simulator';
import { printText } from '../../src/wgsl/print/format';
import { shaderFromSource } from '../../src/wgsl/shader';
import { bytesOf, simulate } from './simulate';

const kernel = (
  body,
  declarations = '',
) => `@group(0) @binding(0) var<storage, read_write> out: array<u32>; ${declarations}
@compute @workgroup_size(2) fn main(@builtin(global_invocation_id) id: vec3u, @builtin(workgroup_id) group: vec3u) {
${body}
}`;

test('only the chosen workgroups run, and the coverage counts them', () => {
  const out = new Uint32Array(12);
  const code = kernel('out[id.x + 4 * id.z] = 1 + group.z;');
  const { coverage } = simulate(code, { out }, { workgroups: [2, 1, 3], only: [5, 0] });
  expect([...out]).toEqual([1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 3, 3]);
  expect(coverage).toEqual({ workgroups: 2, totalWorkgroups: 6, steps: 4 });
});

test.each(['', 'workgroupBarrier();'])('work is bounded by steps and by time: `%s`', (barrier) => {
  const run = (bound) =>
    simulate(kernel(`for (var i = 0; i < 9; i++) { ${barrier} }`), {}, { workgroups: [65535, 65535], ...bound });
  expect(run({ maxSteps: 200 }).coverage).toMatchObject({ workgroups: 10, stoppedBy: 'steps' });
  expect(run({ maxMs: 0 }).coverage.stoppedBy).toBe('time');
});

test('the loop budget is counted as on the GPU, and the longest loop is blamed', () => {
  const run = (body, loopBudget) =>
    simulate(kernel(body, 'fn spin() { for (var i = 0; i < 3; i++) {} }'), {}, { loopBudget }).fault;
  expect(run('for (var i = 0; i < 25; i++) { spin(); }', 100)).toBeUndefined();
  expect(run('for (var i = 0; i < 25; i++) { spin(); }', 99)).toMatchObject({ kind: 'endless-loop', line: 3 });
  expect(run('for (var i = 0; i < 2; i++) { workgroupBarrier(); }', 128)).toBeUndefined();
  expect(run('for (var i = 0; i < 3; i++) { workgroupBarrier(); }', 128)?.message).toContain('after 2 iterations');
});

test('a program starts afresh after a fault, and a divergent barrier is one without the race check', () => {
  const code = kernel(
    'n++; seen += 1; out[id.x] = n + seen; if (id.x < 5) { workgroupBarrier(); }',
    'var<private> n = 5u; var<workgroup> seen: u32;',
  );
  const shader = shaderFromSource('kernel.wgsl', code);
  expect(simulate(shader, { out: new Uint32Array(3) }, { workgroups: 2 })).toMatchObject({
    fault: {
      kind: 'out-of-bounds',
      message: expect.stringContaining('Invocation (3, 0, 0) used index 3 of out, whose length is 3.'),
    },
    coverage: { workgroups: 1, stoppedBy: 'fault' },
  });
  const out = new Uint32Array(6);
  expect(simulate(shader, { out }, { workgroups: 3 }).fault).toMatchObject({ kind: 'race', line: 3 });
  expect([...out]).toEqual([7, 8, 7, 8, 7, 8]);
  expect(() => simulate(shader, {})).toThrow("'out' needs a buffer");
});

test('printf reaches the caller, and a false assert ends the dispatch', () => {
  const lines = [];
  const print = (call, { global }, numbers) => lines.push(`${global[0]}: ${printText(call, numbers)}`);
  const code = kernel('printf("%v %v %.1f", id.xy, id.x > 0, 0.5);\nassert(id.x < 1, "x is %d", id.x);');
  const { fault } = simulate(code, {}, { workgroups: 2, print });
  expect(lines).toEqual(['0: (0, 0) false 0.5', '1: (1, 0) true 0.5', '1: x is 1']);
  expect(fault).toMatchObject({
    line: 4,
    message: expect.stringMatching(/\(1, 0, 0\) failed assert\(id.x < 1\).*x is 1/),
  });
});

test('an observer hears of each access and branch, with the turn that lanes share', () => {
  const [accesses, branches] = [[], []];
  const observer = { access: (...event) => accesses.push(event), branch: (...event) => branches.push(event) };
  const code = kernel('for (var i = id.x; i < 2; i++) { put(i); }', 'fn put(i: u32) { out[2 * i] = 1; }');
  const { program } = simulate(code, { out: new Uint32Array(4) }, { observe: true, observer });
  expect(program.sites[accesses[0][0]]).toMatchObject({
    line: 1,
    text: 'out[2 * i]',
    action: 'write',
    space: 'storage',
    bytes: 4,
  });
  expect(accesses.map(([, lane, address]) => `${lane}: ${address}`)).toEqual(['0: 0', '0: 8', '1: 8']);
  expect(accesses.map(([, , , turn]) => turn === accesses[0][3])).toEqual([true, false, true]);
  expect(branches.map(([, lane, taken]) => `${lane}: ${taken}`)).toEqual(['0: 1', '0: 1', '0: 0', '1: 1', '1: 0']);
});

test('stepping moves lanes in lockstep, and shows their frames and memory', () => {
  const code = kernel(
    `var pair = Pair(vec2f(1, 2), true);
    if (id.x == 1) {
      grow(&pair, 3);
    }
    tile[id.x] = pair.v.x;
    calls++;`,
    'struct Pair { v: vec2f, on: bool } var<workgroup> tile: array<f32, 2>; var<private> calls = 4; fn grow(p: ptr<function, Pair>, by: f32) { p.v *= by; }',
  );
  const program = compile(shaderFromSource('kernel.wgsl', code), 'main', { step: true });
  const stops = [];
  for (const pause of program.start({ resources: { out: bytesOf(new Uint32Array(1)) }, workgroups: [1, 1, 1] })) {
    const [stack, privates, memory] = [pause.stack(1), pause.privates(1), pause.workgroupMemory()];
    stops.push({ at: `${program.sites[pause.site].line}: ${pause.lanes}`, stack, privates, memory });
  }
  expect(stops.map(({ at }) => at)).toEqual(['3: 0,1', '4: 0,1', '5: 1', '1: 1', '7: 0,1', '8: 0,1']);
  const pair = { v: [1, 2], on: true };
  expect(stops[3].stack).toMatchObject([
    {
      function: 'grow',
      locals: [
        { name: 'p', value: pair },
        { name: 'by', type: 'f32', value: 3 },
      ],
    },
    { function: 'main', locals: [{ name: 'id', value: [1, 0, 0] }, { name: 'group' }, { name: 'pair', value: pair }] },
  ]);
  expect(stops[5]).toMatchObject({
    privates: [{ name: 'calls', value: 4 }],
    memory: [{ name: 'tile', value: [1, 3] }],
  });
});
