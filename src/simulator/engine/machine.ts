/** The state that generated code runs on, and what it calls. One serves dispatch after dispatch. */
import { KernelpadError } from '../../gpu/errors';
import { type Axis, endlessLoop, outOfBounds, outsideTexture } from '../../gpu/guard/faults';
import { failedAssertion } from '../../gpu/guard/print-log';
import { DEFAULT_LOOP_BUDGET } from '../../report/request';
import { printsOf } from '../../wgsl/print/calls';
import type { Compiled } from '../compiler/entry';
import type { Atom } from '../compiler/operands';
import { leavesOf, pathTo, type Type } from '../compiler/types';
import type { Dispatch, Invocation, Space } from '../interface';
import { type Conflict, Detector, type Shadow } from '../races/detector';
import { type Access, Findings, gravityOf, raceFinding } from '../races/findings';
import { KINDS } from '../races/keys';
import { withNumbers } from '../runtime/numbers';
import { EXCHANGE_WORDS } from '../runtime/subgroups';
import { type Views, viewsOf, writeScalar } from '../runtime/views';
import { type Bound, bind } from './bindings';
import { globalIdOf, unflatten } from './locate';

interface Code {
  bind(bindings: Bound[], workgroupShadow: Shadow | undefined, loopBudget: number): void;
  /** Makes each lane's generator, in a kernel that waits. */
  create(): void;
  /**
   * Runs lanes from the machine's `cursor` on, each until it waits or ends, and sets their `ends`. Stops early after
   * `most` steps. Gives the steps taken.
   */
  run(lanes: Int32Array, count: number, most: number): number;
}

export interface LiveFrame {
  name: string;
  site: number;
  /** For each local in scope, its scalars or its address. */
  read?(): (Atom[] | number)[];
}

/** Thrown when a budget runs out. On its way out, the loop that went round most often takes the blame. */
class Overrun {
  site = 0;
  rounds = -1;

  constructor(readonly lane: number) {}
}

const allocate = (bytes: number) => viewsOf(new Uint8Array(bytes));

export class Machine {
  readonly lanes: number;
  readonly ids = new Uint32Array(6);
  /**
   * For each lane, where it is: the sites of the calls and loops that it is in, each loop's iteration, and last the
   * site itself. Sites are numbered in the order of the code, so the lesser trail is the one that is behind.
   */
  readonly trails: Int32Array;
  /** For each lane, the index of the last entry of its trail, or -1 when it has ended. */
  readonly ends: Int32Array;
  readonly exchange: Float64Array;
  /** Of each lane's loop budget. */
  readonly spent: Float64Array;
  readonly own: Views;
  readonly shared: Views;
  readonly tables: Views;
  readonly races?: Detector;
  readonly frames: LiveFrame[][];
  readonly code: Code;
  cursor = 0;
  workgroup = 0;
  dispatch!: Dispatch;
  bindings: Bound[] = [];
  findings = new Findings();

  constructor(readonly compiled: Compiled) {
    const { unit, size, depth, waits, source } = compiled;
    const lanes = size[0] * size[1] * size[2];
    this.lanes = lanes;
    this.trails = new Int32Array(lanes * depth);
    this.ends = new Int32Array(lanes);
    this.exchange = new Float64Array(lanes * EXCHANGE_WORDS);
    this.spent = new Float64Array(lanes);
    this.frames = Array.from({ length: lanes }, () => []);
    this.own = allocate(unit.bytes.private * (waits ? lanes : 1));
    this.shared = allocate(unit.bytes.workgroup);
    this.tables = allocate(unit.bytes.constant);
    for (const { offset, type, atoms } of unit.tables)
      for (const [i, leaf] of leavesOf(type, offset).entries()) writeScalar(this.tables, leaf, Number(atoms[i]));
    if (unit.options.races) this.races = new Detector(lanes, unit.hasHalves ? 1 : 2, (found) => this.#conflict(found));
    this.code = withNumbers<(machine: Machine) => Code>('m', source)(this);
  }

  begin(dispatch: Dispatch): void {
    const { unit } = this.compiled;
    this.dispatch = dispatch;
    this.findings = new Findings();
    this.bindings = bind(unit.bindings, dispatch.resources, this.races);
    this.ids.set(dispatch.workgroups, 3);
    this.code.bind(this.bindings, this.races?.shadow('workgroup', unit.bytes.workgroup), this.#loopBudget);
  }

  /** Lets go of the dispatch's memory. */
  end(): void {
    this.races?.reset();
    this.bindings = [];
    this.dispatch = { resources: {}, workgroups: [0, 0, 0] };
    this.code.bind(
      this.compiled.unit.bindings.map(() => ({}) as Bound),
      undefined,
      0,
    );
  }

  startWorkgroup(number: number): void {
    const id = unflatten(number, this.dispatch.workgroups);
    for (let i = 0; i < 3; i++) this.ids[i] = id[i];
    this.workgroup = number;
    if (this.compiled.unit.options.step) for (const frames of this.frames) frames.length = 0;
    if (this.shared.i.length) this.shared.i.fill(0);
    this.races?.startWorkgroup(number);
    this.dispatch.observer?.workgroup?.(id);
  }

  invocation(lane: number, number = this.workgroup): Invocation {
    const { size } = this.compiled;
    const workgroup = unflatten(number, this.dispatch.workgroups);
    return { global: globalIdOf(workgroup, lane, size), workgroup, lane };
  }

  get #loopBudget(): number {
    return this.dispatch.loopBudget ?? DEFAULT_LOOP_BUDGET;
  }

  /** The error for what generated code threw. Anything else, such as an observer's own error, goes on. */
  fault(thrown: unknown): KernelpadError {
    if (thrown instanceof KernelpadError) return thrown;
    if (!(thrown instanceof Overrun)) throw thrown;
    const { global } = this.invocation(thrown.lane);
    return endlessLoop(global, thrown.rounds, this.#loopBudget, this.compiled.unit.sites[thrown.site]);
  }

  outOfBounds(lane: number, site: number, index: number, length: number): never {
    const place = this.compiled.unit.sites[site];
    throw outOfBounds(this.invocation(lane).global, place.text, index, length, place);
  }

  outsideTexture(lane: number, site: number, name: string, axis: Axis, index: number, length: number): never {
    throw outsideTexture(this.invocation(lane).global, name, axis, index, length, this.compiled.unit.sites[site]);
  }

  overrun(lane: number): never {
    throw new Overrun(lane);
  }

  blame(thrown: unknown, site: number, rounds: number): unknown {
    return thrown instanceof Overrun && rounds > thrown.rounds ? Object.assign(thrown, { site, rounds }) : thrown;
  }

  print(lane: number, number: number, numbers: number[]): void {
    const { unit } = this.compiled;
    const print = printsOf(unit.shader.module).prints[number];
    const invocation = this.invocation(lane);
    this.dispatch.print?.(print, invocation, numbers);
    if (print.kind === 'printf') return;
    throw failedAssertion({ print, place: unit.placeOf(print.statement), invocation: invocation.global, numbers });
  }

  #turn(lane: number, end: number): string {
    let turn = '';
    for (let i = lane * this.compiled.depth; i < end; i++) turn += `${this.trails[i]} `;
    return turn;
  }

  access(lane: number, end: number, address: number): void {
    this.dispatch.observer?.access?.(this.trails[end], lane, address, this.#turn(lane, end));
  }

  branch(lane: number, end: number, taken: number): void {
    this.dispatch.observer?.branch?.(this.trails[end], lane, taken, this.#turn(lane, end));
  }

  enter(lane: number, name: string): LiveFrame {
    const frame = { name, site: -1 };
    this.frames[lane].push(frame);
    return frame;
  }

  leave(lane: number): void {
    this.frames[lane].pop();
  }

  #access(key: number, invocation: Invocation, address: number): Access {
    const { place, root } = this.compiled.unit.watched[key >> 3];
    const bound = this.bindings.find((candidate) => candidate.root === root);
    const offset = address - (bound?.o ?? root.base);
    const element = root.name + (bound?.t ? bound.t.pathTo(offset) : pathTo(root.type as Type, offset));
    return { ...place, invocation, kind: KINDS[key & 7], element };
  }

  #conflict(conflict: Conflict): void {
    const { earlierKey, earlierStamp, key, lane, address, isSameValue } = conflict;
    const { watched } = this.compiled.unit;
    const { place, root } = watched[key >> 3];
    this.findings.add(watched[earlierKey >> 3].place, place, gravityOf(conflict), () => {
      const origin = (this.races as Detector).origin(earlierStamp);
      const first = this.#access(earlierKey, this.invocation(origin.lane, origin.workgroup), address);
      const second = this.#access(key, this.invocation(lane), address);
      return raceFinding(first, second, root.space as Space, origin.isPastBarrier, isSameValue);
    });
  }
}
