/** The options that the commands share, and how they change a project. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Project } from '../src/project';
import { INVOCATION_HELP, type Invocation, parseInvocation } from '../src/report/invocation';
import { DEFAULT_RACE_BUDGET } from '../src/report/races';
import type { Verdict } from '../src/report/report';
import { DEFAULT_SUBGROUP_SIZE, type DeviceOptions, SUBGROUP_SIZES } from '../src/report/request';
import { loadTarget, readAttachments } from './target';

export interface ProjectOptions {
  set?: string[];
  data?: string[];
  preset?: string;
  variant?: string[];
  repeats?: number;
  seed?: number;
  loopBudget?: number;
}

export interface RunOptions extends ProjectOptions, DeviceOptions {
  json?: boolean;
  out?: string;
  requirePass?: boolean;
  skipReference?: boolean;
  invocation?: Invocation;
  software?: boolean;
  checkRaces?: boolean;
  raceBudget?: number;
  access?: boolean;
  solution?: boolean;
  timeout: number;
}

export const collect = (value: string, earlier: string[] = []) => [...earlier, value];

export const wholeNumber = (least: number) => (text: string) => {
  if (text.trim() && Number.isSafeInteger(Number(text)) && Number(text) >= least) return Number(text);
  throw new InvalidArgumentError(`It must be a whole number from ${least} up.`);
};

function subgroupSize(text: string): number {
  if (SUBGROUP_SIZES.includes(Number(text))) return Number(text);
  throw new InvalidArgumentError(`It must be one of ${SUBGROUP_SIZES.join(', ')}.`);
}

function invocation(text: string): Invocation {
  const id = parseInvocation(text);
  if (id) return id;
  throw new InvalidArgumentError(INVOCATION_HELP);
}

function servers(text: string, earlier: string[] = []): string[] {
  if (URL.canParse(text) && /^(ws|http)s?:/.test(text)) return [...earlier, text];
  throw new InvalidArgumentError(
    'It must be the address that "playwright run-server" prints, such as ws://host:3000/.',
  );
}

export const connectOption = () =>
  new Option('--connect <ws://address>', 'spread the work over Playwright servers (repeatable)').argParser(servers);

export function withProjectOptions(command: Command): Command {
  return command
    .argument('<target>', "a sample's name, a folder or its zip, a .wgsl or .ts file, a project file, or a link")
    .option('--set <name=value>', 'set a parameter (repeatable)', collect)
    .option('--data <[name=]file>', 'attach a file, or the files in a folder (repeatable)', collect)
    .option('--preset <name>', 'start from a preset')
    .option('--variant <name>', 'run only this variant, and the reference (repeatable)', collect)
    .option('--repeats <n>', 'timed repeats of each variant (default: about a second of them)', wholeNumber(1))
    .option('--seed <n>', 'seed of the random input (default: 1)', wholeNumber(0))
    .option('--loop-budget <n>', 'loop iterations allowed to one invocation in the guarded pass', wholeNumber(1));
}

export function withRunOptions(command: Command): Command {
  return withProjectOptions(command)
    .option('--require-pass', 'exit with 1 when the verdict is unchecked')
    .option('--skip-reference', 'run no CPU variant')
    .option('--invocation <x[,y,z]>', 'show the printf lines of this invocation alone', invocation)
    .option(
      '--timeout <seconds>',
      'give up on a step that reports no progress for this long; 0 never does',
      wholeNumber(0),
      60,
    )
    .option('--software', 'use SwiftShader, even where there is a GPU')
    .option('--simulator', 'run the kernels on the simulator: verdicts, but no GPU times')
    .option('--subgroup-size <n>', `of the simulator (default: ${DEFAULT_SUBGROUP_SIZE})`, subgroupSize)
    .option('--race-budget <steps>', `for each variant's race check (default: ${DEFAULT_RACE_BUDGET})`, wholeNumber(1))
    .option('--access', 'model memory segments, bank conflicts and active lanes on the simulator')
    .option('--default-limits', 'use only the limits and features that every WebGPU device has')
    .option('--without <feature>', 'do without a WebGPU feature (repeatable)', collect);
}

export const exitStatus = (verdict: Verdict, { requirePass }: RunOptions) =>
  ({ pass: 0, unchecked: requirePass ? 1 : 0, fail: 1, error: 2 })[verdict];

/** What a session is asked to run. */
export async function requestFrom(target: string, options: RunOptions) {
  const { name: _, missingData = [], ...project } = await projectFrom(target, options);
  if (missingData.length) {
    const message = `This link needs data that was too large to go in it. Attach with --data: ${missingData.map(({ name }) => name).join(', ')}.`;
    throw Object.assign(new Error(message), { kind: 'data' });
  }
  const { skipReference, defaultLimits, without, simulator, subgroupSize, checkRaces, raceBudget, timeout } = options;
  const simulation = { simulator, subgroupSize, checkRaces, raceBudget, modelAccess: options.access };
  return {
    ...project,
    ...simulation,
    skipReference,
    defaultLimits,
    without,
    printInvocation: options.invocation,
    timeoutMs: 1000 * timeout,
  };
}

export async function projectFrom(target: string, options: ProjectOptions): Promise<Project> {
  const project = await loadTarget(target);
  const settings = (options.set ?? []).map((setting) => {
    const [, name, value] = /^([^=]+)=(.*)$/s.exec(setting) ?? [];
    if (!name) throw new Error(`--set needs name=value, but got "${setting}".`);
    return [name, value];
  });
  const data = options.data?.flatMap(readAttachments) ?? [];
  const isReplaced = (file: { slot?: string }) => data.some(({ slot }) => !slot || !file.slot || slot === file.slot);
  return {
    ...project,
    params: { ...project.params, ...Object.fromEntries(settings) },
    data: [...project.data.filter((file) => !isReplaced(file)), ...data],
    missingData: project.missingData?.filter((file) => !isReplaced(file)),
    preset: options.preset ?? project.preset,
    variants: options.variant ?? project.variants,
    repeats: options.repeats ?? project.repeats,
    seed: options.seed ?? project.seed,
    loopBudget: options.loopBudget ?? project.loopBudget,
  };
}
