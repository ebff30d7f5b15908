/** Searches for the fastest correct setting of one GPU variant, one knob at a time. */
import type { ParamValue, ParamValues } from '../../report/params';
import type { Report, Timing } from '../../report/report';
import type { RunRequest } from '../../report/request';
import { pointOf, troubleOf } from '../../report/sweep/sweep';
import { compareTimes, LEAST_GAIN, type Trial, type Tuning } from '../../report/sweep/tuning';
import { axisOf } from '../../report/sweep/values';
import type { Knob } from './knob';
import { lostDevice, openSubject, type Runner, type Subject, type Watcher } from './subject';

export interface TuneRequest {
  variant: string;
  /** The names of the knobs to search. */
  knobs: string[];
}

/** A winner is timed again in turns with the setting that it would replace. Its worst time has to beat their best. */
const REMATCHES = 3;
/** A kernel with less of the variant's compute time cannot give a gain that counts. */
const LEAST_SHARE = LEAST_GAIN - 1;

export const isTunable = ({ candidates, spec }: Knob) => candidates.some((value) => value !== spec.default);

/** Rejects when there is nothing correct to start from. */
export async function tune(
  runner: Runner,
  request: RunRequest,
  asked: TuneRequest,
  watcher: Watcher<Tuning> = {},
): Promise<Tuning> {
  const subject = await openSubject(runner, { ...request, variants: undefined }, watcher.signal);
  const search = new Search(subject, asked, watcher);
  try {
    await search.run();
    return { ...search.tuning, state: 'done' };
  } catch (error) {
    if (!watcher.signal?.aborted) throw error;
    return { ...search.tuning, state: 'stopped', changes: {} };
  }
}

class Search {
  tuning: Tuning;
  /** The variants that pass at the start. They may share a knob, and have to go on passing. */
  #passing?: string[];

  constructor(
    private readonly subject: Subject,
    private readonly asked: TuneRequest,
    private readonly watcher: Watcher<Tuning>,
  ) {
    this.tuning = { state: 'running', variant: asked.variant, trials: [], before: {}, changes: {} };
  }

  async run(): Promise<void> {
    this.#update({});
    const knobs = this.#worthSearching(await this.#start());
    // A later knob can change what is best for an earlier one, so those get a second turn.
    const turns = [...knobs];
    for (const [turn, knob] of turns.entries()) {
      const changed = await this.#search(knob);
      if (changed && turn < knobs.length) turns.splice(knobs.length, Infinity, ...knobs.slice(0, turn));
    }
    if (!Object.keys(this.tuning.changes).length) return;
    const [before, after] = [await this.#time({}), await this.#time(this.tuning.changes)];
    const wgslOnly = knobs.every(({ name, source }) => source || !Object.hasOwn(this.tuning.changes, name));
    const gain = before && after && compareTimes(before, after, wgslOnly);
    this.#update(gain && gain.ratio > 1 ? { gain } : { changes: {} });
  }

  #update(change: Partial<Tuning>): void {
    this.tuning = { ...this.tuning, ...change };
    this.watcher.onUpdate?.(this.tuning);
  }

  async #try(setting: ParamValues, options?: Partial<RunRequest>) {
    const name = this.asked.variant;
    const report = await this.subject.runAt(setting, { variants: [name], ...options });
    const lost = lostDevice(report);
    if (lost) throw new Error(`Tune ended, and changed nothing. ${lost.message}`);
    const point = pointOf(setting, report, [{ name, device: 'gpu' }]);
    const [reading] = point.variants;
    const unchecked = reading.verdict === 'unchecked' ? 'There is no reference to check it against.' : undefined;
    return { report, reading, trouble: troubleOf(point, reading) ?? unchecked };
  }

  async #time(setting: ParamValues): Promise<Timing | undefined> {
    const { reading } = await this.#try(setting);
    return reading.verdict === 'pass' ? reading.timing : undefined;
  }

  /** A full run, which warms the device and says where the time goes. */
  async #start(): Promise<Report> {
    const { report, reading, trouble } = await this.#try({}, { quick: false });
    if (reading.verdict === 'pass' && reading.timing) return report;
    if (report.adapter?.simulator) throw new Error('Tune compares GPU times, and the simulator gives none.');
    throw new Error(`Tune starts from a correct result, and ${reading.name} gives none. ${trouble}`);
  }

  /** Those of the slowest kernels first. */
  #worthSearching(report: Report): Knob[] {
    const profile = report.variants.find(({ name }) => name === this.asked.variant)?.kernels ?? [];
    const msIn = (names?: string[]) =>
      profile.reduce((sum, { name, totalMs }) => sum + (!names || names.includes(name) ? totalMs : 0), 0);
    return this.subject.knobs
      .filter((knob) => this.asked.knobs.includes(knob.name) && msIn(knob.kernels) >= LEAST_SHARE * msIn())
      .sort((a, b) => msIn(b.kernels) - msIn(a.kernels));
  }

  /** Says whether it found a better value. */
  async #search({ name, spec, candidates, source }: Knob): Promise<boolean> {
    const { changes, before } = this.tuning;
    const held = Object.hasOwn(changes, name) ? changes[name] : spec.default;
    const settingWith = (value: ParamValue) => {
      const { [name]: _, ...others } = changes;
      return value === spec.default ? others : { ...others, [name]: value };
    };
    const earlier = this.tuning.trials.filter(({ knob }) => knob !== name);
    const trials: Trial[] = [];
    const show = () => this.#update({ trials: [...earlier, ...trials], before: { ...before, [name]: spec.default } });

    for (const value of axisOf(name, [...candidates, spec.default], spec).values) {
      const { report, reading, trouble } = await this.#try(settingWith(value));
      const beyondLimits = report.problems.some(({ kind }) => kind === 'limit');
      trials.push({ knob: name, value, reading, trouble, beyondLimits });
      show();
    }

    const gainOver = (holder: Timing, challenger: Timing) => compareTimes(holder, challenger, Boolean(source)).ratio;
    const right = trials.flatMap((trial) =>
      trial.reading.verdict === 'pass' && trial.reading.timing ? { trial, timing: trial.reading.timing } : [],
    );
    const holder = right.find(({ trial }) => trial.value === held)?.timing;
    const challengers = right
      .map(({ trial, timing }) => ({ trial, gain: holder ? gainOver(holder, timing) : 0 }))
      .filter(({ gain }) => gain >= LEAST_GAIN)
      .sort((a, b) => b.gain - a.gain);
    for (const { trial } of challengers) {
      const setting = settingWith(trial.value);
      const trouble = (await this.#rematch(setting, gainOver)) ?? (await this.#harmToOthers(setting));
      if (!trouble) {
        this.#update({ changes: setting });
        return true;
      }
      trials[trials.indexOf(trial)] = { ...trial, trouble };
      show();
    }
    return false;
  }

  async #rematch(
    setting: ParamValues,
    gainOver: (holder: Timing, challenger: Timing) => number,
  ): Promise<string | undefined> {
    const holders: Timing[] = [];
    const challengers: Timing[] = [];
    for (let round = 0; round < REMATCHES; round++) {
      const [holder, challenger] = [await this.#time(this.tuning.changes), await this.#time(setting)];
      if (!holder || !challenger) return 'A run was not right when repeated. Look for a race.';
      holders.push(holder);
      challengers.push(challenger);
      const wins = holders.every((old) => challengers.every((each) => gainOver(old, each) >= LEAST_GAIN));
      if (!wins) return 'It was not clearly faster when timed again.';
    }
    return undefined;
  }

  async #harmToOthers(setting: ParamValues): Promise<string | undefined> {
    const others = this.subject.variants.flatMap(({ name, device }) =>
      device === 'gpu' && name !== this.asked.variant ? name : [],
    );
    const passingAt = async (values: ParamValues, variants: string[]) => {
      if (!variants.length) return [];
      const report = await this.subject.runAt(values, { variants, repeats: 1 });
      return variants.filter((name) => report.variants.some((each) => each.name === name && each.verdict === 'pass'));
    };
    this.#passing ??= await passingAt({}, others);
    const passing = await passingAt(setting, this.#passing);
    const broken = this.#passing.find((name) => !passing.includes(name));
    return broken && `With it, ${broken} no longer passes.`;
  }
}
