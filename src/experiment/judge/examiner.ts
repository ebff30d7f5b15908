/** Holds one run's outputs against `validate` and the reference. */
import type { ParamValues } from '../../report/params';
import type { Progress } from '../../report/request';
import { type CheckResult, compareShaped, watchingComparisons } from '../compare';
import type { Pool } from '../threads/pool';
import { identical, type Shapes } from '../values';
import { ExpectedFiles } from './attachments';
import type { Case } from './case';
import { CpuRuns } from './cpu-runs';
import { checkResultOf, defaultSummary, type Finding, plainSummary, problemsOf } from './findings';
import { OutputSheets } from './output-sheets';

export interface VariantId {
  name: string;
  device: 'cpu' | 'gpu';
}

/** A variant's output, read back. */
export interface Submitted {
  output: unknown;
  shapes: Shapes;
}

export type Rerun = (input: unknown, params: ParamValues) => Promise<Submitted>;

const keyOf = ({ device, name }: VariantId) => `${device}:${name}`;

const fails = ({ pass, unchecked }: CheckResult) => !pass && !unchecked;

export class Examiner {
  /** `by` is the CPU variant that gave it. */
  expected?: { value: unknown; by?: string };
  /** Each variant's first output, and what was found of it. */
  readonly #checked = new Map<string, Submitted & { finding: Finding }>();
  /** Of each GPU variant: its first output or, if a repeat was the first to be wrong, that one. */
  readonly sheets = new Map<string, OutputSheets>();

  constructor(
    private readonly loaded: Case,
    private readonly input: unknown,
    private readonly pool: Pool,
  ) {}

  firstOutput(variant: VariantId): Submitted | undefined {
    return this.#checked.get(keyOf(variant));
  }

  async check(variant: VariantId, submitted: Submitted, rerunOnGpu?: Rerun): Promise<Finding> {
    const first = this.#checked.get(keyOf(variant));
    if (first && identical(first.output, submitted.output)) return first.finding;
    const [finding, compared] = await watchingComparisons(() =>
      this.#examine(variant, submitted, rerunOnGpu, Boolean(first)),
    );
    if (variant.device === 'gpu' && (!first || finding.verdict === 'fail')) {
      const value = this.expected?.value;
      this.sheets.set(
        variant.name,
        new OutputSheets(submitted, compared, value instanceof ExpectedFiles ? undefined : value),
      );
    }
    if (!first) this.#checked.set(keyOf(variant), { ...submitted, finding });
    return finding;
  }

  async #examine(
    variant: VariantId,
    submitted: Submitted,
    rerunOnGpu: Rerun | undefined,
    isRepeat: boolean,
  ): Promise<Finding> {
    const { loaded, expected } = this;
    const { definition, source } = loaded;
    const { output } = submitted;
    const context = { input: this.input, params: loaded.params };
    const stage = { stage: isRepeat ? 'timing' : 'checking', variant: variant.name } as const;
    loaded.announce(stage, definition.validate ?? definition.check);
    const valid = checkResultOf(
      definition.validate ? await definition.validate(output, context) : true,
      source.locate(definition.validate),
    );
    const isReference = variant.device === 'cpu' && expected?.by === variant.name && !isRepeat;
    const result = fails(valid)
      ? valid
      : isReference
        ? undefined
        : await this.#compare(variant, submitted, stage, rerunOnGpu);
    let summary = {};
    try {
      summary = plainSummary(definition.summary?.(output, context) ?? defaultSummary(output));
    } catch (error) {
      // A wrong output may well break `summary`, and then the mismatch is what matters.
      if (!result || !fails(result)) throw error;
    }
    if (result && fails(result)) return { verdict: 'fail', summary, problems: problemsOf(result) };
    if (result) {
      const note = result.message && String(result.message);
      return { verdict: result.pass ? 'pass' : 'unchecked', summary, note, problems: [] };
    }
    const why = expected ? 'The reference returned nothing to compare with.' : 'There is no reference to compare with.';
    return {
      verdict: 'unchecked',
      summary,
      note: isReference ? undefined : [why, valid.message].join(' ').trim(),
      problems: [],
    };
  }

  async #compare(
    variant: VariantId,
    { output, shapes }: Submitted,
    stage: Progress,
    rerunOnGpu?: Rerun,
  ): Promise<CheckResult | undefined> {
    const { loaded, expected, pool } = this;
    const { definition, source, params } = loaded;
    if (!expected) return undefined;
    const { check } = definition;
    const { value } = expected;
    if (typeof check !== 'function' || value instanceof ExpectedFiles) {
      const wanted = value instanceof ExpectedFiles ? value.shapedLike(output) : value;
      const result = compareShaped(output, wanted, typeof check === 'object' ? check : {}, shapes);
      return result.compared ? result : undefined;
    }
    const progress = loaded.announce(stage, check);
    const onCpu = (name?: string) => async (input: unknown, changes?: ParamValues) => {
      const runs = new CpuRuns(loaded.cpuVariant(name), input, loaded, pool, { ...params, ...changes });
      return (await runs.run(progress)).output;
    };
    const onGpu = async (input: unknown, changes?: ParamValues) =>
      (await rerunOnGpu?.(input, { ...params, ...changes }))?.output;
    const rerun = { reference: onCpu(), variant: variant.device === 'cpu' ? onCpu(variant.name) : onGpu };
    const returned = await check(output, {
      expected: value,
      input: this.input,
      params,
      variant,
      rerun,
      progress,
    } as never);
    return checkResultOf(returned, source.locate(check));
  }
}
