/** The timed repeats of one run, without guards. Only a variant that has passed its guarded run gets here. */
import { usage } from '../../gpu/errors';
import type { WebGpuBackend } from '../../gpu/webgpu/backend';
import type { Analysis } from '../../report/critical-path';
import type { Sample } from '../../report/timing';
import { splitPhases, type Trace } from '../../report/trace';
import type { Experiment } from '../definition';
import type { Submitted } from '../judge/judge';
import { definitionOf } from '../source';
import type { Contestant } from './contestant';
import type { Heat } from './heat';
import { profileOf } from './profiling';
import { readOutput } from './read-output';
import type { Profiling, Traced, Workbench } from './workbench';

/** A variant whose guarded run took this long is too slow to be repeated by default. */
const TIMED_ONCE_MS = 5000;
/** A quicker set-up is timed three times. */
const QUICK_SETUP_MS = 100;

function sampleOf(trace: Trace): Sample {
  const { uploadBytes, readbackBytes, dispatches, timerStepMs } = trace;
  return { ...splitPhases(trace), uploadBytes, readbackBytes, dispatches, timerStepMs };
}

export class TimedRuns {
  /** Loaded afresh, so that nothing guarded lingers in the user's modules. */
  #definition?: Experiment;
  readonly #contestants = new Map<string, Contestant<WebGpuBackend>>();

  constructor(private readonly heat: Heat) {}

  /** Nothing is timed on the simulator. */
  get #workbench(): Workbench {
    return this.heat.venue.bench as Workbench;
  }

  /** Compiles a variant's kernels without guards and, if it is staged, sets it up. */
  async warm(name: string): Promise<{ compileMs: number; setup?: Sample }> {
    const { heat } = this;
    const { services, bench } = heat.venue;
    const learnt = heat.learnt.get(name);
    if (!learnt) throw usage(`${name} has not passed its guarded run.`);
    services.setLogging(false);
    const { contestant: guarded, tookMs } = learnt;
    if (guarded.variant.setup && tookMs < TIMED_ONCE_MS) {
      // State that the first run left behind could make a later one endless, so the second is guarded too.
      const again = () => guarded.run(undefined, heat.params, heat.announce('timing', name, guarded.variant.run));
      await bench.guarded(guarded, () => services.watch(again()));
    }
    heat.release(guarded);
    this.#definition ??= heat.source.isScript ? {} : await definitionOf(heat.source);
    const contestant = this.#workbench.unguardedTwin(guarded, heat.variant(name, this.#definition));
    this.#contestants.set(name, contestant);
    const progress = heat.announce('timing', name, contestant.variant.setup);
    const compileMs = await this.#workbench.compile(guarded);
    if (!contestant.needsSetup) return { compileMs };
    // A first set-up pays for new buffers, which would count against whichever variant goes first.
    const setups: Sample[] = [];
    do {
      contestant.dispose();
      const input = structuredClone(heat.venue.input());
      const [, trace] = await this.#timed(contestant, () => contestant.setup(input, heat.specs, heat.params, progress));
      setups.push(splitPhases(trace));
    } while (setups.length < 3 && setups[0].wallMs < QUICK_SETUP_MS);
    return { compileMs, setup: setups.sort((a, b) => a.wallMs - b.wallMs)[setups.length >> 1] };
  }

  async repeat(name: string): Promise<{ sample: Sample; submitted: Submitted }> {
    const [submitted, trace] = await this.#repeat(name, readOutput);
    return { sample: sampleOf(trace), submitted };
  }

  /** `dispatches` is how many a timed repeat had. */
  profile(name: string, dispatches: number): Promise<Analysis> {
    return profileOf(this.#contestants.get(name) as Contestant<WebGpuBackend>, async (inspector) => {
      const [, , journal] = await this.#repeat(name, async () => {}, { inspector, dispatches });
      return journal;
    });
  }

  dispose(): void {
    for (const contestant of this.#contestants.values()) contestant.dispose();
  }

  async #timed<Result>(
    contestant: Contestant,
    work: () => Promise<Result>,
    profiling?: Profiling,
  ): Promise<Traced<Result>> {
    const { services, showing } = this.heat.venue;
    await showing.viewer.hold();
    try {
      return await this.#workbench.timed(contestant, () => services.watch(work()), profiling);
    } finally {
      showing.viewer.release();
    }
  }

  async #repeat<Result>(
    name: string,
    use: (output: unknown) => Promise<Result>,
    profiling?: Profiling,
  ): Promise<Traced<Result>> {
    const { heat } = this;
    const contestant = this.#contestants.get(name) as Contestant;
    heat.venue.services.setLogging(false);
    const input = contestant.variant.setup ? undefined : structuredClone(heat.venue.input());
    const progress = heat.announce('timing', name, contestant.variant.run);
    const [output, trace, journal] = await this.#timed(
      contestant,
      () => contestant.run(input, heat.params, progress),
      profiling,
    );
    const result = await use(output);
    contestant.sweep();
    return [result, trace, journal];
  }
}
