import { button, doubling, field, finished, linkTo, run as runOnPage, showTab } from './page-driver';
import { edited, expect, sample, test } from './support';
import { experiment, outcome, PASS, variant } from './support/experiments';

/**
 * An experiment with a reference and a `threads` variant, whose body starts on line 7 of main.ts. `loops` is loops.ts,
 * from line 2, and is imported as `loops`. `meet` there holds a thread until all `count` have come.
 */
function threaded(body, loops, reference = '() => 1') {
  const files = experiment(
    `params: { threads: param.threads(3), schedule: param.choice('static', ['static', 'dynamic'], { role: 'cpu' }) },
    cpu: { reference: ${reference},
    async threads(_, { threads, params, progress }) {
    ${body} } },`,
  );
  const meet = 'const meet = (came, count) => { Atomics.add(came, 0, 1); while (Atomics.load(came, 0) < count); };';
  return {
    ...files,
    'main.ts': `import * as loops from './loops'; ${files['main.ts']}`,
    'loops.ts': `${meet}\n${loops}`,
  };
}

const TOGETHER = `const data = await threads.share({ came: new Int32Array(1), count: threads.count, list: [1] });
  threads.for(threads.count, loops.body, data); return 1;`;

const COUNTING = threaded(
  `const data = await threads.share({ visits: new Int32Array(1000), byThread: new Int32Array(threads.count) });
  for (let length = 0; length <= 1000; length++)
    for (const grain of [1, 7, 300]) threads.for(length, loops.visit, data, { schedule: params.schedule, grain });
  return { visits: data.visits, total: data.byThread.reduce((sum, count) => sum + count) };`,
  `export function visit({ visits, byThread }, start, end, thread) {
    for (let i = start; i < end; i++) { visits[i]++; byThread[thread]++; }
  }`,
  '() => ({ visits: Int32Array.from({ length: 1000 }, (_, i) => 3 * (1000 - i)), total: 3 * 500500 })',
);

for (const schedule of ['static', 'dynamic']) {
  test(`thousands of ${schedule} loops each visit every index once`, async ({ run, session }) => {
    for (const threads of [1, 5, 2]) {
      const report = await run(COUNTING, { params: { threads, schedule }, repeats: 3 });
      expect(outcome(report)).toEqual(PASS);
      expect(variant(report, 'threads').threads).toBe(threads);
    }
    expect((await session.exportFile('visits.npy')).length).toBeGreaterThan(4000);
  });
}

test('threads run at the same time, and their console lines arrive once', async ({ run }) => {
  const files = threaded(
    TOGETHER,
    'export const body = ({ came, count }, start) => { meet(came, count); console.log(start); };',
  );
  const lines = [];
  const report = await run(files, { onEvent: (event) => event.type === 'log' && lines.push(event.line) });
  expect(outcome(report)).toEqual(PASS);
  expect(variant(report, 'threads').note).toContain('on 3 threads');
  expect(lines.map(({ text, file, line }) => `${file}:${line} ${text}`).sort()).toEqual(
    [0, 1, 2].map((start) => `loops.ts:2 ${start}`),
  );
});

test('with the dynamic schedule, the others take over from a thread that is held up', async ({ run }) => {
  const files = threaded(
    `const done = await threads.share(new Int32Array(1));
    threads.for(40, loops.body, done, { schedule: 'dynamic' }); return 1;`,
    'export function body(done, start, end) { if (start) Atomics.add(done, 0, end - start); else while (Atomics.load(done, 0) < 39); }',
  );
  expect(outcome(await run(files))).toEqual(PASS);
});

test('a parameter of the threads runs their variant again, and not the reference', async ({ run }) => {
  const slowly = (name) => `console.log('${name}'); for (const end = Date.now() + 300; Date.now() < end; );`;
  const files = threaded(
    `${slowly('threads')} threads.for(9, loops.body, await threads.share({}), { schedule: params.schedule }); return 1;`,
    'export function body() {}',
    `() => { ${slowly('reference')} return 1; }`,
  );
  const ran = async (params) => {
    const names = [];
    await run(files, { params, onEvent: (event) => event.type === 'log' && names.push(event.line.text) });
    return names;
  };
  expect(await ran({ threads: 2 })).toEqual(['reference', 'threads']);
  expect(await ran({ threads: 2 })).toEqual([]);
  expect(await ran({ threads: 3 })).toEqual(['threads']);
  expect(await ran({ threads: 3, schedule: 'dynamic' })).toEqual(['threads']);
});

test('starting the threads is not timed', async ({ run }) => {
  const loadSlowly = 'await new Promise((resolve) => setTimeout(resolve, 1500)); export function body() {}';
  const files = threaded('threads.for(9, loops.body, await threads.share({})); return 1;', loadSlowly);
  expect(variant(await run(files), 'threads').timing.coldMs).toBeLessThan(1500);
});

test('a check can run the variant again, twice at once and on other numbers of threads', async ({ run }) => {
  const check = `check: async (_, { rerun }) =>
    (await Promise.all([2, 4].map((threads) => rerun.variant(undefined, { threads })))).every(({ total }) => total === 3 * 500500),`;
  expect(outcome(await run(edited(COUNTING, 'main.ts', 'cpu: {', `${check} cpu: {`)))).toEqual(PASS);
});

test('threads that are replaced, to free what they were sent, work in the next repeat', async ({ run }) => {
  const large = TOGETHER.replace('list: [1]', 'untouched: threads.zeros(Uint8Array, 2 ** 29)');
  const files = threaded(large, 'export const body = ({ came, count }) => meet(came, count);');
  expect(outcome(await run(files, { repeats: 2 }))).toEqual(PASS);
});

const inHelper = (statement) =>
  `export function body(data, start, end, thread) { meet(data.came, data.count);\nif (thread === 2) { ${statement} } }`;
const loopOn = (call) => [`const data = await threads.share({});\nthreads.for(${call});`, 'export function body() {}'];
const atCall = (text) => ({ kind: 'usage', file: 'main.ts', line: 8, message: expect.stringContaining(text) });

const mistakes = {
  'an error in a helper': [TOGETHER, inHelper('throw new Error("né");'), { file: 'loops.ts', line: 3, message: 'né' }],
  'an error in the first thread': [TOGETHER, 'export function body() {\nnull.x; }', { file: 'loops.ts', line: 3 }],
  'a write that other threads would not see': [TOGETHER, inHelper('data.list[0] = 2;'), { file: 'loops.ts', line: 3 }],
  'a closure as the body': [...loopOn('9, () => {}, data'), atCall('exported')],
  'an async body': [loopOn('9, loops.body, data')[0], 'export async function body() {}', atCall('async')],
  'data that was not shared': [...loopOn('9, loops.body, { ...data }'), atCall('threads.share')],
  'a length that is not whole': [...loopOn('4.5, loops.body, data'), atCall('4.5')],
  'an unknown schedule': [...loopOn("9, loops.body, data, { schedule: 'guided' }"), atCall('guided')],
  'a Map in the data': ['\nawait threads.share({ seen: [new Map()] });', '', atCall('seen[0] is a Map')],
};

for (const [name, [body, loops, problem]] of Object.entries(mistakes)) {
  test(`${name} names its line`, async ({ run }) => {
    const report = await run(threaded(body, loops));
    expect(outcome(report)).toMatchObject({ verdict: 'error', problems: [{ variant: 'threads', ...problem }] });
  });
}

/** Doubles on a GPU, on threads, and in a reference that wastes half a second. `extra` goes into the loop's body. */
function withWastefulReference(extra = '') {
  const files = doubling(`params: { n: param.int(100), threads: param.threads(2) },
  cpu: {
    wasteful({ x }) { for (const end = Date.now() + 500; Date.now() < end; ); return { y: x.map((v) => 2 * v) }; },
    async threaded({ x }, { threads }) {
      const y = await threads.share(x);
      console.log('shared');
      threads.for(y.length, double, y);
      return { y };
    },
  },`);
  const body = `export function double(y, start, end) { for (let i = start; i < end; i++) y[i] *= 2; ${extra} }`;
  return { ...files, 'main.ts': files['main.ts'] + body };
}

test('the page states speed-ups against the threads, and not against a wasteful reference', async ({ page }) => {
  await page.goto(linkTo(withWastefulReference()));
  await runOnPage(page);
  await expect(page.getByRole('table', { name: 'Variants' })).toContainText('Speed-ups are against threaded');
  await field(page, 'CPU threads').fill('3');
  await runOnPage(page);
  await expect(page.getByRole('tabpanel')).toContainText('It ran on 3 threads.');
});

test('Stop ends threads that never return, and the next run works', async ({ page }) => {
  await page.goto(linkTo(withWastefulReference('while (y.length === 100);')));
  await button(page, 'Run').click();
  await showTab(page, 'Console');
  await expect(page.getByRole('tabpanel')).toContainText('shared');
  await button(page, 'Stop').click();
  await finished(page, 'Stopped');
  await field(page, 'n').fill('99');
  await runOnPage(page);
});

test('a page that is not isolated gets the same result on one thread, and says why', async ({ page }) => {
  await page.route('**/headless.html', async (route) =>
    route.fulfill({ contentType: 'text/html', body: await (await route.fetch()).text() }),
  );
  await page.goto('headless.html');
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(false);
  const run = (files) => page.evaluate((files) => window.kernelpad.run({ files, repeats: 1 }), files);
  const report = await run(COUNTING);
  expect(outcome(report)).toEqual(PASS);
  expect(variant(report, 'threads')).toMatchObject({ threads: 1, note: expect.stringContaining('isolated') });
  const [body, loops, problem] = mistakes['data that was not shared'];
  expect((await run(threaded(body, loops))).problems).toMatchObject([problem]);
});

const LARGE_ENOUGH_TO_SPLIT = {
  knapsack: { items: 60, maxWeight: 30_000 },
  'k-means': { n: 20_000, d: 3, k: 9, iterations: 20 },
  'marching-cubes': { size: 45 },
  'lava-flow': { size: 64, hours: 1, vents: '20,20,40; 40,24,40; 30,44,40' },
};

for (const [id, params] of Object.entries(LARGE_ENOUGH_TO_SPLIT)) {
  test(`${id} is right on three threads, in every repeat`, async ({ run }) => {
    const report = await run(sample(id), { params: { ...params, threads: 3 }, variants: ['threads'], repeats: 2 });
    expect(outcome(report)).toEqual(PASS);
    expect(variant(report, 'threads').threads).toBe(3);
  });
}
