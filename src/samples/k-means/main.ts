import { experiment, param } from 'kernelpad';
import { check, validate } from './check';
import { clusterTable, labelledRows } from './export';
import { makeBlobs, makeImage } from './generate';
import { painter, type Shown } from './picture';
import { checkSize, MOST, pose } from './pose';
import { inertiaOf, sizesOf } from './problem';
import { readDataset } from './read';
import { reference } from './reference';
import { textbook } from './textbook';
import { threads } from './threads';
import { tuned } from './tuned';

export default experiment({
  params: {
    k: param.int(20, { min: 1, max: MOST.k, scale: 'log', help: 'The number of clusters' }),
    iterations: param.int(300, {
      min: 1,
      max: 10_000,
      scale: 'log',
      help: 'The most passes; it stops once nothing moves',
    }),
    columns: param.text('', { help: "A table's columns, by name or number from 0. Empty: the numeric ones" }),
    start: param.text('', { help: 'Rows, numbered from 0, as the first centroids. Empty: k-means++' }),
    source: param.choice('blobs', ['blobs', 'image'], {
      replacedBy: 'points',
      help: 'What is generated when no file is attached',
    }),
    n: param.int(200_000, {
      min: 1,
      max: MOST.n,
      scale: 'log',
      replacedBy: 'points',
      help: 'Generated points or pixels',
    }),
    d: param.int(3, { min: 1, max: 4096, scale: 'log', replacedBy: 'points', help: 'Dimensions of the blobs' }),
    blobs: param.int(20, { min: 1, max: 4096, scale: 'log', replacedBy: 'points', help: 'How many blobs there are' }),
    spread: param.float(0.14, {
      min: 0,
      max: 2,
      step: 0.01,
      replacedBy: 'points',
      help: "A blob's standard deviation",
    }),
    threads: param.threads(),
  },
  presets: {
    blobs: { source: 'blobs', n: 30_000, d: 2, spread: 0.1 },
    colours: { source: 'image', n: 96_000, k: 12, iterations: 50 },
    test: { n: 1003, d: 5, k: 19, blobs: 7 },
    small: { n: 6000, d: 2, k: 8, blobs: 10, spread: 0.11 },
    full: { n: 2 ** 20, d: 32, k: 256, blobs: 128, iterations: 20 },
  },
  data: { points: { help: 'A table (CSV, TSV or text), a .npy or .npz array, or a PNG or JPEG image' } },

  async input(context) {
    const { params, data, random, note } = context;
    const { n, d, k, blobs, spread } = params;
    if (data.points.length) return pose(await readDataset(data.points, params.columns, note), params, context);
    if (params.source === 'image') return pose(makeImage(n, random), params, context);
    checkSize(n, d, k);
    return pose(makeBlobs(n, d, blobs, spread, random), params, context);
  },

  cpu: { reference: (problem, { progress }) => reference(problem, progress), threads },
  gpu: { textbook, tuned },

  check: (actual, { input, expected, rerun, progress }) => check(input, actual, expected, rerun.variant, progress),
  validate: (result, { input }) => validate(input, result),
  summary: (result, { input }) => ({
    n: input.n,
    d: input.d,
    inertia: inertiaOf(input, result),
    iterations: result.inertia.length,
    converged: result.converged,
    sizes: sizesOf(result.labels, input.k),
  }),
  view: (result, { input, gpu }) => painter(input, gpu)(result as Shown),
  files: {
    'labelled-rows.csv': (result, { input, data }) => labelledRows(input, result, data.points[0]),
    'clusters.csv': (result, { input }) => clusterTable(input, result),
  },
  work: ({ n, d, k }) => {
    const pass = { bytes: 4 * n * (d + 1), operations: 2 * n * d * k };
    return { kernels: { assign: pass, screen: pass } };
  },
  // The textbook's threads each loop k × d times.
  loopBudget: 4 * MOST.centroidValues,
});
