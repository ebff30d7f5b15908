/** What a tool works with: guarded reruns of the last run's variants, on the same input and parameters. */
import { usage } from '../../../gpu/errors';
import { type Observer, Tap } from '../../../gpu/tap/tap';
import type { TappedDispatch } from '../../../gpu/tap/tapped-dispatch';
import { userLocation } from '../../problems';
import type { Contestant, Decorator } from '../contestant';

/** Runs a variant from its set-up on, guarded and undrawn, and frees its memory. */
export type RunDecorated = (
  variant: string,
  decorate: Decorator,
  around: (contestant: Contestant, run: () => Promise<unknown>) => Promise<void>,
) => Promise<void>;

/** Thrown through the variant's code, to end a rerun that has shown what it was for. */
export class Enough extends Error {}

export class Reruns {
  readonly #kept = new Map<unknown, unknown>();

  constructor(
    private readonly runDecorated: RunDecorated,
    /** What the run was given, for a tool that simulates. */
    readonly simulation: { loopBudget: number; subgroupSize: number },
  ) {}

  /** State that a tool keeps between its calls, until the next run. `make` is also its key. */
  kept<State>(make: () => State): State {
    if (!this.#kept.has(make)) this.#kept.set(make, make());
    return this.#kept.get(make) as State;
  }

  /** Reruns the whole variant. Rejects as its guarded run would. */
  async watch(variant: string, observer: Observer): Promise<{ usedDevice: boolean }> {
    let usedDevice = false;
    let spans: { name: string }[] = [];
    const origin = () => {
      const trace = new Error();
      return { locate: () => userLocation(trace.stack), span: spans.map(({ name }) => name) };
    };
    await this.runDecorated(
      variant,
      (backend) => new Tap(backend, observer, origin),
      async (contestant, run) => {
        contestant.surroundings.openSpan = (name) => {
          const span = { name };
          spans.push(span);
          return () => {
            spans = spans.filter((open) => open !== span);
          };
        };
        await run().catch((error) => {
          if (!(error instanceof Enough)) throw error;
        });
        usedDevice = contestant.usesDevice;
      },
    );
    return { usedDevice };
  }

  /**
   * Reruns as far as one dispatch, and gives what `take` makes of it. `take` must start its reads before it first
   * waits. A fault in the dispatch itself does not stand in the way of what came `before`.
   */
  async to<Result>(
    variant: string,
    index: number,
    moment: 'before' | 'after',
    take: (dispatch: TappedDispatch) => Promise<Result>,
  ): Promise<Result> {
    let taken: Promise<Result> | undefined;
    let total = 0;
    const look = (dispatch: TappedDispatch) => {
      total++;
      if (dispatch.index < index) return;
      taken ??= handled(take(dispatch));
      throw new Enough();
    };
    await this.watch(variant, { [moment]: look }).catch((error) => {
      if (!taken) throw error;
    });
    if (taken) return taken;
    throw usage(`${variant} has ${total} dispatches, counted from 0, so there is no ${index}.`);
  }
}

/** For a promise that is awaited later: an unhandled rejection would end the rerun. */
export function handled<Result>(promise: Promise<Result>): Promise<Result> {
  promise.catch(() => {});
  return promise;
}
