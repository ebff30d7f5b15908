/** One run in the GPU worker: the experiment as it was loaded, and the guarded runs of its variants. */
import { usage } from '../../gpu/errors';
import { PrintLog } from '../../gpu/guard/print-log';
import type { ParamValues } from '../../report/params';
import { DEFAULT_LOOP_BUDGET, DEFAULT_SUBGROUP_SIZE, type Progress, type RunRequest } from '../../report/request';
import type { Experiment } from '../definition';
import type { Submitted } from '../judge/judge';
import { refuseUnknown, type Specs } from '../params';
import { announce, definitionOf, type Source, type Variant, variantsOf, type WorkerServices } from '../source';
import { WgslModules, withMain } from '../wgsl-modules';
import type { Bench } from './bench';
import type { Contestant, Decorator } from './contestant';
import { generatedFileSender } from './generated-files';
import { readOutput } from './read-output';
import { scriptVariant } from './script';
import type { Showing } from './showing';
import { Reruns, type RunDecorated } from './tools/reruns';

/** What outlasts a run. */
export interface Venue {
  services: WorkerServices;
  bench: Bench;
  showing: Showing;
  input(): unknown;
}

export class Heat {
  specs: Specs = {};
  params: ParamValues = {};
  /** What the guarded pass learnt of each variant. */
  readonly learnt = new Map<string, { contestant: Contestant; tookMs: number }>();
  readonly reruns: Reruns;

  private constructor(
    readonly venue: Venue,
    readonly request: RunRequest,
    readonly source: Source,
    readonly definition: Experiment,
    loopBudget: number,
  ) {
    const subgroupSize = request.subgroupSize ?? DEFAULT_SUBGROUP_SIZE;
    this.reruns = new Reruns(this.#runDecorated, { loopBudget, subgroupSize });
  }

  /** Loads the modules, and compiles the WGSL that they import. */
  static async load(venue: Venue, request: RunRequest): Promise<Heat> {
    const files = withMain(request.files);
    const wgsl = new WgslModules(files);
    const source = venue.services.load(files, wgsl);
    venue.services.setLogging(false);
    let definition: Experiment = {};
    let loopBudget: number;
    try {
      if (!source.isScript) definition = await definitionOf(source);
    } finally {
      // Broken WGSL can break the TypeScript that imports it, so the compiler's error goes first.
      const asked = request.loopBudget ?? definition.loopBudget ?? DEFAULT_LOOP_BUDGET;
      loopBudget = Math.max(1, Math.min(2 ** 31, Math.floor(asked) || 1));
      await venue.bench.prepare(source, wgsl.imported, Math.min(loopBudget, request.loopCap ?? loopBudget));
    }
    return new Heat(venue, request, source, definition, loopBudget);
  }

  /** The guarded pass. The variant that is `shown` stays set up, for live parameters. */
  async guarded(name: string, shown: boolean): Promise<Submitted> {
    const { services, showing, input } = this.venue;
    const contestant = this.#contestant(name);
    contestant.gpu.onKernel = generatedFileSender(this.request.files, (event) => services.emit(event));
    services.setLogging(true);
    if (shown) showing.adopt(name, contestant);
    try {
      const start = performance.now();
      const log = new PrintLog(
        (line) => services.emit({ type: 'log', line: { ...line, variant: name } }),
        this.request.printInvocation,
      );
      const submitted = await this.#run(name, contestant, input(), this.params, readOutput, 'guarded', log);
      this.learnt.set(name, { contestant, tookMs: performance.now() - start });
      if (!contestant.variant.setup) this.release(contestant);
      return submitted;
    } catch (error) {
      if (shown) showing.clear();
      contestant.dispose();
      throw error;
    }
  }

  /** For a check that wants another input. */
  async rerun(name: string, input: unknown, params: ParamValues): Promise<Submitted> {
    const contestant = this.#contestant(name);
    try {
      return await this.#run(name, contestant, input, params, readOutput, 'checking');
    } finally {
      contestant.dispose();
    }
  }

  /** Repeats the shown variant's `run` alone. It stays guarded, as these values have not been tried. */
  async live(params: ParamValues): Promise<void> {
    const { services, showing, input } = this.venue;
    const shown = showing.current;
    if (!shown) return;
    services.setLogging(false);
    await this.#run(shown.name, shown.contestant, input(), { ...this.params, ...params }, async () => {});
  }

  release(contestant: Contestant): void {
    if (contestant !== this.venue.showing.current?.contestant) contestant.dispose();
  }

  variant(name: string, definition = this.definition): Variant {
    return this.source.isScript
      ? scriptVariant(this.source, definition === this.definition)
      : (variantsOf(definition, 'gpu').get(name) as Variant);
  }

  announce(stage: Progress['stage'], variant: string, fn: unknown) {
    return announce(this.venue.services, { stage, variant, ...this.source.locate(fn) });
  }

  #contestant(name: string, decorate?: Decorator): Contestant {
    return this.venue.bench.contestant(this.variant(name), decorate);
  }

  #run<Result>(
    name: string,
    contestant: Contestant,
    input: unknown,
    params: ParamValues,
    use: (output: unknown) => Promise<Result>,
    stage: Progress['stage'] = 'guarded',
    log?: PrintLog,
  ): Promise<Result> {
    const { definition, specs } = this;
    const { services, bench, showing } = this.venue;
    const { variant, gpu } = contestant;
    const work = async () => {
      if (contestant.needsSetup)
        await contestant.setup(structuredClone(input), specs, params, this.announce(stage, name, variant.setup));
      const own = variant.setup ? undefined : structuredClone(input);
      showing.begin(contestant);
      const output = await contestant.run(own, params, this.announce(stage, name, variant.run));
      const result = await use(output);
      await showing.end(
        contestant,
        output,
        definition.view && (() => definition.view?.(output, { input, params, gpu })),
      );
      return result;
    };
    return bench.guarded(contestant, () => services.watch(work()), log);
  }

  readonly #runDecorated: RunDecorated = async (name, decorate, around) => {
    const { source, definition, specs, params, venue } = this;
    if (source.isScript) {
      const only = 'Only the dispatches of gpu.run can be looked into or checked for races';
      throw usage(`${only}, and this script calls navigator.gpu itself.`);
    }
    const names = [...variantsOf(definition, 'gpu').keys()];
    if (!names.includes(name)) throw refuseUnknown('GPU variant', name, names);
    const contestant = this.#contestant(name, decorate);
    const run = async () => {
      const input = structuredClone(venue.input());
      if (contestant.needsSetup) await contestant.setup(input, specs, params, () => {});
      return contestant.run(input, params, () => {});
    };
    venue.services.setLogging(false);
    try {
      await venue.bench.guarded(contestant, () => venue.services.watch(around(contestant, run)));
    } finally {
      contestant.dispose();
    }
  };
}
