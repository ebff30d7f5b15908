/** One run: the guarded pass, the check, then the timed repeats. It runs no user code itself. */
import { type AdapterSummary, presetsFor } from '../../report/adapter';
import type { Report, VariantReport, Work } from '../../report/report';
import type { Description, Progress, RunEvent, RunRequest } from '../../report/request';
import { type Sample, summariseSamples } from '../../report/timing';
import type { Finding } from '../judge/findings';
import type { Submitted, VariantId } from '../judge/judge';
import { refuseUnknown } from '../params';
import { failureOf } from '../problems';
import { LONG_PROFILE_MS, profilingRepeats, SLOW_CPU_MS, wantsProfile, wantsRepeat } from './repeats';
import { Scoreboard } from './scoreboard';
import type { Workers } from './workers';

/** A variant that has run to its end. */
interface Finisher {
  variant: VariantReport;
  samples: Sample[];
  setup?: Sample;
  compileMs?: number;
  submitted?: Submitted;
}

const idOf = ({ name, device }: VariantId): VariantId => ({ name, device });

export async function describe(workers: Workers, request: RunRequest): Promise<Description> {
  return workers.judge.load(request, presetsFor(await workers.gpu.open(request)));
}

export class Run {
  readonly #board = new Scoreboard();
  readonly #finishers: Finisher[] = [];
  #kernelWork: Record<string, Work> = {};
  #skipReference?: () => void;
  #interrupted = false;
  /** The variant whose output can be saved. */
  exported?: VariantId;

  constructor(
    private readonly workers: Workers,
    private readonly request: RunRequest,
    private readonly emit: (event: RunEvent) => void,
  ) {}

  async execute(): Promise<Report> {
    const { report } = this.#board;
    try {
      await this.#load();
      await this.#guardedPass();
      await this.#cpuPass();
      await this.#checkAll();
      await this.#simulate();
      this.emit({ type: 'verdict', report: this.#board.settle() });
      if (this.request.repeats !== 0) await this.#timeAll();
    } catch (error) {
      report.problems.push(failureOf(error).problem);
    }
    if (report.adapter) report.needs = await this.workers.gpu.finish().catch(() => []);
    return this.#board.settle();
  }

  /** Whether the judge holds a result that would take long to compute again. */
  get hasSlowReference(): boolean {
    return this.#finishers.some(({ variant, samples }) => variant.device === 'cpu' && samples[0].wallMs > SLOW_CPU_MS);
  }

  /** Ends the timed repeats early, with the times that there are. */
  interrupt(): void {
    this.#interrupted = true;
  }

  skipReference(): void {
    this.#skipReference?.();
  }

  #announce(progress: Progress): void {
    this.emit({ type: 'progress', progress });
  }

  #loadJudge(): Promise<Description> {
    return this.workers.judge.load(this.request, presetsFor(this.#board.report.adapter as AdapterSummary));
  }

  async #load(): Promise<void> {
    const { workers, request } = this;
    const { report } = this.#board;
    this.#announce({ stage: 'loading', file: 'main.ts' });
    report.adapter = await workers.gpu.open(request);
    const [onGpu, inJudge] = await Promise.allSettled([workers.gpu.load(request), this.#loadJudge()]);
    if (inJudge.status === 'fulfilled') this.emit({ type: 'description', description: inJudge.value });
    if (onGpu.status === 'rejected') throw onGpu.reason;
    if (inJudge.status === 'rejected') throw inJudge.reason;

    const { variants } = inJudge.value;
    const names = variants.map(({ name }) => name);
    const unknown = request.variants?.find((name) => !names.includes(name));
    if (unknown !== undefined) throw refuseUnknown('variant', unknown, names);

    const { description, params, seed, notes, inputId, work } = await workers.judge.prepare();
    const { kernels = {}, ...total } = work ?? {};
    this.#kernelWork = kernels;
    Object.assign(report, { params, seed, notes, preset: description.preset, work: work && total });
    this.emit({ type: 'description', description });
    report.variants = variants
      .filter(({ name, device }, i) => (i === 0 && device === 'cpu') || (request.variants?.includes(name) ?? true))
      .map((id) => ({ ...id, verdict: 'unchecked', summary: {} }));
    if (await workers.gpu.configure(description.params, params, inputId)) {
      await workers.gpu.setInput(inputId, await workers.judge.input());
    }
  }

  /** The last variant goes first, as it is the one that is drawn. */
  async #guardedPass(): Promise<void> {
    const { report } = this.#board;
    const variants = report.variants.filter(({ device }) => device === 'gpu').reverse();
    for (const variant of variants) {
      const shown = Boolean(this.request.draw) && !this.#finishers.length;
      const submitted = await this.#board.attempt(variant, () => this.workers.gpu.guarded(variant.name, shown));
      if (submitted) this.#finishers.push({ variant, samples: [], submitted });
    }
  }

  async #cpuPass(): Promise<void> {
    const { report } = this.#board;
    const variants = report.variants.filter(({ device }) => device === 'cpu');
    // With every GPU variant broken, a slow reference would only delay the message.
    let skips = this.request.skipReference || (report.problems.length && !this.#finishers.length);
    if (!skips && variants[0] && !(await this.workers.judge.findExpected())) variants[0].reference = true;
    else if (!variants[0] || this.request.skipReference) await this.workers.judge.findExpected();

    for (const variant of variants) {
      const skipped = new Promise<'skipped'>((resolve) => {
        this.#skipReference = () => resolve('skipped');
      });
      const running = () =>
        Promise.race([this.workers.judge.runCpu(variant.name, Boolean(variant.reference)), skipped]);
      const result = skips ? 'skipped' : await this.#board.attempt(variant, running);
      if (result && result !== 'skipped')
        this.#finishers.push({ variant, samples: [result.sample], setup: result.setup });
      if (result !== 'skipped') continue;
      if (!skips) await this.#restartJudge(variants);
      skips = true;
      Object.assign(variant, { verdict: 'skipped', note: 'It was not run.' });
    }
    this.#skipReference = undefined;
  }

  /** The judge cannot hear while it computes, so skipping means ending it, and losing what it had finished. */
  async #restartJudge(cpuVariants: VariantReport[]): Promise<void> {
    this.workers.replaceJudge();
    for (const variant of cpuVariants) Object.assign(variant, { verdict: 'skipped', note: 'It was not run.' });
    this.#finishers.splice(0, Infinity, ...this.#finishers.filter(({ variant }) => variant.device === 'gpu'));
    await this.#loadJudge();
    await this.workers.judge.prepare();
    await this.workers.judge.findExpected();
  }

  #check(variant: VariantReport, submitted?: Submitted): Promise<Finding> {
    const { judge, gpu } = this.workers;
    return judge.check(idOf(variant), submitted, (input, params) => gpu.rerun(variant.name, input, params));
  }

  async #checkAll(): Promise<void> {
    const board = this.#board;
    for (const finisher of this.#finishers) {
      const { variant, submitted } = finisher;
      finisher.submitted = undefined;
      await board.attempt(variant, async () => board.record(variant, await this.#check(variant, submitted)));
    }
    const first = this.#finishers.find(({ variant }) => variant.verdict !== 'error');
    this.exported = first && idOf(first.variant);
    if (this.exported) board.report.files = await this.workers.judge.fileNames(this.exported);
  }

  async #simulate(): Promise<void> {
    for (const { variant } of this.#finishers) {
      if (variant.device === 'cpu' || variant.verdict === 'error') continue;
      const races = await this.#board.attempt(variant, () => this.workers.gpu.checkRaces(variant.name));
      if (races) this.#board.recordRaces(variant, races);
      const access = await this.#board.attempt(variant, () => this.workers.gpu.modelAccess(variant.name));
      if (access) variant.access = access;
      if (this.request.countTraffic)
        variant.traffic = await this.#board.attempt(variant, () => this.workers.gpu.countTraffic(variant.name));
    }
  }

  async #timeAll(): Promise<void> {
    const board = this.#board;
    const canRun = ({ variant }: Finisher) =>
      !this.#interrupted &&
      variant.verdict !== 'error' &&
      variant.verdict !== 'skipped' &&
      !(variant.device === 'gpu' && (board.guardTripped || board.report.adapter?.simulator));
    const onGpu = this.#finishers.filter(({ variant }) => variant.device === 'gpu');
    for (const finisher of onGpu) {
      const { variant } = finisher;
      if (canRun(finisher))
        Object.assign(finisher, await board.attempt(variant, () => this.workers.gpu.warm(variant.name)));
    }

    const start = performance.now();
    const isDue = (finisher: Finisher) =>
      canRun(finisher) &&
      !(finisher.variant.device === 'cpu' && finisher.samples[0].wallMs > SLOW_CPU_MS) &&
      wantsRepeat(finisher.samples, performance.now() - start, this.request);
    while (this.#finishers.some(isDue)) {
      for (const finisher of this.#finishers)
        if (isDue(finisher)) await board.attempt(finisher.variant, () => this.#repeat(finisher));
    }

    for (const { variant, samples, setup, compileMs } of this.#finishers)
      if (samples.length) variant.timing = summariseSamples(samples, { setup, compileMs });
    for (const finisher of onGpu) if (canRun(finisher)) await this.#profile(finisher.variant);
  }

  async #profile(variant: VariantReport): Promise<void> {
    const { name, timing } = variant;
    if (!timing || !wantsProfile(timing, this.request)) return;
    if (timing.wallMs > LONG_PROFILE_MS) this.emit({ type: 'verdict', report: this.#board.settle() });
    const found = await this.#board.attempt(variant, async () => {
      const all = [];
      while (all.length < profilingRepeats(timing))
        all.push(await this.workers.gpu.profile(name, timing.dispatches ?? 0));
      return all.sort((a, b) => a.profile.wallMs - b.profile.wallMs)[all.length >> 1];
    });
    variant.kernels = found?.kernels?.map((kernel) => ({ ...kernel, work: this.#kernelWork[kernel.name] }));
    variant.profile = found?.profile;
  }

  async #repeat({ variant, samples }: Finisher): Promise<void> {
    const { judge, gpu } = this.workers;
    const result = variant.device === 'cpu' ? await judge.repeatCpu(variant.name) : await gpu.repeat(variant.name);
    samples.push(result.sample);
    if (variant.verdict === 'fail') return;
    const finding = 'finding' in result ? result.finding : await this.#check(variant, result.submitted);
    if (finding.verdict !== 'fail') return;
    const preface =
      'The first run was right, but a timed repeat was not. Look for a race, or for state that a run leaves behind.';
    this.#board.record(variant, {
      ...finding,
      note: undefined,
      problems: [{ kind: 'mismatch', message: preface }, ...finding.problems],
    });
  }
}
