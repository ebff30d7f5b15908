import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { loadShader } from '../../src/wgsl/shader';
import { DECLARATIONS, PLANTED } from './planted';
import { markedLines, simulate } from './simulate';

const kernel = (body, helpers = '', subgroups = false) => `${subgroups ? 'enable subgroups;' : ''}${DECLARATIONS}
${helpers}
@compute @workgroup_size(8)
fn main(@builtin(local_invocation_index) l: u32, @builtin(workgroup_id) group: vec3u) {
  let w = group.x;
  let g = w * 8 + l;
  ${body}
}`;

function check(code, aliases = {}, options = {}) {
  const words = () => Uint32Array.from({ length: 16 }, (_, i) => 3 * i + 1);
  const image = { bytes: new Uint8Array(64), format: 'r32uint', size: [8, 2, 1] };
  const values = {
    data: words(),
    out: words(),
    counts: words(),
    view: words(),
    particles: new Float32Array(64),
    image,
  };
  for (const [name, other] of Object.entries(aliases)) values[name] = values[other];
  return simulate(code, values, { races: true, workgroups: 2, subgroupSize: 4, loopBudget: 1000, ...options });
}

const linesOf = ({ first, second }) => [...new Set([first.line, second.line])].sort((a, b) => a - b);

describe.each(Object.entries(PLANTED))(
  '%s',
  (_, { body, helpers, subgroups, aliases, kind = 'race', element, says }) => {
    const version = (which) => kernel(body, helpers, subgroups).replace(/«(.*?)¦(.*?)»/g, which);

    test('is found on its lines', () => {
      const code = version('$1');
      const { findings, fault } = check(code, aliases);
      const problems = fault ? [...findings, fault] : findings;
      expect(problems.map((problem) => problem.kind)).toEqual([kind]);
      expect(fault ? [fault.line] : linesOf(findings[0])).toEqual(markedLines(code));
      expect(problems[0].message).toContain(says ?? 'Invocation (');
      if (element) expect(findings[0].element).toBe(element);
      if (!fault) expect(findings[0].first.invocation).not.toEqual(findings[0].second.invocation);
    });

    test('is gone once corrected', () => {
      const { findings, fault, coverage } = check(version('$2'), aliases);
      expect([findings, fault, coverage.workgroups]).toEqual([[], undefined, 2]);
    });
  },
);

test('a finding names both invocations, both lines and the element', () => {
  const code = kernel('if (g == 9) { vectors[3] = vec2u(1); }\nif (g == 12) { out[g] = vectors[3].x; }');
  const line = code.split('\n').length - 2;
  expect(check(code).findings).toMatchObject([
    {
      message: `Invocation (9, 0, 0) writes vectors[3].x on line ${line}, and invocation (12, 0, 0) reads vectors[3].x on line ${line + 1}. Nothing orders them. Put workgroupBarrier() between the two.`,
      first: { action: 'write', invocation: { workgroup: [1, 0, 0], lane: 1 } },
      second: { action: 'read', invocation: { workgroup: [1, 0, 0], lane: 4 } },
      count: 1,
    },
  ]);
});

test.each([
  ['total = 7; out[0] = 7;', 'same-value'],
  ['vectors[0].x = 7;', 'same-value'],
  ['total = w;', 'same-value'],
  ['for (var i = 0u; i < 2; i++) { total = i; workgroupBarrier(); }', 'same-value'],
  ['out[0] = w;', 'race'],
  ['out[0] = u32(g == 15);', 'race'],
  ['for (var i = min(l, 1); i < 2; i++) { total = i; }', 'race'],
  ['for (var i = w; i < 2; i++) { if (l == 0) { out[0] = i; } storageBarrier(); }', 'race'],
])('stores in `%s` are a %s', (body, kind) => {
  expect(check(kernel(body)).findings.map((finding) => finding.kind)).toEqual([kind]);
});

test('a race in an imported function is placed in its own file', () => {
  const files = {
    'sum.wgsl': '// Adds.\n\nfn add(p: ptr<workgroup, u32>) {\n  *p += 1;\n}',
    'main.wgsl':
      'import package::sum::add;\nvar<workgroup> n: u32;\n@compute @workgroup_size(2) fn main() { add(&n); }',
  };
  const { findings } = simulate(loadShader(files, 'main.wgsl'), {}, { races: true });
  expect(findings).toMatchObject([{ file: 'sum.wgsl', line: 4, element: 'n' }]);
});

test('bindings race only where they overlap, and f16 neighbours do not', () => {
  const code = `enable f16;
    @group(0) @binding(0) var<storage, read_write> a: array<f16>;
    @group(0) @binding(1) var<storage, read_write> b: array<f32>;
    @compute @workgroup_size(4) fn main(@builtin(local_invocation_index) l: u32) { a[l] = 1; b[l] = 2; }`;
  const bytes = new Uint8Array(32);
  const from = (start) => simulate(code, { a: bytes, b: bytes.subarray(start) }, { races: true }).findings;
  expect(from(8)).toEqual([]);
  expect(from(4)).toMatchObject([{ kind: 'race', element: 'a[2]' }]);
});

test('a large buffer is checked where it is touched', () => {
  const code = `@group(0) @binding(0) var<storage, read_write> a: array<u32>;
    @compute @workgroup_size(64) fn main(@builtin(global_invocation_id) id: vec3u) { a[(id.x % 100) << 20] = id.x; }`;
  const before = process.memoryUsage().arrayBuffers;
  const { findings } = simulate(code, { a: new Uint32Array(2 ** 27) }, { races: true, workgroups: 2 });
  expect(findings).toMatchObject([{ element: 'a[0]', count: 28 }]);
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 29 + 2 ** 23);
});

test('the pairs of lines are those that a comparison of all accesses gives', () => {
  const access = fc.record({
    array: fc.constantFrom('tile', 'data'),
    writes: fc.boolean(),
    mask: fc.constantFrom(1, 2, 0x100, 0x180, 0x8001, 0xffff),
    divisor: fc.constantFrom(1, 1, 2, 8),
    flip: fc.constantFrom(0, 0, 1),
  });
  const step = fc.oneof(
    access,
    access,
    fc.constantFrom('workgroupBarrier();', 'storageBarrier();', '_ = subgroupElect();'),
  );
  const top = kernel('').split('\n').length - 1;
  fc.assert(
    fc.property(fc.array(step, { maxLength: 7 }), (steps) => {
      const lines = steps.map((s) => {
        const cell = `${s.array}[(${s.array === 'tile' ? 'l' : 'g'} / ${s.divisor}) ^ ${s.flip}]`;
        return s.array ? `if (((${s.mask}u >> g) & 1) == 1) { ${s.writes ? `${cell} = g` : `_ = ${cell}`}; }` : s;
      });
      const events = [];
      const phases = { tile: 0, data: 0 };
      for (const [i, s] of [...steps, ...steps].entries()) {
        if (s === 'workgroupBarrier();') phases.tile++;
        if (s === 'storageBarrier();') phases.data++;
        for (let g = 0; g < 16 && s.array; g++) {
          const index = Math.floor((s.array === 'tile' ? g % 8 : g) / s.divisor) ^ s.flip;
          const cell = s.array === 'tile' ? `${g >> 3} ${index}` : index;
          if ((s.mask >> g) & 1) events.push({ ...s, g, cell, phase: phases[s.array], line: top + (i % steps.length) });
        }
      }
      const race = (a, b) =>
        a.cell === b.cell && a.g !== b.g && (a.writes || b.writes) && (a.g >> 3 !== b.g >> 3 || a.phase === b.phase);
      const pairs = events.flatMap((a) =>
        events.filter((b) => race(a, b)).map((b) => `${linesOf({ first: a, second: b })}`),
      );
      const { findings } = check(kernel(`for (var i = 0; i < 2; i++) { ${lines.join('\n')} }`, '', true));
      expect(findings.map((finding) => `${linesOf(finding)}`).sort()).toEqual([...new Set(pairs)].sort());
    }),
    { numRuns: 150 },
  );
});
