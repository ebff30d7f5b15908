import { experiment, type Gpu, type GpuArray, param, type Recording, view } from 'kernelpad';
import { type Graph, powerLawGraph } from './graph';
import { sumRows } from './rows.wgsl';

/** The share of its rank that a page passes along its links. */
const DAMPING = 0.85;

function rankOnCpu({ rowStarts, columns, linksOut }: Graph, steps: number) {
  const pages = linksOut.length;
  const [rank, x] = [new Float64Array(pages).fill(1 / pages), new Float64Array(pages)];
  for (let step = 0; step < steps; step++) {
    for (let page = 0; page < pages; page++) x[page] = (DAMPING * rank[page]) / Math.max(1, linksOut[page]);
    let passed = 0;
    for (let page = 0; page < pages; page++) {
      let sum = 0;
      for (let at = rowStarts[page]; at < rowStarts[page + 1]; at++) sum += x[columns[at]];
      rank[page] = sum;
      passed += sum;
    }
    // The rest is shared by all pages. It includes the whole rank of those that link nowhere.
    for (let page = 0; page < pages; page++) rank[page] += (1 - passed) / pages;
  }
  return { rank };
}

type Product = Record<'rowStarts' | 'columns', GpuArray<Uint32Array>> & Record<'x' | 'y', GpuArray<Float32Array>>;

/** The same steps on the GPU. `multiply` sets y to the matrix times x. */
const rankWith = (multiply: (product: Product, gpu: Gpu) => void) => ({
  setup(graph: Graph, gpu: Gpu) {
    const [rowStarts, columns, linksOut] = [graph.rowStarts, graph.columns, graph.linksOut].map((a) => gpu.array(a));
    const pages = linksOut.length;
    const [rank, x, y, passed] = [pages, pages, pages, 1].map((length) => gpu.zeros('f32', length));
    const step = gpu.record(() => {
      gpu.map('DAMPING * rank / f32(max(1, linksOut))', { DAMPING, rank, linksOut }, { into: x });
      multiply({ rowStarts, columns, x, y }, gpu);
      gpu.map('y + (1 - passed) / pages', { y, passed: gpu.sum(y, { into: passed }), pages }, { into: rank });
    });
    return { rank, step };
  },
  run({ rank, step }: { rank: Product['x']; step: Recording }, gpu: Gpu, { params }: { params: { steps: number } }) {
    gpu.map('1 / pages', { pages: rank.length }, { into: rank });
    step.replay(params.steps);
    return { rank };
  },
});

export default experiment({
  params: {
    scale: param.int(17, { min: 1, max: 20, label: 'Scale', help: 'There are 2 to the power of this many pages.' }),
    links: param.int(16, { min: 1, max: 32, label: 'Links', unit: 'a page' }),
    skew: param.float(1, { min: 0, max: 1, step: 0.05, label: 'Skew', help: 'At 0 all rows are about as long.' }),
    steps: param.int(30, { min: 1, max: 200, label: 'Steps' }),
  },
  presets: { test: { scale: 8, links: 9, steps: 3 }, small: { scale: 13, steps: 12 }, full: { scale: 20 } },
  input: ({ params: { scale, links, skew }, random }) => powerLawGraph(scale, links * 2 ** scale, skew, random),
  cpu: (graph, { params }) => rankOnCpu(graph, params.steps),
  gpu: {
    threadPerRow: rankWith((product, gpu) => gpu.run(sumRows, product, { threads: product.y.length })),
    balanced: rankWith(({ rowStarts, columns, x, y }, gpu) => {
      gpu.reduceSegments(gpu.map('x[columns]', { x, columns }), rowStarts, 'a + b', { into: y });
    }),
  },
  // One thread that adds up a long row in f32 loses a few digits.
  check: { relative: 1e-3 },
  summary: ({ rank }, { input: { rowStarts } }) => ({
    'top rank': rank.reduce((a, b) => Math.max(a, b)),
    'longest row': rank.reduce((most, _, page) => Math.max(most, rowStarts[page + 1] - rowStarts[page]), 0),
  }),
  async view(output, { input: { rowStarts, columns, linksOut } }) {
    const rank = await (output.rank as Product['x']).read();
    const side = Math.min(128, rank.length);
    const block = (page: number) => Math.floor((page * side) / rank.length);
    const flow = new Float32Array(side * side);
    for (let page = 0; page < rank.length; page++)
      for (const from of columns.subarray(rowStarts[page], rowStarts[page + 1]))
        flow[block(page) * side + block(from)] += (DAMPING * rank[from]) / linksOut[from];
    const [x, y] = ['From page', 'To page'].map((label) => ({ label, range: [0, rank.length - 1] as const }));
    const caption = 'The matrix, by the rank that flows along its links. A few rows hold most of them.';
    return view.heatmap(flow, { shape: [side, side], x, y, log: true, colormap: 'magma', label: 'Flow', caption });
  },
  // A step reads each link's column and its x. For each page it reads or writes eight numbers.
  work: ({ columns, linksOut }, { params: { steps } }) => ({
    bytes: steps * (8 * columns.length + 32 * linksOut.length),
    operations: steps * (columns.length + 4 * linksOut.length),
  }),
});
