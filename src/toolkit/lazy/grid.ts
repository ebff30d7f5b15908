/** Positions and neighbours in arrays of one to three axes. x is the last axis, which runs fastest. */
import type { GpuArray } from '../../gpu/array';
import { type Layout, vectorLayout, widened } from '../../wgsl/layout';
import { windowOf } from '../call';
import type { KernelText } from '../kernels/kernel-text';
import { filled } from '../kernels/monoid';
import type { Boundary } from '../options';

/** The expressions for a grid's size, and for the cell of element `i`. Both are `vec3u`. */
export interface Grid {
  rank: number;
  size: string;
  cell: string;
}

export function gridOf(k: KernelText, shape: readonly number[]): Grid {
  const rank = shape.length;
  const size = k.uniform(
    k.unique('size'),
    vectorLayout(3, 'u32'),
    [1, 2, 3].map((axis) => shape.at(-axis) ?? 1),
  );
  const row = `i / ${size}.x`;
  const axes =
    rank === 1
      ? 'i, 0u, 0u'
      : rank === 2
        ? `i % ${size}.x, ${row}, 0u`
        : `i % ${size}.x, ${row} % ${size}.y, ${row} / ${size}.y`;
  return { rank, size, cell: `vec3u(${axes})` };
}

export const BOUNDARY_RULES: Record<string, string> = {
  clamp: 'at = clamp(at, vec3i(), size - 1);',
  wrap: 'at = select(at % size, size - 1 - (-1 - at) % size, at < vec3i());',
  mirror: 'let period = max(2 * size - 2, vec3i(1)); at = abs(at) % period; at = min(at, period - at);',
};

/** Declares a function from a cell and an offset to the value there, and gives its name. */
export function declareNeighbours(
  k: KernelText,
  name: string,
  array: GpuArray,
  grid: Grid,
  boundary: Boundary,
): string {
  const element = widened(array.element);
  const outside =
    typeof boundary === 'string'
      ? BOUNDARY_RULES[boundary]
      : `return ${k.uniform(k.unique('outside'), element, filled(element, boundary))};`;
  const axes = 'xyz'.slice(0, grid.rank);
  const isOutside = [...axes].map((axis) => `u32(at.${axis}) >= u32(size.${axis})`).join(' || ');
  const index = ['at.x', 'at.x + size.x * at.y', 'at.x + size.x * (at.y + size.y * at.z)'][grid.rank - 1];
  const fn = k.unique(`${name}_near`);
  k.declare(`fn ${fn}(cell: vec3u, offset: vec3i) -> ${k.type(element)} {
  let size = vec3i(${grid.size});
  var at = vec3i(cell) + offset;
  if (${isOutside}) { ${outside} }
  let index = u32(${index});
  return ${k.load(name, array, 'index')};
}`);
  return fn;
}

/** The statements that fill the variable `window` with the cells around `cell`. */
export function fillWindow(k: KernelText, window: string, layout: Layout, near: string, cell: string): string {
  const { sizes } = windowOf(layout);
  const counters = ['dz', 'dy', 'dx'].slice(-sizes.length);
  const loops = counters.map((d, axis) => `for (var ${d} = 0; ${d} < ${sizes[axis]}; ${d}++) { `).join('');
  const offset = [...counters.map((d, axis) => `${d} - ${sizes[axis] >> 1}`).reverse(), 0, 0].slice(0, 3).join(', ');
  return `var ${window}: ${k.type(layout)};
  ${loops}${window}[${counters.join('][')}] = ${near}(${cell}, vec3i(${offset}));${' }'.repeat(sizes.length)}`;
}
