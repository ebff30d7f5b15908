/** Results with every part that a dashboard draws, as from a fast GPU. */
const timing = (ms, gpu = true) => ({
  wallMs: ms,
  repeats: 9,
  minMs: ms / 2,
  maxMs: 2 * ms,
  quartilesMs: [ms, ms],
  coldMs: 4 * ms,
  endToEndMs: ms,
  ...(gpu && { computeMs: ms / 2, uploadMs: ms / 4, waitMs: ms / 4, dispatches: 1 }),
});

const readings = (ms) => [
  { name: 'cpu', device: 'cpu', verdict: 'pass', reference: true, timing: timing(8 * ms, false) },
  { name: 'gpu', device: 'gpu', verdict: 'pass', timing: timing(ms) },
];

const profile = (ms) => ({
  wallMs: ms,
  activities: [
    { kind: 'kernel', name: 'twice', file: 'main.ts', line: 10, calls: 1, totalMs: ms / 2, criticalMs: ms / 2 },
    {
      kind: 'readback',
      name: 'read',
      span: ['finish'],
      calls: 1,
      bytes: 400,
      totalMs: ms / 2,
      criticalMs: ms / 2,
      waiting: { count: 1, ms, causes: [{ activity: 0, ms: ms / 2 }] },
    },
  ],
  events: [
    { activity: 0, lane: 'gpu', start: 0, end: ms / 2, calls: 1, critical: true },
    { activity: 1, lane: 'transfer', start: ms / 2, end: ms, calls: 1 },
  ],
});

const adapter = { name: 'Example 9000', vendor: 'example', software: false, features: ['timestamp-query'] };

export function exampleResults(code, ms = 16) {
  const [cpu, gpu] = readings(ms).map((reading) => ({ ...reading, summary: { sum: 12, sizes: [1, 2] } }));
  const common = { version: 1, params: { n: 100 }, seed: 1, adapter, browser: 'Chrome 140' };
  return {
    author: 'Lab 3',
    code,
    report: {
      ...common,
      verdict: 'pass',
      problems: [],
      variants: [cpu, { ...gpu, profile: profile(ms), kernels: [{ name: 'twice', calls: 1, totalMs: ms / 2 }] }],
      notes: ['Read 100 numbers.'],
      needs: [],
      files: [],
    },
    sweep: {
      ...common,
      params: {},
      state: 'done',
      axes: [{ name: 'n', role: 'input', values: [1, 8, 64], scale: 'log' }],
      variants: [cpu, gpu].map(({ name, device }) => ({ name, device })),
      points: [1, 8, 64].map((n) => ({ at: { n }, verdict: 'pass', problems: [], variants: readings(n) })),
    },
  };
}

const ODD_VALUES = [null, 0, -1, 1e-320, 1e9, 1e308, 2.5, '', 'constructor', 'x'.repeat(5000), [], {}, [[]], true];

/** Every copy of `value` with one part, at any depth, taken away or replaced by something odd. */
export function* mutationsOf(value) {
  if (typeof value !== 'object' || !value) return;
  const put = (key, part) => (Array.isArray(value) ? value.with(Number(key), part) : { ...value, [key]: part });
  for (const key of Object.keys(value)) {
    for (const odd of [undefined, ...ODD_VALUES]) yield put(key, odd);
    for (const part of mutationsOf(value[key])) yield put(key, part);
  }
}
