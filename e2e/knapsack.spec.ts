import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { knownInstances } from '../bench/knapsack-instances';
import { bruteForce, instances } from '../test/knapsack/instances';
import { DATA, edited, expect, kernelpad, sample, test } from './support';

const files = sample('knapsack');
const VARIANTS = ['table', 'threads', 'textbook', 'batched', 'tuned'];

const attached = (name, text) => [{ name, bytes: new TextEncoder().encode(text) }];
const variant = (report, name) => report.variants.find((candidate) => candidate.name === name);
const verdicts = (report) => Object.fromEntries(report.variants.map(({ name, verdict }) => [name, verdict]));

function expectOptimum(report, optimum, names = VARIANTS) {
  expect(report.problems).toEqual([]);
  expect(report.variants).toMatchObject(names.map((name) => ({ name, verdict: 'pass', summary: { optimum } })));
}

for (const correlation of ['none', 'weak', 'strong']) {
  test(`every variant agrees on generated items with correlation ${correlation}`, async ({ run }) => {
    const report = await run(files, {
      preset: 'test',
      params: { correlation },
      defaultLimits: true,
      without: ['timestamp-query'],
      draw: true,
    });
    expectOptimum(report, report.variants[0].summary.optimum);
    const [textbook, batched, tuned] = report.variants.slice(2).map(({ summary }) => summary.percentOfTable);
    expect(textbook).toBe(100);
    expect(batched).toBeLessThan(50);
    expect(tuned).toBeLessThan(batched / 4);
  });
}

test('every variant agrees with brute force', async ({ run }) => {
  const property = fc.asyncProperty(instances(), fc.constantFrom(2, 3, 16), async ({ items, capacity }, subsets) => {
    const text = [[items.length, capacity], ...items].map((pair) => pair.join(' ')).join('\n');
    expectOptimum(
      await run(files, { data: attached('a.txt', text), params: { subsets } }),
      bruteForce(items, capacity),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test('decisions may span several buffers', async ({ run }) => {
  const report = await run(edited(files, 'tuned.ts', '2 ** 25', '100'), { preset: 'test' });
  expect(report.verdict).toBe('pass');
  expect(variant(report, 'batched').kernels.find(({ name }) => name === 'walk_back').calls).toBeGreaterThan(3);
});

for (const [bug, name, file, from, to, message] of [
  ['an exact fit is refused', 'textbook', 'textbook.wgsl', 'c >= item.weight', 'c > item.weight', /The optimum is/],
  ['the walk reads the wrong bits', 'tuned', 'tuned.wgsl', 's, lane * BITS', 's / 2u, lane * BITS', /chosen items/],
  ['the band is too thin', 'batched', 'plan.ts', 'Math.min(span.low, high)', 'high', /./],
]) {
  test(`the check fails when ${bug}`, async ({ run }) => {
    const report = await run(edited(files, file, from, to), { preset: 'test', variants: [name] });
    expect(report.verdict).toBe('fail');
    expect(report.problems[0]).toMatchObject({ variant: name, message: expect.stringMatching(message) });
  });
}

test("a table is solved in its own units, and saved with the user's rows", async ({ run, session }) => {
  const data = attached('kit.csv', 'name,weight,value\ntent,0.4,8.5\n=pot,0.5,10\nrope,0.8,15.25\nmap,0.3,4\n');
  const report = await run(files, { data, params: { capacity: 1.1 }, draw: true });
  expectOptimum(report, 19.25);
  expect(variant(report, 'tuned').summary.weight).toBe(1.1);
  expect(new TextDecoder().decode(await session.exportFile('chosen.csv'))).toBe(
    "name,weight,value,chosen\ntent,0.4,8.5,0\n'=pot,0.5,10,0\nrope,0.8,15.25,1\nmap,0.3,4,1\n",
  );
});

test('the command line takes three files, and the chosen items are saved', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'knapsack-'));
  const data = Object.entries({ c: '11', p: '8\n10\n15\n4', w: '4\n5\n8\n3' }).flatMap(([part, text]) => {
    writeFileSync(join(folder, `a_${part}.txt`), text);
    return ['--data', join(folder, `a_${part}.txt`)];
  });
  const options = ['--software', '--repeats', '1', '--json', '--out', folder];
  const { stdout } = await kernelpad('run', 'knapsack', ...data, ...options);
  expectOptimum(JSON.parse(stdout), 19);
  expect(readFileSync(join(folder, 'chosen.csv'), 'utf8')).toBe('item,profit,weight\n3,15,8\n4,4,3\n');
  rmSync(folder, { recursive: true });
});

test('a variant that is too large is skipped, and a leaner one answers', async ({ run }) => {
  const report = await run(files, { params: { items: 300, memory: 0.001 } });
  expect(verdicts(report)).toMatchObject({ textbook: 'skipped', batched: 'skipped', tuned: 'pass' });
  expect(variant(report, 'textbook').note).toContain('"memory" allows 0.001 GB');

  const data = attached('heavy.txt', '3 100000000\n5 60000001\n4 50000000\n3 40000000');
  const heavy = await run(files, { data, defaultLimits: true, draw: true });
  expect(variant(heavy, 'textbook').note).toBe('One row takes 0.4 GB, and this GPU binds 0.134 GB at most.');
  expect(variant(heavy, 'tuned')).toMatchObject({ verdict: 'pass', summary: { optimum: 7 } });
});

test.describe('public instances', () => {
  const known = DATA ? knownInstances(DATA) : [];
  // Larger ones need a real GPU, and are in the benchmark.
  for (const { name, data, optimum, cells } of known.filter(({ cells }) => cells <= 1e8)) {
    test(name, async ({ run }) => {
      const variants = cells <= 1e7 ? VARIANTS : ['table', 'tuned'];
      expectOptimum(await run(files, { data, variants }), optimum, variants);
    });
  }
  for (const { name, data } of known.filter(({ fitsIn32Bits }) => !fitsIn32Bits)) {
    test(`${name} is refused`, async ({ run }) => {
      const { verdict, problems } = await run(files, { data });
      expect(verdict).toBe('error');
      expect(problems).toMatchObject([{ kind: 'limit', message: expect.stringContaining('32-bit') }]);
    });
  }
});
