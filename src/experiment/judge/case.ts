/** An experiment as it was loaded for one run: its definition, its files and its parameters. */
import { usage } from '../../gpu/errors';
import type { ParamValues } from '../../report/params';
import type { AttachedBlob, Description, Progress, RunRequest } from '../../report/request';
import type { Context, Experiment } from '../definition';
import { checkedChoices, refuseUnknown, type Specs, valuesOf, withChanges } from '../params';
import { announce, definitionOf, type Source, type Variant, variantsOf, type WorkerServices } from '../source';
import { MOST_THREADS } from '../threads/count';
import { StarterModules, WgslModules, withMain } from '../wgsl-modules';
import { Attachments } from './attachments';

export class Case {
  definition!: Experiment;
  attachments!: Attachments;
  /** With the preset's defaults and, once the input is made, what it suggested. */
  specs: Specs = {};
  readonly files: Record<string, string>;
  readonly wgsl: WgslModules;
  readonly source: Source;
  #preset?: string;
  #chosen: ParamValues = {};

  constructor(
    readonly request: RunRequest,
    private readonly services: WorkerServices,
  ) {
    this.files = withMain(request.files);
    this.wgsl = request.judgeFiles ? new StarterModules(this.files) : new WgslModules(this.files);
    this.source = services.load(this.files, this.wgsl);
  }

  /** Runs the user's top-level code. */
  async evaluate(attached: AttachedBlob[], suitedPresets: string[]): Promise<void> {
    const { source, request } = this;
    this.definition = source.isScript ? { gpu: { script() {} } } : await definitionOf(source);
    const { params: declared = {}, presets = {}, data = {} } = this.definition;
    const preset = request.preset ?? suitedPresets.find((name) => presets[name]);
    if (preset && !Object.hasOwn(presets, preset)) throw refuseUnknown('preset', preset, Object.keys(presets));
    const values = Object.entries(checkedChoices(declared, (preset ? presets[preset] : {}) as ParamValues));
    this.specs = withChanges(declared, Object.fromEntries(values.map(([name, value]) => [name, { default: value }])));
    this.attachments = new Attachments(Object.keys(data), attached);
    this.#preset = preset;
  }

  /** Takes the user's values. Apart from loading, so that the controls appear even where one is refused. */
  choose(): void {
    this.#chosen = checkedChoices(this.specs, this.request.params ?? {});
  }

  get params(): ParamValues {
    return valuesOf(this.specs, this.#chosen);
  }

  /** The name of the `param.threads()` parameter. */
  get threadsParam(): string | undefined {
    const [name, other] = Object.keys(this.specs).filter((each) => this.specs[each].countsThreads);
    const refuse = (message: string) => usage(message, { file: 'main.ts' });
    if (other) throw refuse(`Both ${name} and ${other} set the number of threads. Keep one.`);
    const count = name ? Number(this.params[name]) : 1;
    if (Number.isInteger(count) && count >= 1 && count <= MOST_THREADS) return name;
    throw refuse(`${name} must be a whole number from 1 to ${MOST_THREADS}, but is ${count}.`);
  }

  describe(inputFields: string[]): Description {
    const { definition } = this;
    const variants = (['cpu', 'gpu'] as const).flatMap((device) =>
      [...variantsOf(definition, device).keys()].map((name) => ({ name, device })),
    );
    const slots = Object.entries(definition.data ?? {});
    return {
      params: this.specs,
      presets: Object.keys(definition.presets ?? {}),
      preset: this.#preset,
      data: Object.fromEntries(slots.map(([name, slot]) => [name, { help: String(slot?.help ?? name) }])),
      inputFields,
      variants,
    };
  }

  /** Without a name, the first. */
  cpuVariant(name?: string): Variant {
    const variants = variantsOf(this.definition, 'cpu');
    const variant = variants.get(name ?? [...variants.keys()][0]);
    if (!variant) throw refuseUnknown('CPU variant', name ?? 'reference', [...variants.keys()]);
    return variant;
  }

  /** Says that `fn` is about to run. */
  announce(stage: Progress, fn: unknown): Context['progress'] {
    return announce(this.services, { ...stage, ...this.source.locate(fn) });
  }
}
