/** Checks one submission on one machine, and tells the machine's failures from the submission's. */
import {
  type CaseResult,
  type CheckOptions,
  checkAssignment,
  type Files,
  type Runner,
  readAssignment,
  solutionOf,
  withAssignment,
  within,
} from '../assignment';
import type { Project } from '../project/project';
import type { Machine } from '../sandbox/machine-pool';
import { LongLoops } from './long-loops';
import { type Grade, ungraded } from './rows';

export interface GradingMachine extends Machine, Runner {
  /** A kernel outlives `restart`, as it does in a page. Such a machine grades alone. */
  keepsKernels?: boolean;
}
export type Conditions = Pick<CheckOptions, 'seed' | 'simulator' | 'timeLimit'>;

type Kind = CaseResult['kind'];

/** After these the browser or its GPU may be left busy or broken. */
const GRAVE: Kind[] = ['time-limit', 'device-lost', 'out-of-memory', 'no-webgpu', 'stopped'];
export const isGrave = ({ kind }: CaseResult) => GRAVE.includes(kind);
/** What a failing machine can cause as well as a submission. */
const isDoubtful = (result: CaseResult) => isGrave(result) || result.kind === 'exception' || result.kind === 'device';

const NOTHING = { 'main.ts': "import { experiment } from 'kernelpad';\nexport default experiment({});" };
const LONGEST_START_SECONDS = 120;

const STILL_BUSY =
  'The GPU is still busy, most likely with the last submission. Restart the browser and resume: that one then goes last.';

const TOO_LONG =
  "It loops far longer than the assignment's own code, and might hold up this browser. Grade it with kernelpad grade, or open it and judge it yourself.";

const freshSeed = () => crypto.getRandomValues(new Uint32Array(1))[0] >>> 1;

const placeOf = ({ file, line }: Pick<CaseResult, 'file' | 'line'>) =>
  file ? ` (${file}${line ? `:${line}` : ''})` : '';

/** Editable TypeScript can put any value into a report, and the whole class's results have to be written. */
const storable = (grade: Grade): Grade =>
  JSON.parse(JSON.stringify(grade, (_, value) => (typeof value === 'string' ? value.slice(0, 2000) : value)));

/** The simulator's slowness is not the student's fault, so this earns no grade. */
class TooLong extends Error {}

export class Examiner {
  readonly #solution?: Files;
  /** How the teacher's own files end each case on a sound machine. A starter may well throw. */
  #usual: Kind[] = [];
  /** As they were named before any submission ran. */
  readonly #devices = new Map<GradingMachine, string>();
  readonly #loops = new LongLoops();

  constructor(
    private readonly project: Project,
    private readonly conditions: Conditions,
    private readonly signal?: AbortSignal,
  ) {
    this.#solution = solutionOf(project.files);
  }

  /** Rejects unless the solution passes there or, without one, the starter runs to an end. */
  async vet(machine: GradingMachine): Promise<void> {
    const retry = async (result: CaseResult) => {
      if (this.#solution ? result.verdict === 'pass' : !isGrave(result)) return false;
      throw this.#unfit(result, seed);
    };
    const seed = this.conditions.seed ?? freshSeed();
    const runner = machine.keepsKernels ? this.#loops.measuring(machine) : machine;
    const { cases } = await this.#check(machine, this.project, { submission: this.#solution, seed, retry }, runner);
    this.#usual = cases.map(({ kind }) => kind);
  }

  /** Rejects where the machine is at fault. A doubtful case counts only if it ends so twice, and the teacher's files do not. */
  async grade(machine: GradingMachine, submission: Files): Promise<Grade> {
    const seed = this.conditions.seed ?? freshSeed();
    const retried = new Set<Kind>();
    const retry = async (result: CaseResult, index: number) => {
      if (result.kind === 'time-limit' && this.#loops.met) throw new TooLong(`${result.name}: ${TOO_LONG}`);
      if (!isDoubtful(result)) return false;
      await (isGrave(result) ? machine.restart() : machine.reset());
      await this.#control(machine, index, seed);
      await this.#warm(machine);
      const isFirst = !retried.has(result.kind);
      retried.add(result.kind);
      return isFirst;
    };
    const runner = machine.keepsKernels ? this.#loops.screening(machine) : machine;
    const result = await this.#check(machine, this.project, { submission, seed, retry }, runner).catch((error) => {
      if (error instanceof TooLong) return error;
      throw error;
    });
    if (result instanceof TooLong) return ungraded(result.message);
    const { verdict, points, unverified, cases } = result;
    const reason = result.reason && result.reason + placeOf(result);
    const device = this.#devices.get(machine);
    return storable({ verdict, points, reason, seed, unverified, device, machine: machine.name, cases });
  }

  async #control(machine: GradingMachine, index: number, seed: number): Promise<void> {
    const assignment = readAssignment(this.project.files);
    const files = withAssignment(this.project.files, { ...assignment, cases: [assignment.cases[index]] });
    const { cases } = await this.#check(machine, { ...this.project, files }, { submission: this.#solution, seed });
    if (isDoubtful(cases[0]) && cases[0].kind !== this.#usual[index]) throw this.#unfit(cases[0], seed);
  }

  async #check(machine: GradingMachine, project: Project, options: CheckOptions, runner: Runner = machine) {
    await this.#warm(machine);
    return checkAssignment(runner, project, { ...this.conditions, ...options, signal: this.signal });
  }

  /** Starts the sandbox, opens the device and sends the data, none of which should use up a case's time. */
  async #warm(machine: GradingMachine): Promise<void> {
    const { project, conditions, signal } = this;
    const { defaultLimits } = readAssignment(project.files);
    signal?.throwIfAborted();
    const request = { files: NOTHING, data: project.data, defaultLimits, simulator: conditions.simulator, repeats: 0 };
    const report = await within(LONGEST_START_SECONDS, machine.run(request), signal);
    if (!report?.adapter) throw new Error(report?.problems[0]?.message ?? STILL_BUSY);
    this.#devices.set(machine, report.adapter.name);
  }

  #unfit(result: CaseResult, seed: number): Error {
    const whose = this.#solution ? 'solution does not pass' : 'starter does not run';
    return new Error(
      `The assignment's own ${whose} here, with seed ${seed}. ${result.name}: ${result.reason}${placeOf(result)}`,
    );
  }
}
