/** What a run asks of the worker that makes the input, runs the CPU variants and alone gives verdicts. */
import { KernelpadError } from '../../gpu/errors';
import { DEFAULT_SEED } from '../../report/report';
import type { AttachedBlob, Description, Progress, RunRequest } from '../../report/request';
import type { Question } from '../../report/sheet';
import type { Sample } from '../../report/timing';
import { refuseUnknown, visibleTo, withChanges } from '../params';
import { proofread } from '../proofread';
import type { WorkerServices } from '../source';
import type { Pool } from '../threads/pool';
import { arrayFields } from './attachments';
import { Case } from './case';
import { type CpuResult, CpuRuns } from './cpu-runs';
import { Examiner, type Rerun, type Submitted, type VariantId } from './examiner';
import { type Finding, withThreads } from './findings';
import { Kept } from './kept';
import { type FileMakers, outputFiles } from './output-files';
import { prepareInput } from './prepare';

export type { Submitted, VariantId };

export class Judge {
  #files: AttachedBlob[] = [];
  #filesChanged = false;
  #case!: Case;
  #kept!: Kept;
  #examiner!: Examiner;
  readonly #cpuRuns = new Map<string, CpuRuns>();

  constructor(
    private readonly services: WorkerServices,
    private readonly pool: Pool,
  ) {}

  attach(files: AttachedBlob[]): void {
    this.#files = files;
    this.#filesChanged = true;
  }

  readonly proofread = proofread;

  async load(request: RunRequest, suitedPresets: string[]): Promise<Description> {
    const loaded = new Case({ ...request, files: request.judgeFiles ?? request.files }, this.services);
    this.services.setLogging(true);
    await loaded.evaluate(this.#files, suitedPresets);
    this.#case = loaded;
    // The last run's outputs go now, before another input is made beside them.
    this.#examiner = new Examiner(loaded, undefined, this.pool);
    this.#cpuRuns.clear();
    return loaded.describe([]);
  }

  async prepare() {
    const loaded = this.#case;
    const { definition, attachments, request } = loaded;
    const seed = request.seed ?? DEFAULT_SEED;
    loaded.choose();
    if (this.#filesChanged || !this.#kept?.holdsFor(loaded)) {
      this.#kept = undefined as never;
      this.#filesChanged = false;
      const progress = loaded.announce({ stage: 'input' }, definition.input);
      const { specs, params } = loaded;
      const input = await this.services.watch(prepareInput(definition, { specs, params, seed, attachments, progress }));
      this.#kept = new Kept(input, loaded);
    }
    const { input, id } = this.#kept;
    loaded.specs = withChanges(loaded.specs, input.suggestions);
    this.#kept.dropStaleResults(loaded);
    this.#examiner = new Examiner(loaded, input.value, this.pool);
    const { params } = loaded;
    const work = definition.work?.(input.value, { params });
    const description = loaded.describe(arrayFields(input.value));
    return { description, params, seed, notes: input.notes, inputId: id, work };
  }

  input(): unknown {
    return structuredClone(this.#kept.input.value);
  }

  /** Looks for an untimed reference, and says whether there is one. */
  async findExpected(): Promise<boolean> {
    const { definition, attachments, specs } = this.#case;
    const params = visibleTo('expected', specs, this.#case.params);
    if (definition.expected) this.#case.announce({ stage: 'reference' }, definition.expected);
    const value =
      (await attachments.expected()) ??
      (await definition.expected?.(this.input(), { data: await attachments.data(), params }));
    this.#examiner.expected = value === undefined ? undefined : { value };
    return value !== undefined;
  }

  /** The first run of a CPU variant, or the one kept from earlier. */
  async runCpu(name: string, asReference: boolean): Promise<{ sample: Sample; setup?: Sample }> {
    const result = this.#kept.result(name) ?? this.#kept.keep(name, await this.#runCpu(name, 'reference'), this.#case);
    if (asReference) this.#examiner.expected = { value: result.output, by: name };
    return { sample: result.sample, setup: result.setup };
  }

  async repeatCpu(name: string): Promise<{ sample: Sample; finding: Finding }> {
    this.services.setLogging(false);
    const { output, sample } = await this.#runCpu(name, 'timing');
    return { sample, finding: await this.check({ name, device: 'cpu' }, { output, shapes: {} }) };
  }

  /** Without `submitted`, checks a CPU variant's first output. */
  async check(variant: VariantId, submitted?: Submitted, rerunOnGpu?: Rerun): Promise<Finding> {
    const first = variant.device === 'cpu' ? this.#kept.result(variant.name) : undefined;
    const checking = this.#examiner.check(variant, submitted ?? { output: first?.output, shapes: {} }, rerunOnGpu);
    return withThreads(await this.services.watch(checking), first?.threads);
  }

  listOutputs(variant: string): string[] {
    return this.#examiner?.sheets.get(variant)?.names() ?? [];
  }

  askOutput(variant: string, output: string, question: Question): unknown {
    const sheets = this.#examiner?.sheets.get(variant);
    if (!sheets) throw new KernelpadError('usage', 'The output is gone. Run again to see it.');
    return sheets.answer(output, question);
  }

  fileNames(variant: VariantId): string[] {
    return Object.keys(this.#outputFiles(variant));
  }

  async file(variant: VariantId, name: string): Promise<Uint8Array> {
    const files = this.#outputFiles(variant);
    if (!Object.hasOwn(files, name)) throw refuseUnknown('file', name, Object.keys(files));
    const contents = await files[name]();
    return typeof contents === 'string' ? new TextEncoder().encode(contents) : contents.slice();
  }

  #runCpu(name: string, stage: Progress['stage']): Promise<CpuResult> {
    const variant = this.#case.cpuVariant(name);
    const runs = this.#cpuRuns.get(name) ?? new CpuRuns(variant, this.#kept.input.value, this.#case, this.pool);
    this.#cpuRuns.set(name, runs);
    return this.services.watch(runs.run(this.#case.announce({ stage, variant: name }, variant.run)));
  }

  #outputFiles(variant: VariantId): FileMakers {
    const submitted = this.#examiner.firstOutput(variant);
    return submitted ? outputFiles(submitted, this.#kept.input.value, this.#case) : {};
  }
}
