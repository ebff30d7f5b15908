/** The blocks whose results are lazy, and the moments at which those must be computed. */
import { GpuArray } from '../gpu/array';
import type { Backend } from '../gpu/backend';
import { Compute } from '../gpu/compute';
import { type ElementType, type HostData, layoutOfType } from '../gpu/element-type';
import { usage } from '../gpu/errors';
import type { Recording } from '../gpu/recording';
import { BindingError, type Place } from '../wgsl/errors';
import { type Layout, sameLayout, widened } from '../wgsl/layout';
import { type Call, callOf, copied } from './call';
import { checkArray, checkOptions, checkTarget } from './checks';
import { Job } from './job';
import { isSingle } from './kernels/invoke';
import { filled } from './kernels/monoid';
import { compute } from './lazy/fuse';
import { BOUNDARY_RULES } from './lazy/grid';
import { LazyArray } from './lazy/lazy-array';
import { type Step, shapeOf } from './lazy/step';
import type { Args, Operator } from './operator';
import type { MapOptions, StencilOptions } from './options';

// biome-ignore lint/suspicious/noExplicitAny: TypeScript cannot see the type of a WGSL expression
type Unknown = any;

type StepOptions = MapOptions<unknown> & { type?: ElementType };

export class Elementwise extends Compute {
  readonly #backend: Backend;
  readonly #caller?: () => Place | undefined;
  readonly #places = new Map<string, Place | undefined>();
  readonly #pending = new Set<LazyArray>();

  /** `caller` finds the user's line on the stack. @internal */
  constructor(backend: Backend, caller?: () => Place | undefined) {
    super(backend);
    this.#backend = backend;
    this.#caller = caller;
  }

  /**
   * Applies an operator at each position: `gpu.map('a * x + y', { a: 2, x, y })`. The result is lazy, and becomes part
   * of the kernel that uses it.
   */
  map<Type extends ElementType>(
    operator: Operator,
    args: Args,
    options: MapOptions<HostData<Type>> & { type: Type },
  ): GpuArray<HostData<Type>>;
  map<Data = Unknown>(operator: Operator<Data>, args?: Args, options?: MapOptions<Data>): GpuArray<Data>;
  map(operator: Operator, args: Args = {}, options: StepOptions = {}): GpuArray {
    checkOptions('map', options, 'shape type into lazy');
    const call = this.#callOf('map', operator, args, options);
    const hasElements = call.inputs.some((input) => 'array' in input && !isSingle(input.array));
    const shape = shapeOf(call, args, options.shape ?? (hasElements ? undefined : options.into?.shape));
    return this.#apply('map', { call, shape, element: call.result }, options);
  }

  /** As `map`, with neighbours: `gpu.stencil('u(-1, 0) + u(1, 0) - 2 * u', { u }, { boundary: 'wrap' })`. */
  stencil<Type extends ElementType>(
    operator: Operator,
    args: Args,
    options: StencilOptions<HostData<Type>> & { type: Type },
  ): GpuArray<HostData<Type>>;
  stencil<Data = Unknown>(operator: Operator<Data>, args: Args, options?: StencilOptions<Data>): GpuArray<Data>;
  stencil(operator: Operator, args: Args, options: StencilOptions<unknown> & StepOptions = {}): GpuArray {
    checkOptions('stencil', options, 'boundary type into lazy');
    const arrays = Object.values(args ?? {}).filter((value) => value instanceof GpuArray);
    const rank = Math.max(0, ...arrays.map(({ shape }) => shape.length));
    if (rank < 1 || rank > 3) throw new BindingError('gpu.stencil needs a GPU array of one to three axes.');
    const call = this.#callOf('stencil', operator, args, options, rank);
    const shape = shapeOf(call, args);
    if (shape.length !== rank) throw new BindingError(`gpu.stencil got arrays of ${shape.length} and of ${rank} axes.`);
    let { boundary = 'clamp' } = options;
    if (typeof boundary === 'string' && !Object.hasOwn(BOUNDARY_RULES, boundary))
      throw usage(`A boundary is 'clamp', 'wrap', 'mirror' or a value, but got '${boundary}'.`);
    for (const input of call.inputs) {
      if (typeof boundary === 'string' || (input.kind !== 'neighbour' && input.kind !== 'window')) continue;
      const element = widened(input.array.element);
      copied(element, filled(element, boundary), 'boundary');
    }
    if (typeof boundary === 'object') boundary = structuredClone(boundary);
    return this.#apply('stencil', { call, shape, element: call.result, boundary }, options);
  }

  /** A lazy array does not cross into or out of a recording, where it would be computed at another time. */
  override record(calls: () => void): Recording {
    this.settle();
    return super.record(() => {
      try {
        return calls();
      } finally {
        this.settle();
      }
    });
  }

  override finish(): Promise<void> {
    for (const array of [...this.#pending]) array.storeIfUnused();
    return super.finish();
  }

  /** @internal */
  get hasLazyArrays(): boolean {
    return this.#pending.size > 0;
  }

  /** Stores the lazy arrays that nothing has used, and lets the others go. @internal */
  settle(): void {
    for (const array of [...this.#pending]) array.settle();
  }

  /** For when their inputs are about to go. @internal */
  dropLazyArrays(): void {
    for (const array of [...this.#pending]) array.drop();
  }

  /** Where an expression was first used. Reading the stack at every call would cost more than the call. @internal */
  protected placeOf(operator: Operator): Place | undefined {
    const key = typeof operator === 'string' ? operator : String((operator as { name?: string })?.name);
    if (!this.#places.has(key)) this.#places.set(key, this.#caller?.());
    return this.#places.get(key);
  }

  /** @internal */
  protected lazyArray(step: Step): GpuArray {
    return new LazyArray(this, this.#backend, step, this.#pending);
  }

  /** `into`, once it is known to fit, or a new array. @internal */
  protected target<Data>(
    block: string,
    into: GpuArray<Data> | undefined,
    element: Layout,
    shape: readonly number[],
  ): GpuArray<Data> {
    if (into === undefined) return this.uninitialised(element, shape) as GpuArray<Data>;
    checkTarget(block, 'into', into, element, shape);
    return into;
  }

  #callOf(block: string, operator: Operator, args: Args, { type, into }: StepOptions, rank?: number): Call {
    if (typeof args !== 'object' || !args || args instanceof GpuArray || Array.isArray(args))
      throw usage(`gpu.${block} takes an operator, and then its arguments by name: gpu.${block}('2 * x', { x }).`);
    if (into !== undefined) checkArray(block, 'into', into);
    const result = type ? layoutOfType(type) : into && widened(into.element);
    return callOf(operator, args, { leading: [], rank, result, place: this.placeOf(operator) });
  }

  #apply(block: string, step: Step, { type, into, lazy = true }: StepOptions): GpuArray {
    const from = step.element;
    if (type) step.element = layoutOfType(type);
    if (!sameLayout(from, step.element) && !isConvertible(from, step.element))
      throw new BindingError(`The operator gives ${from.name}, which cannot become ${step.element.name}.`);
    if (lazy && !into) return this.lazyArray(step);
    const out = this.target(block, into, step.element, step.shape);
    Job.run(this, (job) => compute(job, step, out));
    return out;
  }
}

const isConvertible = (from: Layout, to: Layout) =>
  widened(to) === to &&
  (from.kind === 'scalar'
    ? to.kind === 'scalar' || to.kind === 'vector'
    : from.kind === 'vector' && to.kind === 'vector' && from.count === to.count);
