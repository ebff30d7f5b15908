/**
 * Runs workgroups one after another, and each lane until it waits. Of those that wait at a subgroup call or, when
 * stepping, at a statement, the ones furthest behind go on together. So lanes that diverge meet again as soon as they
 * can, as on a GPU. A barrier opens when no lane can do anything else.
 */
import { KernelpadError } from '../../gpu/errors';
import type { Coverage, Dispatch, Outcome, Party, Pause } from '../interface';
import { barrierFinding } from '../races/findings';
import { exchange } from '../runtime/subgroups';
import type { Machine } from './machine';
import { pauseOf } from './pause';

/** Between two looks at the clock. */
const STEPS_PER_LOOK = 2 ** 14;

const ENDED = -1;

export function* numbersFrom(first: number, end: number) {
  for (let number = first; number < end; number++) yield number;
}

export class Scheduler {
  readonly #coverage: Coverage;
  readonly #deadline: number;
  /** The lanes to run next, and how many they are. */
  readonly #ready: Int32Array;
  #count = 0;
  /** The first lane of the subgroup that is running. */
  #first = 0;
  #nextLook = 0;

  constructor(
    private readonly machine: Machine,
    private readonly dispatch: Dispatch,
  ) {
    const [x, y, z] = dispatch.workgroups;
    this.#coverage = { workgroups: 0, totalWorkgroups: x * y * z, steps: 0 };
    this.#deadline = performance.now() + (dispatch.maxMs ?? Number.POSITIVE_INFINITY);
    this.#ready = new Int32Array(machine.lanes);
  }

  *run(): Generator<Pause, Outcome, void> {
    const { machine, dispatch } = this;
    const coverage = this.#coverage;
    machine.begin(dispatch);
    try {
      for (const number of dispatch.only ?? numbersFrom(0, coverage.totalWorkgroups)) {
        if (!this.#mayGoOn()) break;
        machine.startWorkgroup(number);
        if (machine.compiled.waits) {
          machine.code.create();
          this.#readyAll();
          while (this.#runToStatement()) yield this.#pause();
        } else this.#runReady(machine.lanes);
        if (!coverage.stoppedBy) coverage.workgroups++;
      }
      return { findings: machine.findings.list(), coverage };
    } catch (thrown) {
      const fault = machine.fault(thrown);
      return { findings: machine.findings.list(), coverage: { ...coverage, stoppedBy: 'fault' }, fault };
    } finally {
      machine.end();
    }
  }

  #mayGoOn(): boolean {
    const coverage = this.#coverage;
    if (coverage.steps >= (this.dispatch.maxSteps ?? Number.POSITIVE_INFINITY)) coverage.stoppedBy ??= 'steps';
    if (this.machine.races?.isFull) coverage.stoppedBy ??= 'memory';
    if (coverage.steps >= this.#nextLook) {
      if (coverage.steps && performance.now() > this.#deadline) coverage.stoppedBy ??= 'time';
      this.#nextLook = coverage.steps + STEPS_PER_LOOK;
    }
    return !coverage.stoppedBy;
  }

  /** False if the dispatch must stop before they all have run. */
  #runReady(count: number): boolean {
    const { machine } = this;
    machine.cursor = 0;
    do this.#coverage.steps += machine.code.run(this.#ready, count, STEPS_PER_LOOK);
    while (machine.cursor < count && this.#mayGoOn());
    return machine.cursor === count;
  }

  #readyAll(): void {
    const { lanes } = this.machine;
    for (let lane = 0; lane < lanes; lane++) this.#ready[lane] = lane;
    this.#count = lanes;
  }

  /** False when the workgroup has ended, or the dispatch must. */
  #runToStatement(): boolean {
    const { trails, ends, compiled } = this.machine;
    const { subgroupCalls, options } = compiled.unit;
    const ready = this.#ready;
    const onlyBarriers = !options.step && !subgroupCalls.size;
    for (;;) {
      if (!this.#runReady(this.#count)) return false;
      const isAtBarrier = onlyBarriers || !this.#chooseNext();
      if ((isAtBarrier && !this.#openBarrier()) || !this.#mayGoOn()) return false;
      if (isAtBarrier) continue;
      const call = subgroupCalls.get(trails[ends[ready[0]]]);
      if (!call) return true;
      exchange(call, this.machine.exchange, ready, this.#count, options.subgroupSize);
    }
  }

  #pause(): Pause {
    const { trails, ends } = this.machine;
    return pauseOf(this.machine, trails[ends[this.#ready[0]]], Array.from(this.#ready.subarray(0, this.#count)));
  }

  /** Negative if lane `a` is behind lane `b`, and 0 if they are together. Neither has ended. */
  #compare(a: number, b: number): number {
    const { trails, ends, compiled } = this.machine;
    for (let i = a * compiled.depth, j = b * compiled.depth; i <= ends[a]; i++, j++)
      if (trails[i] !== trails[j]) return trails[i] - trails[j];
    return 0;
  }

  /** False if every lane has ended or is at a barrier. Unless stepping, one subgroup gets there before the next. */
  #chooseNext(): boolean {
    const { lanes, compiled } = this.machine;
    const { step, subgroupSize } = compiled.unit.options;
    for (const span = step ? lanes : subgroupSize; this.#first < lanes; this.#first += span)
      if (this.#chooseHindmost(this.#first, Math.min(this.#first + span, lanes))) return true;
    this.#first = 0;
    return false;
  }

  #chooseHindmost(first: number, end: number): boolean {
    const { trails, ends, compiled } = this.machine;
    const { sites } = compiled.unit;
    const ready = this.#ready;
    let count = 0;
    for (let lane = first; lane < end; lane++) {
      if (ends[lane] === ENDED) continue;
      const order = count ? this.#compare(lane, ready[0]) : -1;
      if (order === 0) ready[count++] = lane;
      else if (order < 0 && sites[trails[ends[lane]]].kind !== 'barrier') {
        ready[0] = lane;
        count = 1;
      }
    }
    this.#count = count;
    return count > 0;
  }

  /** False if every lane has ended. */
  #openBarrier(): boolean {
    const { trails, ends, lanes, compiled, races } = this.machine;
    if (this.#areTogether()) {
      if (this.#count < lanes) this.#readyAll();
    } else {
      const all = Array.from(ends.keys());
      const waiting = all.filter((lane) => ends[lane] !== ENDED);
      this.#diverged(waiting[0], all.find((lane) => ends[lane] === ENDED || this.#compare(lane, waiting[0])) as number);
      this.#ready.set(waiting);
      this.#count = waiting.length;
    }
    const end = ends[this.#ready[0]];
    if (end === ENDED) return false;
    races?.barrier(compiled.unit.fences.get(trails[end]));
    return true;
  }

  /** Whether all lanes have ended, or all have one trail. */
  #areTogether(): boolean {
    const { trails, ends, lanes } = this.machine;
    const { depth } = this.machine.compiled;
    const last = ends[0];
    let differences = 0;
    if (last === ENDED) for (let lane = 1; lane < lanes; lane++) differences |= ends[lane] ^ ENDED;
    else for (let lane = 1; lane < lanes; lane++) differences |= ends[lane] ^ (lane * depth + last);
    for (let i = 0; i <= last; i++) {
      const entry = trails[i];
      for (let j = i + depth; j < trails.length; j += depth) differences |= trails[j] ^ entry;
    }
    return differences === 0;
  }

  /** A race check notes it and lets the waiting lanes go on. Any other run has no defined result, and ends. */
  #diverged(waiter: number, stray: number): void {
    const { machine } = this;
    const { unit } = machine.compiled;
    const hasEnded = machine.ends[stray] === ENDED;
    const [here, there] = [waiter, hasEnded ? waiter : stray].map((lane) =>
      unit.placeOf(unit.sites[machine.trails[machine.ends[lane]]]),
    );
    const explain = () => {
      const other: Party = { ...there, invocation: machine.invocation(stray), action: hasEnded ? 'skip' : 'wait' };
      return barrierFinding({ ...here, invocation: machine.invocation(waiter), action: 'wait' }, other);
    };
    if (!machine.races) throw new KernelpadError('race', explain().message, here);
    machine.findings.add(here, there, Number.POSITIVE_INFINITY, explain);
  }
}
