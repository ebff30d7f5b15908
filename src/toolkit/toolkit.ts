/** The building blocks, as methods of `gpu`. Each checks what it is given, and leaves the work to `blocks/`. */
import type { GpuArray } from '../gpu/array';
import { usage } from '../gpu/errors';
import { BindingError } from '../wgsl/errors';
import { soleScalar } from '../wgsl/layout';
import { filter } from './blocks/filter';
import { unpacked } from './blocks/generate';
import { histogram } from './blocks/histogram';
import { matmul } from './blocks/matmul';
import { reduce } from './blocks/reduce';
import { scan } from './blocks/scan';
import { scatterAdd } from './blocks/scatter-add';
import { reduceSegments } from './blocks/segments';
import { sort, sortPairs } from './blocks/sort';
import { topK } from './blocks/top-k';
import { callOf } from './call';
import { checkArray, checkOptions, checkSameLength, checkTarget } from './checks';
import { Elementwise } from './elementwise';
import { Job } from './job';
import { U32 } from './kernels/kernel-text';
import { monoidOf } from './kernels/monoid';
import { shapeOf, totals } from './lazy/step';
import type { Args, Operator } from './operator';
import type { CombineOptions, Filtered, HistogramOptions, Into, RowOptions, ScanOptions, Wide } from './options';

const KEYS = ['f32', 'u32', 'i32'];
const INTEGERS = ['u32', 'i32'];

export class Toolkit extends Elementwise {
  /** Combines the elements in their order, with an associative operator of `a` and `b`. Gives an array of one element. */
  reduce<Data>(
    x: GpuArray<Data>,
    operator: Operator = 'a + b',
    options: CombineOptions<Wide<Data>> & RowOptions<Wide<Data>> = {},
  ): GpuArray<Wide<Data>> {
    checkOptions('reduce', options, 'identity args rows into');
    const monoid = this.#monoid('reduce', x, operator, options);
    const shape = options.rows && x.shape.length > 1 ? x.shape.slice(0, -1) : [1];
    const out = this.target('reduce', options.into, monoid.element, shape);
    Job.run(this, (job) => reduce(job, x, monoid, out));
    if (!options.rows) totals.add(out);
    return out;
  }

  sum<Data>(x: GpuArray<Data>, options?: RowOptions<Wide<Data>>): GpuArray<Wide<Data>> {
    return this.reduce(x, 'a + b', options);
  }

  min<Data>(x: GpuArray<Data>, options?: RowOptions<Wide<Data>>): GpuArray<Wide<Data>> {
    return this.reduce(x, 'min(a, b)', options);
  }

  max<Data>(x: GpuArray<Data>, options?: RowOptions<Wide<Data>>): GpuArray<Wide<Data>> {
    return this.reduce(x, 'max(a, b)', options);
  }

  /** The running results of an associative operator: by default, the prefix sums. */
  scan<Data>(
    x: GpuArray<Data>,
    operator: Operator = 'a + b',
    options: ScanOptions<Wide<Data>> = {},
  ): GpuArray<Wide<Data>> {
    checkOptions('scan', options, 'exclusive total identity args into');
    const { exclusive = false, total, into } = options;
    const monoid = this.#monoid('scan', x, operator, options);
    if (total !== undefined) checkTarget('scan', 'total', total, monoid.element, [1]);
    const out = this.target('scan', into, monoid.element, x.shape);
    Job.run(this, (job) => {
      // The total is known before the input has been read for the last time, and may lie within it.
      const whole = total && job.temporary(monoid.element, 1);
      scan(job, x, monoid, out, exclusive, whole);
      if (whole) total.copyFrom(whole as typeof total);
    });
    return out;
  }

  /** Reduces each stretch from `offsets[s]` up to `offsets[s + 1]`, at the same speed however uneven they are. */
  reduceSegments<Data>(
    x: GpuArray<Data>,
    offsets: GpuArray<Uint32Array | Int32Array>,
    operator: Operator = 'a + b',
    options: CombineOptions<Wide<Data>> = {},
  ): GpuArray<Wide<Data>> {
    checkOptions('reduceSegments', options, 'identity args into');
    checkArray('reduceSegments', 'offsets', offsets, INTEGERS);
    if (!offsets.length) throw new BindingError('gpu.reduceSegments needs one more offset than there are segments.');
    const monoid = this.#monoid('reduceSegments', x, operator, options);
    const out = this.target('reduceSegments', options.into, monoid.element, [offsets.length - 1]);
    Job.run(this, (job) => reduceSegments(job, x, unpacked(job, offsets), monoid, out));
    return out;
  }

  /** Keeps the elements that pass a test, in their order: `gpu.filter(values, 'x > limit', { limit })`. */
  filter<Data>(x: GpuArray<Data>, test: Operator, args: Args = {}): Filtered<Wide<Data>> {
    const element = checkArray('filter', 'its input', x);
    if ('x' in args) throw usage('In a filter, x is the element that is tested. Give the argument another name.');
    const call = callOf(test, args, { leading: [{ name: 'x', layout: element }], place: this.placeOf(test) });
    if (!INTEGERS.includes(call.result.name))
      throw new BindingError(`A filter's test gives a bool, not ${call.result.name}.`);
    call.inputs[0] = { kind: 'element', name: 'x', array: x };
    const flags = this.lazyArray({ call, shape: shapeOf(call, args, x.shape), element: call.result });
    const values = this.uninitialised(element, x.length) as GpuArray<Wide<Data>>;
    const count = this.uninitialised(U32, 1) as GpuArray<Uint32Array>;
    totals.add(count);
    try {
      Job.run(this, (job) => filter(job, x, flags, values, count));
    } finally {
      flags.free();
    }
    return { values, count, read: async () => values.slice(0, (await count.read())[0]).read() };
  }

  /** Counts the elements in each bin. Those outside the range, and NaNs, are left out. */
  histogram(x: GpuArray, options: HistogramOptions): GpuArray<Uint32Array> {
    checkOptions('histogram', options, 'bins min max into');
    const { bins, min, max, into } = options;
    const element = checkArray('histogram', 'its input', x, KEYS);
    if (!Number.isInteger(bins) || bins < 1)
      throw usage(`gpu.histogram needs a whole number of bins, but got ${bins}.`);
    const range =
      element.name === 'f32' || min !== undefined || max !== undefined
        ? { min: Number(min), max: Number(max) }
        : undefined;
    if (range && (min === undefined || max === undefined))
      throw usage('gpu.histogram needs { min, max }, with min below max, to divide into its bins.');
    if (
      range &&
      ![range.max - range.min, bins / (range.max - range.min)].every(
        (size) => Math.fround(size) > 0 && Math.fround(size) < Infinity,
      )
    )
      throw usage(`gpu.histogram needs a finite range with min below max, but got ${min} to ${max}.`);
    const out = this.target('histogram', into, U32, [bins]);
    Job.run(this, (job) => histogram(job, x, out, range));
    return out;
  }

  /** `into[indices[i]] += values[i]`, with the same result in any order. Indices outside `into` are left out. */
  scatterAdd<Data>(into: GpuArray<Data>, indices: GpuArray, values: GpuArray): GpuArray<Data> {
    const element = checkArray('scatterAdd', 'values', values);
    checkArray('scatterAdd', 'indices', indices, INTEGERS);
    checkArray('scatterAdd', 'into', into);
    checkTarget('scatterAdd', 'into', into, element, into.shape);
    checkSameLength('scatterAdd', { indices, values });
    if ((element.kind !== 'scalar' && element.kind !== 'vector') || soleScalar(element) === 'f16')
      throw new BindingError(`gpu.scatterAdd adds 32-bit numbers and vectors of them, but got ${element.name}.`);
    Job.run(this, (job) => scatterAdd(job, into, indices, values));
    return into;
  }

  /** Sorts as a typed array does: -0 comes before 0, and NaN last. */
  sort<Data>(keys: GpuArray<Data>, options: Into<Wide<Data>> & { descending?: boolean } = {}): GpuArray<Wide<Data>> {
    checkOptions('sort', options, 'descending into');
    const out = this.target('sort', options.into, checkArray('sort', 'keys', keys, KEYS), [keys.length]);
    Job.run(this, (job) => sort(job, { keys: unpacked(job, keys) }, { keys: out }, Boolean(options.descending)));
    return out;
  }

  /** Sorts values of any type by their keys. Those with equal keys keep their order. */
  sortPairs<Key, Value>(
    keys: GpuArray<Key>,
    values: GpuArray<Value>,
    options: { descending?: boolean } = {},
  ): { keys: GpuArray<Wide<Key>>; values: GpuArray<Wide<Value>> } {
    checkOptions('sortPairs', options, 'descending');
    const elements = [checkArray('sortPairs', 'keys', keys, KEYS), checkArray('sortPairs', 'values', values)];
    checkSameLength('sortPairs', { keys, values });
    const out = {
      keys: this.uninitialised(elements[0], keys.length) as GpuArray<Wide<Key>>,
      values: this.uninitialised(elements[1], keys.length) as GpuArray<Wide<Value>>,
    };
    Job.run(this, (job) => sortPairs(job, keys, values, out, Boolean(options.descending)));
    return out;
  }

  /** The `k` largest, or smallest, of each row, best first, and their places in the row. Of equals, the earlier wins. */
  topK<Data>(
    x: GpuArray<Data>,
    k: number,
    options: { smallest?: boolean } = {},
  ): { values: GpuArray<Wide<Data>>; indices: GpuArray<Uint32Array> } {
    checkOptions('topK', options, 'smallest');
    const element = checkArray('topK', 'its input', x, KEYS);
    const length = x.shape[x.shape.length - 1];
    if (!Number.isInteger(k) || k < 0 || k > length) throw usage(`gpu.topK cannot take ${k} from rows of ${length}.`);
    const shape = [...x.shape.slice(0, -1), k];
    const out = {
      values: this.uninitialised(element, shape) as GpuArray<Wide<Data>>,
      indices: this.uninitialised(U32, shape) as GpuArray<Uint32Array>,
    };
    Job.run(this, (job) => topK(job, { values: x }, x.length / length, out, !options.smallest));
    return out;
  }

  /** The product of f32 matrices of the shapes [m, k] and [k, n]. With `add`, it is added to `into`. */
  matmul(
    a: GpuArray<Float32Array>,
    b: GpuArray<Float32Array>,
    options: Into<Float32Array> & { add?: boolean } = {},
  ): GpuArray<Float32Array> {
    checkOptions('matmul', options, 'into add');
    const element = checkArray('matmul', 'a', a, ['f32']);
    checkArray('matmul', 'b', b, ['f32']);
    if (a.shape.length !== 2 || b.shape.length !== 2 || a.shape[1] !== b.shape[0])
      throw new BindingError(`gpu.matmul needs the shapes [m, k] and [k, n], but got [${a.shape}] and [${b.shape}].`);
    if (options.add && !options.into) throw usage('gpu.matmul needs { into } to add to.');
    const out = this.target('matmul', options.into, element, [a.shape[0], b.shape[1]]);
    Job.run(this, (job) => matmul(job, a, b, out, Boolean(options.add)));
    return out;
  }

  #monoid(block: string, x: GpuArray, operator: Operator, options: CombineOptions<unknown>) {
    return monoidOf(operator, checkArray(block, 'its input', x), options, () => this.placeOf(operator));
  }
}
