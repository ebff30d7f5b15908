/** The course, in order. A lesson is an assignment in a folder of its own, fetched only when it is opened. */

const sources = import.meta.glob<string>('./*/*.{ts,wgsl,md,json,svg}', { query: '?raw', import: 'default' });

/** By folder. Kept progress and students' copies refer to these names, so they stay. */
const TITLES = {
  'first-kernel': 'A first kernel',
  bounds: 'Bounds and workgroups',
  'two-dimensions': 'Two dimensions',
  padding: 'Structs and padding',
  transfers: 'What transfers cost',
  'staying-on-the-gpu': 'Keeping data on the GPU',
  coalescing: 'Coalescing',
  divergence: 'Divergence',
  'workgroup-memory': 'Workgroup memory',
  race: 'A race',
  atomics: 'Atomics',
  'tree-reduction': 'Reduction',
  compaction: 'Scan and compaction',
  'tiled-product': 'A tiled matrix product',
  'float-order': 'Floating-point order',
  'fair-speedup': 'Why "100×" is usually unfair',
};

export interface Lesson {
  /** The folder's name, which the command line takes. */
  id: string;
  /** From 1. */
  number: number;
  title: string;
  loadFiles(): Promise<Record<string, string>>;
}

export const lessons: Lesson[] = Object.entries(TITLES).map(([id, title], index) => ({
  id,
  number: index + 1,
  title,
  async loadFiles() {
    const folder = `./${id}/`;
    const own = Object.entries(sources).filter(([file]) => file.startsWith(folder));
    return Object.fromEntries(
      await Promise.all(own.map(async ([file, load]) => [file.slice(folder.length), await load()])),
    );
  },
}));
