import type { Random } from 'kernelpad';

/** Compressed sparse rows: the pages that link to page p are in `columns`, from `rowStarts[p]` to `rowStarts[p + 1]`. */
export type Graph = { rowStarts: Uint32Array; columns: Uint32Array; linksOut: Uint32Array };

export function graphOf(pages: number, from: Uint32Array, to: Uint32Array): Graph {
  const [rowStarts, linksOut] = [new Uint32Array(pages + 1), new Uint32Array(pages)];
  for (const page of from) linksOut[page]++;
  for (const page of to) rowStarts[page + 1]++;
  for (let page = 0; page < pages; page++) rowStarts[page + 1] += rowStarts[page];
  const [columns, next] = [new Uint32Array(from.length), rowStarts.slice()];
  for (let link = 0; link < from.length; link++) columns[next[to[link]]++] = from[link];
  return { rowStarts, columns, linksOut };
}

/** R-MAT: each link picks a quarter of the matrix, then a quarter of that, and so on. Uneven odds give a power law. */
export function powerLawGraph(scale: number, links: number, skew: number, random: Random): Graph {
  const [first, second, third] = [0.25 + 0.32 * skew, 0.5 + 0.26 * skew, 0.75 + 0.2 * skew];
  const [from, to] = [new Uint32Array(links), new Uint32Array(links)];
  for (let link = 0; link < links; link++) {
    for (let bit = 0; bit < scale; bit++) {
      const draw = random.next();
      const quarter = Number(draw > first) + Number(draw > second) + Number(draw > third);
      from[link] = 2 * from[link] + (quarter & 1);
      to[link] = 2 * to[link] + (quarter >> 1);
    }
  }
  return graphOf(2 ** scale, from, to);
}
