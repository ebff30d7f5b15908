/**
 * The calls that look into the last run. One that is listed here can be called from the page as
 * `sandbox.inspect('name', ...args)`. Its arguments are plain data, and the arrays in its result are moved, not copied.
 */
import type { CompareOptions } from '../../compare';
import { askBinding } from './buffers';
import { describeDispatch, listDispatches } from './dispatches';
import type { Reruns } from './reruns';

type Simulated = typeof import('./simulated');

/** Fetches the simulator when the tool is first called. */
const simulated =
  <Name extends keyof Simulated>(name: Name) =>
  async (...args: Parameters<Simulated[Name]>): Promise<Awaited<ReturnType<Simulated[Name]>>> =>
    Reflect.apply((await import('./simulated'))[name], undefined, args);

export const TOOLS = {
  listDispatches,
  describeDispatch,
  askBinding,
  debug: simulated('debug'),
  findFaultyDispatch: simulated('findFaultyDispatch'),
  modelDispatch: simulated('modelDispatch'),
  visitsOf: simulated('visitsOf'),
  compareWithSimulator: async (reruns: Reruns, variant: string, tolerances: Record<string, CompareOptions> = {}) =>
    (await import('../races/compare')).compareWithSimulator(reruns, variant, tolerances),
} satisfies Record<string, (reruns: Reruns, ...args: never[]) => unknown>;

export type ToolName = keyof typeof TOOLS;
export type ToolArgs<Name extends ToolName> =
  Parameters<(typeof TOOLS)[Name]> extends [unknown, ...infer Args] ? Args : never;
export type ToolResult<Name extends ToolName> = Awaited<ReturnType<(typeof TOOLS)[Name]>>;
