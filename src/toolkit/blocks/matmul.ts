/**
 * The matrix product. A workgroup makes a square of the result from slabs of both matrices in workgroup memory, and each
 * invocation keeps a block of that square in registers, while it fetches the next slab.
 */
import type { GpuArray } from '../../gpu/array';
import type { Job } from '../job';

/** The depth of a slab. */
const DEPTH = 16;
/** With fewer large squares than this, small ones keep more of the GPU busy. */
const FEWEST_LARGE_SQUARES = 128;

const times = (count: number, line: (index: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, index) => line(index)).join(separator);

/** The WGSL of a function that gives four neighbours in a row, with zeros outside the matrix. */
function loader(name: string, rows: string, columns: string, isWide: boolean): string {
  const quad = isWide
    ? `return ${name}[(row * ${columns} + column) / 4u];`
    : `let at = row * ${columns} + column;
  let last = ${columns} - 1u - column;
  let quad = vec4f(${name}[at], ${times(3, (i) => `${name}[at + min(${i + 1}u, last)]`, ', ')});
  return select(vec4f(), quad, vec4u(0u, 1u, 2u, 3u) <= vec4u(last));`;
  return `fn load_${name}(row: u32, column: u32) -> vec4f {
  if (row >= ${rows} || column >= ${columns}) { return vec4f(); }
  ${quad}
}`;
}

function storer(isWide: boolean, add: boolean): string {
  const assign = add ? '+=' : '=';
  const quad = isWide
    ? `out[(row * toolkit.n + column) / 4u] ${assign} quad;`
    : `for (var j = 0u; j < min(4u, toolkit.n - column); j++) { out[row * toolkit.n + column + j] ${assign} quad[j]; }`;
  return `fn store(row: u32, column: u32, quad: vec4f) {
  if (row >= toolkit.m || column >= toolkit.n) { return; }
  ${quad}
}`;
}

/** `out` is a × b or, with `add`, gains it. */
export function matmul(job: Job, a: GpuArray, b: GpuArray, out: GpuArray, add: boolean): void {
  const [[m, depth], [, n]] = [a.shape, b.shape];
  if (!out.length) return;
  if (!depth) {
    if (!add) out.clear();
    return;
  }
  const squares = (side: number) => Math.ceil(m / side) * Math.ceil(n / side);
  /** An invocation has this many blocks of 4 × 4 along each axis. */
  const blocks = squares(128) >= FEWEST_LARGE_SQUARES && Math.min(m, n) > 64 ? 2 : 1;
  const side = 64 * blocks;
  const quads = (array: GpuArray, columns: number) => (columns % 4 ? array : array.as('vec4f'));

  const k = job.kernel('matmul');
  k.read('a', quads(job.stored(a), depth));
  k.read('b', quads(job.stored(b), n));
  k.write('out', quads(out, n));
  k.counts({ m, n, depth, across: Math.ceil(n / side) });
  k.declare(`const SIDE = ${side}u;
const DEPTH = ${DEPTH}u;
// A row of a's slab has DEPTH / 4 quads, and a row of b's SIDE / 4.
var<workgroup> slab_a: array<vec4f, SIDE * DEPTH / 4u>;
var<workgroup> slab_b: array<vec4f, DEPTH * SIDE / 4u>;`);
  k.declare(loader('a', 'toolkit.m', 'toolkit.depth', depth % 4 === 0));
  k.declare(loader('b', 'toolkit.depth', 'toolkit.n', n % 4 === 0));
  k.declare(storer(n % 4 === 0, add));

  const rows = 4 * blocks;
  const eachSum = (line: (row: number, quad: number) => string, indent: string) =>
    times(rows, (row) => indent + times(blocks, (quad) => line(row, quad), ' '));
  const fetch = (start: string, keyword: string, indent: string) =>
    times(
      blocks,
      (i) => `${indent}${keyword}next_a${i} = load_a(top + local / 4u + ${64 * i}u, ${start} + local % 4u * 4u);
${indent}${keyword}next_b${i} = load_b(${start} + local / ${side / 4}u + ${8 * i}u, left + local % ${side / 4}u * 4u);`,
    );
  const step = (j: number) => `
${times(blocks, (quad) => `      let b${j}_${quad} = slab_b[(4u * d + ${j}u) * ${side / 4}u + x + ${16 * quad}u];`)}
${eachSum((row, quad) => `sum${row}_${quad} += a${row}.${'xyzw'[j]} * b${j}_${quad};`, '      ')}`;

  k.run(
    256,
    { workgroups: squares(side) },
    `
  let top = group / toolkit.across * SIDE;
  let left = group % toolkit.across * SIDE;
  let x = local % 16u;
  let y = local / 16u;
${eachSum((row, quad) => `var sum${row}_${quad} = vec4f();`, '  ')}
${fetch('0u', 'var ', '  ')}
  for (var start = 0u; start < toolkit.depth; start += DEPTH) {
${times(blocks, (i) => `    slab_a[local + ${256 * i}u] = next_a${i};\n    slab_b[local + ${256 * i}u] = next_b${i};`)}
    workgroupBarrier();
${fetch('start + DEPTH', '', '    ')}
    for (var d = 0u; d < DEPTH / 4u; d++) {
${times(rows, (row) => `      let a${row} = slab_a[(y + ${16 * row}u) * 4u + d];`)}${times(4, step, '')}
    }
    workgroupBarrier();
  }
${eachSum((row, quad) => `store(top + y + ${16 * row}u, left + 4u * x + ${64 * quad}u, sum${row}_${quad});`, '  ')}`,
  );
}
