/**
 * For each lesson: why its starter fails, and a plausible wrong answer with why that fails. Where a goal or a tolerance
 * must leave room, `right` is another fair answer. Answers are edits to the solution, and a reason is the failing
 * case's kind and message.
 */
export const ANSWERS = {
  'first-kernel': {
    starter: /^mismatch: .*fahrenheit\[1\]/,
    wrong: ['divides whole numbers', /^mismatch/, ['convert.wgsl', '1.8', '(9 / 5)']],
  },
  bounds: {
    starter: /^out-of-bounds/,
    wrong: ['tests against the longer array', /^out-of-bounds/, ['changes.wgsl', '&rise', '&level']],
  },
  'two-dimensions': {
    starter: /^mismatch: .*mirrored\[1, 0\]/,
    wrong: ['skips rows by the height', /^(mismatch|race)/, ['mirror.wgsl', 'y * width', 'y * height']],
  },
  padding: {
    starter: /^mismatch/,
    wrong: [
      'keeps a vec3f that happens to be aligned, and so pads the end',
      /^mismatch/,
      ['energy.wgsl', 'velocity: array<f32, 3>', 'velocity: vec3f'],
    ],
  },
  transfers: {
    starter: /^goal: Bytes uploaded/,
    wrong: [
      'still uploads zeros',
      /^goal: Bytes uploaded/,
      ['clip.ts', "gpu.zeros('f32', quiet.length)", 'gpu.array(new Float32Array(quiet.length))'],
    ],
  },
  'staying-on-the-gpu': {
    starter: /^goal: Bytes uploaded/,
    wrong: ['reads the older array', /^mismatch/, ['simulate.ts', 'now.read()', 'next.read()']],
  },
  coalescing: {
    starter: /^goal: Memory segments/,
    wrong: ["strides by a workgroup's size", /^mismatch/, ['blend.wgsl', 'turn * threads', 'turn * 64']],
    right: [
      'strides within a workgroup',
      ['blend.wgsl', 'turn * threads + id.x', 'id.x / 64 * 64 * EACH + turn * 64 + id.x % 64'],
    ],
  },
  divergence: {
    starter: /^goal: Lanes active/,
    wrong: [
      'hides the branch in a select',
      /^goal: Branches/,
      [
        'scramble.wgsl',
        /let lefts.*?\n}/s,
        'let x = signal[id.x];\nscrambled[id.x] = select(scrambleRight(x), scrambleLeft(x), id.x % 2 == 0);\n}',
      ],
    ],
    right: [
      'gives an invocation both samples of a pair',
      [
        'scramble.wgsl',
        /let lefts.*?\n}/s,
        'let i = 2 * id.x;\nif (i < n) { scrambled[i] = scrambleLeft(signal[i]); }\nif (i + 1 < n) { scrambled[i + 1] = scrambleRight(signal[i + 1]); }\n}',
      ],
    ],
  },
  'workgroup-memory': {
    starter: /^goal: Storage reads/,
    wrong: ['has no barrier', /^race: .*tile/, ['average.wgsl', 'workgroupBarrier();', '']],
    right: [
      'loads a whole second tile for the halo',
      ['average.wgsl', 'GROUP + WINDOW - 1', '2 * GROUP'],
      ['average.wgsl', 'local < WINDOW - 1', 'true'],
    ],
  },
  race: {
    starter: /^race: .*level/,
    wrong: [
      'trusts a barrier across workgroups',
      /^race: .*level.*workgroup/,
      ['changes.wgsl', 'var<storage> level', 'var<storage, read_write> level'],
      [
        'changes.wgsl',
        /if \(i \+ 1.*/s,
        'let last = arrayLength(&level) - 1;\nlet next = level[min(i + 1, last)];\nstorageBarrier();\nif (i < last) { level[i] = next - level[i]; }\n}',
      ],
      ['rises.ts', 'rise.read()', 'level.slice(0, threads).read()'],
    ],
  },
  atomics: {
    starter: /^race: .*counts/,
    wrong: [
      'counts straight into storage',
      /^goal: Atomics on storage/,
      ['histogram.wgsl', '&tally[bin]', '&counts[bin]'],
    ],
    right: ['has small workgroups', ['histogram.wgsl', 'size(256)', 'size(64)']],
  },
  'tree-reduction': {
    starter: /^goal: Lanes active/,
    wrong: [
      'adds neighbours, at a growing stride',
      /^goal: Bank conflicts/,
      [
        'sum.wgsl',
        'tile[local] += tile[local + half];',
        'let gap = GROUP / 2 / half;\ntile[2 * gap * local] += tile[2 * gap * local + gap];',
      ],
    ],
    right: [
      'adds neighbours, from scattered lanes',
      ['sum.wgsl', 'if (local < half)', 'let gap = GROUP / 2 / half;\nif (local % (2 * gap) == 0)'],
      ['sum.wgsl', 'local + half', 'local + gap'],
    ],
  },
  compaction: {
    starter: /^mismatch/,
    wrong: ['takes a rank for an index', /^mismatch: .*kept/, ['compact.wgsl', 'ranks[i] - 1', 'ranks[i]']],
  },
  'tiled-product': {
    starter: /^goal: Storage reads/,
    wrong: ['has no second barrier', /^race: .*tile/, ['product.wgsl', '}\n    workgroupBarrier();', '}']],
    right: ['has small tiles', ['product.wgsl', '16u', '8u']],
  },
  'float-order': {
    starter: /^mismatch: .*totals/,
    wrong: ['has only two blocks', /^mismatch: .*totals/, ['totals.wgsl', '128u', '16384u']],
    right: ['has long blocks', ['totals.wgsl', '128u', '1000u']],
  },
  'fair-speedup': {
    starter: /^goal: Bytes read back/,
    wrong: [
      'only tidies the slow rival',
      /^mismatch: .*reads each value/,
      [
        'rival.ts',
        /sums\[i\] = .*/,
        'let sum = 0;\nfor (let k = 0; k < width; k++) sum += values[i + k];\nsums[i] = sum;',
      ],
    ],
  },
};
