/** The user's files, as the two workers get them from the module loader. */
import { Skip, usage } from '../gpu/errors';
import type { ParamValues } from '../report/params';
import type { SourceLocation } from '../report/report';
import type { Progress, RunEvent } from '../report/request';
import type { Place } from '../wgsl/errors';
import type { Context, Experiment } from './definition';
import { refuseMalformed } from './param-mistakes';
import type { WgslModules } from './wgsl-modules';

export interface Source {
  /** `main.ts` has no default export, and is run from top to bottom. */
  isScript: boolean;
  /** Runs the modules afresh, and gives the default export of `main.ts`. */
  evaluate(): Promise<unknown>;
  /** The functions that the modules export, once evaluated, under names that are the same in every worker. */
  readonly exported: Map<string, unknown>;
  /** Where a function was written. */
  locate(fn: unknown): SourceLocation;
  /** Where a line of some WGSL stands in a TypeScript file. */
  locateInline(code: string, line: number): Place | undefined;
}

/** What a worker offers to the judge or the GPU host inside it. */
export interface WorkerServices {
  load(files: Record<string, string>, wgsl: WgslModules): Source;
  emit(event: RunEvent): void;
  /** Turns the user's console on or off. */
  setLogging(on: boolean): void;
  /** Rejects when an error escapes from user code that nothing awaits. */
  watch<Result>(work: Promise<Result>): Promise<Result>;
}

// biome-ignore lint/suspicious/noExplicitAny: CPU and GPU variants differ in their arguments
type Step = (...args: any[]) => unknown;

export interface Variant {
  setup?: Step;
  run: Step;
}

/** A lone variant is named after its device. */
export function variantsOf(definition: Experiment, device: 'cpu' | 'gpu'): Map<string, Variant> {
  const declared: unknown = definition[device] ?? {};
  const isStaged = (value: unknown) =>
    typeof (value as Variant)?.run === 'function' && typeof (value as Variant).setup === 'function';
  const named = typeof declared === 'function' || isStaged(declared) ? { [device]: declared } : (declared as object);
  return new Map(
    Object.entries(named).map(([name, variant]): [string, Variant] => {
      if (typeof variant === 'function') return [name, { run: variant }];
      if (isStaged(variant)) return [name, variant];
      throw usage(`The ${device} variant ${name} must be a function, or { setup, run }.`, {
        file: 'main.ts',
      });
    }),
  );
}

const FIELDS =
  'params presets data input cpu gpu expected check validate summary view files work loopBudget checkRaces modelAccess'.split(
    ' ',
  );

export async function definitionOf(source: Source): Promise<Experiment> {
  const definition = (await source.evaluate()) as Experiment | undefined;
  const refuse = (message: string) => usage(message, { file: 'main.ts' });
  const unknown = Object.keys(definition ?? {}).find((field) => !FIELDS.includes(field));
  if (unknown) throw refuse(`An experiment has no field named ${unknown}. Its fields are: ${FIELDS.join(', ')}.`);
  if (!definition?.cpu && !definition?.gpu) {
    throw refuse('main.ts needs `export default experiment({ ... })`, with a cpu or a gpu function.');
  }
  refuseMalformed(definition.params ?? {});
  if (Array.isArray(definition.data) || typeof (definition.data ?? {}) !== 'object')
    throw refuse("data names the files to accept, as in `data: { points: { help: 'A CSV file' } }`.");
  return definition;
}

/** Announces a stage, and gives a `progress` that is cheap enough to call in a loop. */
export function announce(services: WorkerServices, stage: Progress): Context['progress'] {
  services.emit({ type: 'progress', progress: stage });
  let last = performance.now();
  return (fraction, message) => {
    if (performance.now() - last < 50) return;
    last = performance.now();
    const progress = {
      ...stage,
      fraction: Number(fraction),
      message: message === undefined ? undefined : String(message),
    };
    services.emit({ type: 'progress', progress });
  };
}

export function contextOf(params: ParamValues, progress: Context['progress']): Context<ParamValues> {
  return {
    params,
    progress,
    skip(reason) {
      throw new Skip(reason);
    },
  };
}
