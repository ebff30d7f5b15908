/**
 * The matrix product. A workgroup makes a tile of the result from slabs of both matrices in workgroup memory, and each
 * invocation keeps blocks of 4 × 4 of that tile in registers, while it fetches the next slabs.
 */
import { type GpuArray, product } from '../../gpu/array';
import { RecentCache } from '../../gpu/recent-cache';
import type { Job } from '../job';

/** A slab's extent along the sum, in quads of four numbers. */
const QUADS = 4;

/**
 * The invocations across and down a tile, and the blocks that each has along those axes. Twice the blocks gain a tenth
 * on a large NVIDIA card, but need more registers than many other GPUs have.
 */
const LARGE = { across: 8, down: 16, wide: 2, high: 2 };
const SMALL = { across: 8, down: 8, wide: 1, high: 1 };

/** With fewer large tiles than this, small ones keep more of the GPU busy. */
const FEWEST_LARGE_TILES = 96;

const times = (count: number, text: (index: number) => string, separator = '\n') =>
  Array.from({ length: count }, (_, index) => text(index)).join(separator);

/** Four neighbours in a row. Outside the matrix it repeats the edge, as a branch would hold up the loads. */
function loader(name: string, rows: string, columns: string, isWide: boolean): string {
  const start = `let start = min(row, ${rows} - 1u) *`;
  const body = isWide
    ? `${start} (${columns} / 4u);\n  return ${name}[start + min(column, ${columns} - 4u) / 4u];`
    : `${start} ${columns};
  let at = start + min(column + vec4u(0u, 1u, 2u, 3u), vec4u(${columns} - 1u));
  return vec4f(${name}[at.x], ${name}[at.y], ${name}[at.z], ${name}[at.w]);`;
  return `fn load_${name}(row: u32, column: u32) -> vec4f {\n  ${body}\n}`;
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

/** `isRagged` says that the last slab reaches past the sum's end, and must have zeros there. */
function bodyOf({ across, down, wide, high }: typeof LARGE, isRagged: boolean): string {
  const [lanes, quadsAcross, quadsDown] = [across * down, across * wide, down * high];
  const [rowsAtOnce, fetches] = [lanes / quadsAcross, (4 * QUADS * quadsAcross) / lanes];
  const eachSum = (text: (row: number, quad: number) => string, indent: string) =>
    times(4 * high, (row) => indent + times(wide, (quad) => text(row, quad), ' '));
  const fetch = (start: string, indent: string) => `${indent}if (fetches_a) {
${times(4, (i) => `${indent}  next_a${i} = load_a(top + 4u * a_y + ${i}u, ${start} + 4u * a_x);`)}
${indent}}
${times(fetches, (i) => `${indent}next_b${i} = load_b(${start} + b_y + ${rowsAtOnce * i}u, left + 4u * b_x);`)}`;
  const within = (quad: string, step: string) =>
    isRagged ? `select(vec4f(), ${quad}, start + ${step} < toolkit.depth)` : quad;
  // Each quad of steps starts two places later, which spreads the transposing writes over the banks.
  const stepOfA = (step: number) => step * quadsDown + 2 * (step >> 2);
  const multiply = (step: number) => `    {
      ${times(high, (i) => `let a${i} = slab_a[y + ${stepOfA(step) + down * i}u];`, ' ')}
      ${times(wide, (i) => `let b${i} = slab_b[x + ${step * quadsAcross + across * i}u];`, ' ')}
${eachSum((row, quad) => `sum${row}_${quad} += a${row >> 2}.${'xyzw'[row % 4]} * b${quad};`, '      ')}
    }`;
  const column = (i: number) => `vec4f(${times(4, (row) => `next_a${row}.${'xyzw'[i]}`, ', ')})`;

  return `
  let top = group / toolkit.across * ${4 * quadsDown}u;
  let left = group % toolkit.across * ${4 * quadsAcross}u;
  // The mask shows the compiler that the slabs' indices are in range.
  let lane = local & (LANES - 1u);
  let x = lane % ${across}u;
  let y = lane / ${across}u;
  let a_x = lane % ${QUADS}u;
  let a_y = lane / ${QUADS}u;
  let b_x = lane % ${quadsAcross}u;
  let b_y = lane / ${quadsAcross}u;
  let fetches_a = a_y < ${quadsDown}u;
${eachSum((row, quad) => `var sum${row}_${quad} = vec4f();`, '  ')}
  ${times(4, (i) => `var next_a${i} = vec4f();`, ' ')}
  ${times(fetches, (i) => `var next_b${i} = vec4f();`, ' ')}
${fetch('0u', '  ')}
  for (var slab = 0u; slab < toolkit.slabs; slab++) {
    let start = slab * ${4 * QUADS}u;
    if (fetches_a) {
${times(4, (i) => `      slab_a[a_x * ${stepOfA(4)}u + ${stepOfA(i)}u + a_y] = ${within(column(i), `4u * a_x + ${i}u`)};`)}
    }
${times(fetches, (i) => `    slab_b[lane + ${lanes * i}u] = ${within(`next_b${i}`, `b_y + ${rowsAtOnce * i}u`)};`)}
    workgroupBarrier();
${fetch(`start + ${4 * QUADS}u`, '    ')}
${times(4 * QUADS, multiply)}
    workgroupBarrier();
  }
${eachSum((row, quad) => `store(top + 4u * y + ${(row % 4) + 4 * down * (row >> 2)}u, left + 4u * x + ${4 * across * quad}u, sum${row}_${quad});`, '  ')}`;
}

const bodies = new RecentCache<string>();

/** `out` is a × b or, with `add`, gains it. */
export function matmul(job: Job, a: GpuArray, b: GpuArray, out: GpuArray, add: boolean): void {
  const [[m, depth], [, n]] = [a.shape, b.shape];
  if (!out.length) return;
  if (!depth) {
    if (!add) out.clear();
    return;
  }
  const tilesOf = ({ across, down, wide, high }: typeof LARGE) => [
    Math.ceil(m / (4 * down * high)),
    Math.ceil(n / (4 * across * wide)),
  ];
  const isLarge = !job.isFrugal && product(tilesOf(LARGE)) >= FEWEST_LARGE_TILES && m > 64 && n > 32;
  const tile = isLarge ? LARGE : SMALL;
  const [down, across] = tilesOf(tile);
  const quads = (array: GpuArray, columns: number) => (columns % 4 ? array : array.as('vec4f'));

  const k = job.kernel('matmul');
  k.read('a', quads(job.stored(a), depth));
  k.read('b', quads(job.stored(b), n));
  k.write('out', quads(out, n));
  k.counts({ m, n, depth, across, slabs: Math.ceil(depth / (4 * QUADS)) });
  k.declare(`// Both slabs have a row for each step of the sum, so that of a is transposed.
var<workgroup> slab_a: array<vec4f, ${QUADS * (4 * tile.down * tile.high + 2)}>;
var<workgroup> slab_b: array<vec4f, ${QUADS * 4 * tile.across * tile.wide}>;`);
  k.declare(loader('a', 'toolkit.m', 'toolkit.depth', depth % 4 === 0));
  k.declare(loader('b', 'toolkit.depth', 'toolkit.n', n % 4 === 0));
  k.declare(storer(n % 4 === 0, add));
  const isRagged = depth % (4 * QUADS) !== 0;
  const body = bodies.get(`${isLarge} ${isRagged}`, () => bodyOf(tile, isRagged));
  k.run(tile.across * tile.down, { workgroups: down * across }, body);
}
