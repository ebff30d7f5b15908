import { describe, expect, test } from 'vitest';
import { logScale } from '../../app/charts/log-scale';
import { rowsOf } from '../../app/profile/rows';
import { breakdown, explainTiming, longestShownMs, ticksUpTo } from '../../app/results/breakdown';
import {
  conditionsOf,
  differences,
  labelled,
  onOneAxis,
  overlaid,
  sideBySide,
} from '../../src/project/results/compare';
import { reportSchema } from '../../src/project/results/report-schema';
import { sweepSchema } from '../../src/project/results/sweep-schema';
import { adviceFor } from '../../src/report/advice';
import { chromeTrace } from '../../src/report/chrome-trace';
import { explainPath } from '../../src/report/critical-path';
import { formatValue } from '../../src/report/format';
import { explainGrid, explainLines, explainTrouble } from '../../src/report/sweep/findings';
import { tableOf } from '../../src/report/sweep/table';
import { spanTotals } from '../../src/report/timeline';
import { exampleResults, mutationsOf } from './results-example';

const { report, sweep } = exampleResults('');
const accepted = (schema, value) => [...mutationsOf(value)].flatMap((each) => schema.safeParse(each).data ?? []);

describe("a stranger's results", () => {
  test('every report that passes can be analysed and drawn', () => {
    const reports = accepted(reportSchema, report);
    expect(reports.length).toBeGreaterThan(200);
    for (const each of reports) {
      const words = [explainTiming(each), ...adviceFor(each).map(({ evidence }) => evidence), chromeTrace(each)];
      for (const variant of each.variants) {
        words.push(...Object.values(variant.summary).map(formatValue));
        if (variant.profile) words.push(explainPath(variant), rowsOf(variant.profile), spanTotals(variant.profile));
        if (!variant.timing) continue;
        expect(ticksUpTo(longestShownMs([{ ...variant, ...breakdown(variant, true) }])).length).toBeLessThan(12);
      }
      expect(JSON.stringify(words).length).toBeLessThan(30_000);
    }
  });

  test('so can every sweep', () => {
    const sweeps = accepted(sweepSchema, sweep);
    expect(sweeps.length).toBeGreaterThan(200);
    for (const each of sweeps) {
      for (const measure of ['endToEnd', 'compute']) {
        expect(explainLines(each, measure) + explainGrid(each, each.variants[0], measure)).not.toMatch(/NaN|undefined/);
      }
      const times = each.points.flatMap(({ variants }) => variants.flatMap(({ timing }) => timing?.quartilesMs ?? []));
      if (times.length) expect(logScale(times).domain.every((end) => end > 0)).toBe(true);
      expect(explainTrouble(each) + tableOf(each)).not.toContain('undefined');
    }
  });

  test('are cut to size, and lose the fields that this release does not know', () => {
    const summary = { deep: JSON.parse(`${'['.repeat(20_000)}${']'.repeat(20_000)}`), none: Number.NaN };
    const problems = Array(5000).fill({ kind: 'usage', message: 'x'.repeat(9000), image: 'a.png' });
    const read = reportSchema.parse({ ...report, problems, variants: [{ ...report.variants[0], summary }] });
    expect(read.problems).toEqual(Array(50).fill({ kind: 'usage', message: `${'x'.repeat(3999)}…` }));
    expect(read.variants[0].summary).toEqual({ deep: 'too long to share', none: 'NaN' });
  });

  test('are refused where a chart would be huge', () => {
    const axis = (name) => ({ name, role: 'input', values: Array.from({ length: 1000 }, (_, index) => index) });
    expect(sweepSchema.safeParse({ ...sweep, points: [], axes: [axis('a')] }).success).toBe(true);
    expect(sweepSchema.safeParse({ ...sweep, points: [], axes: [axis('a'), axis('b')] }).success).toBe(false);
    expect(reportSchema.safeParse({ ...report, variants: Array(65).fill(report.variants[0]) }).success).toBe(false);
  });
});

describe('several people', () => {
  const person = (label, ms) => ({ ...exampleResults('a', ms), label });

  test("each get a label of their own, and never the reader's", () => {
    const authors = ['You', 'you', 'Lab', 'Lab', ' ', '\u202eYou'];
    const others = authors.map((author, index) => ({ author, byAuthor: !index }));
    const labels = ['You (author)', 'you (2)', 'Lab', 'Lab (2)', 'Report 5', 'You (3)'];
    expect(labelled(others).map(({ label }) => label)).toEqual(labels);
  });

  test('have their bars side by side, by variant', () => {
    const bars = sideBySide([person('A', 1), person('B', 2)], ['cpu', 'gpu']);
    expect(bars.map(({ name, timing }) => `${name} ${timing.wallMs}`)).toEqual([
      'cpu · A 8',
      'cpu · B 16',
      'gpu · A 1',
      'gpu · B 2',
    ]);
  });

  test('have their sweeps over one axis overlaid, at all values that anyone tried', () => {
    const [a, b, c] = ['A', 'B', 'C'].map((label) => person(label, 1));
    b.sweep.axes[0].values[1] = b.sweep.points[1].at.n = 4;
    c.sweep.axes[0].name = 'k';
    const { axes, points } = overlaid(onOneAxis([a, b, c]), ['gpu']);
    expect(axes[0].values).toEqual([1, 4, 8, 64]);
    const rows = points.map(({ at, variants }) => `${at.n}: ${variants.map(({ name }) => name)}`);
    expect(rows).toEqual(['1: gpu · A,gpu · B', '8: gpu · A', '64: gpu · A,gpu · B', '4: gpu · B']);
  });

  test('are told apart by their settings and data', () => {
    const [a, b] = [person('A', 1), { ...person('B', 1), data: '1234abcd' }];
    expect(differences({ params: { n: '100' } }, conditionsOf(a, 'report'))).toEqual([]);
    Object.assign(b.report, { params: { n: 5 }, seed: 2 });
    expect(differences(conditionsOf(a, 'report'), conditionsOf(b, 'report'))).toEqual([
      'n = 5',
      'seed = 2',
      'other data',
    ]);
  });
});
