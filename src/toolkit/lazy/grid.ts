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

/** Where a position `at` outside an axis of `size` leads. */
export const BOUNDARY_RULES: Record<string, string> = {
  clamp: 'return clamp(at, 0, size - 1);',
  wrap: 'return select(at % size, size - 1 - (-1 - at) % size, at < 0);',
  mirror: 'let period = max(2 * size - 2, 1); return min(abs(at) % period, period - abs(at) % period);',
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
  const fn = k.unique(`${name}_near`);
  const isRule = typeof boundary === 'string';
  if (isRule) k.declare(`fn ${fn}_${boundary}(at: i32, size: i32) -> i32 { ${BOUNDARY_RULES[boundary]} }`);
  const constant = isRule || k.uniform(k.unique('outside'), element, filled(element, boundary));
  // An axis whose offset is 0 leaves no code behind.
  const axes = [...'xyz'.slice(0, grid.rank)].map((axis, index) => {
    const outside = isRule ? `at = ${fn}_${boundary}(at, i32(size.${axis}));` : `return ${constant};`;
    return `  if (offset.${axis} != 0) {
    var at = i32(cell.${axis}) + offset.${axis};
    if (u32(at) >= size.${axis}) { ${outside} }
    index += (u32(at) - cell.${axis})${['', ' * size.x', ' * (size.x * size.y)'][index]};
  }`;
  });
  k.declare(`fn ${fn}(i: u32, cell: vec3u, offset: vec3i) -> ${k.type(element)} {
  let size = ${grid.size};
  var index = i;
${axes.join('\n')}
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
  ${loops}${window}[${counters.join('][')}] = ${near}(i, ${cell}, vec3i(${offset}));${' }'.repeat(sizes.length)}`;
}
