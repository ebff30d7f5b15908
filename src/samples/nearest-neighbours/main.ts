import { experiment, type Gpu, type GpuArray, LimitError, param, type Random, view } from 'kernelpad';
import { squaredDistance } from './distance.wgsl';

/** Points and queries are pairs of whole numbers, so that distances are exact and both sides break ties alike. */
type Search = { points: Int32Array; queries: Int32Array; k: number };

/** A spiral galaxy with three arms, crowded in the middle. */
function galaxy(count: number, random: Random): Int32Array {
  const places = new Int32Array(2 * count);
  const scatter = random.normal(count);
  for (let i = 0; i < count; i++) {
    const radius = random.next() ** 0.7;
    const angle = (2 * Math.PI * random.int(0, 2)) / 3 + 5 * radius + 0.3 * scatter[i];
    places[2 * i] = 16_000 * radius * Math.cos(angle);
    places[2 * i + 1] = 10_000 * radius * Math.sin(angle);
  }
  return places;
}

/** Keeps each query's k best in order. Most points cost one comparison, with the worst of those. */
function searchOnCpu({ points, queries, k }: Search): { neighbours: Uint32Array; requests?: number } {
  const neighbours = new Uint32Array((queries.length / 2) * k);
  const distances = new Float64Array(k);
  for (let query = 0; query < queries.length / 2; query++) {
    const [x, y] = queries.subarray(2 * query);
    const best = neighbours.subarray(query * k, (query + 1) * k);
    distances.fill(Infinity);
    for (let point = 0; point < points.length / 2; point++) {
      const distance = (x - points[2 * point]) ** 2 + (y - points[2 * point + 1]) ** 2;
      if (distance >= distances[k - 1]) continue;
      let place = k - 1;
      for (; place > 0 && distances[place - 1] > distance; place--) {
        distances[place] = distances[place - 1];
        best[place] = best[place - 1];
      }
      distances[place] = distance;
      best[place] = point;
    }
  }
  return { neighbours };
}

/** A server: the points stay on the GPU, and it answers one request of `sizeOf` queries before it takes the next. */
const inRequestsOf = (sizeOf: (params: { batch: number }) => number) => ({
  setup: (search: Search, gpu: Gpu) => ({ search, points: gpu.array(search.points, { type: 'vec2i' }) }),
  async run(
    { search, points }: { search: Search; points: GpuArray },
    gpu: Gpu,
    context: { params: { batch: number } },
  ) {
    const [count, k, size] = [search.queries.length / 2, search.k, sizeOf(context.params)];
    const neighbours = new Uint32Array(count * k);
    let requests = 0;
    for (let start = 0; start < count; start += size, requests++) {
      const end = Math.min(count, start + size);
      const queries = gpu.array(search.queries.subarray(2 * start, 2 * end), { type: 'vec2i' });
      // The table is lazy: topK computes each distance as it needs it, and none is stored.
      const table = gpu.map(squaredDistance, { points, queries }, { shape: [queries.length, points.length] });
      const { values, indices } = gpu.topK(table, k, { smallest: true });
      await indices.read(neighbours.subarray(start * k, end * k));
      for (const array of [queries, values, indices]) array.free();
    }
    return { neighbours, requests };
  },
});

export default experiment({
  params: {
    points: param.int(2 ** 17, { min: 1, max: 2 ** 20, scale: 'log', label: 'Points' }),
    queries: param.int(256, { min: 1, max: 2048, scale: 'log', label: 'Queries' }),
    k: param.int(32, { min: 1, max: 128, scale: 'log', help: 'Neighbours for each query.' }),
    batch: param.int(16, { min: 1, max: 2048, scale: 'log', role: 'tuning', label: 'Batch', unit: 'queries' }),
  },
  presets: {
    test: { points: 300, queries: 5, k: 4, batch: 2 },
    small: { points: 8192, queries: 40, batch: 8 },
    full: { points: 2 ** 20, queries: 512 },
  },
  input({ params: { points, queries, k }, random }): Search {
    if (k > points) throw new LimitError(`${points} points cannot give ${k} neighbours. Lower k, or add points.`);
    return { points: galaxy(points, random), queries: galaxy(queries, random), k };
  },
  cpu: searchOnCpu,
  gpu: {
    oneByOne: inRequestsOf(() => 1),
    batched: inRequestsOf(({ batch }) => batch),
    merged: inRequestsOf(() => Infinity),
  },
  summary: ({ neighbours, requests = 0 }) => ({ neighbours: neighbours.length, 'round trips': requests }),
  view({ neighbours }, { input: { points, queries, k } }) {
    const count = queries.length / 2;
    // A neighbour has the colour of its query. The palette's last row is for all other points.
    const labels = new Uint32Array(points.length / 2).fill(count);
    for (const [place, point] of (neighbours as Uint32Array).entries()) labels[point] = Math.floor(place / k);
    const hue = (query: number) => [0, 2, 4].map((turn) => 0.52 + 0.45 * Math.cos(2.4 * query + turn));
    const palette = [...Array.from({ length: count }, (_, query) => hue(query)), [0.66, 0.69, 0.75]];
    return view.points(points, {
      shape: [labels.length, 2],
      labels,
      palette,
      markers: { data: queries, shape: [count, 2] },
      markerLabel: 'Query',
      caption: `The ${k} points nearest to each query. They reach further where points are sparse.`,
    });
  },
  // A pair costs two subtractions, two products, a sum and a comparison.
  work: ({ points, queries, k }) => ({
    bytes: points.byteLength + queries.byteLength + 2 * queries.length * k,
    operations: 6 * (points.length / 2) * (queries.length / 2),
  }),
});
