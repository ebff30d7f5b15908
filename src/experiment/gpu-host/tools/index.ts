/**
 * The calls that look into the last run. One that is listed here can be called from the page as
 * `sandbox.inspect('name', ...args)`. Its arguments are plain data, and the arrays in its result are moved, not copied.
 */
import type { CompareOptions } from '../../compare';
import { askBinding } from './buffers';
import { describeDispatch, listDispatches } from './dispatches';
import type { Reruns } from './reruns';

export const TOOLS = {
  listDispatches,
  describeDispatch,
  askBinding,
  compareWithSimulator: async (reruns: Reruns, variant: string, tolerances: Record<string, CompareOptions> = {}) =>
    (await import('../races/compare')).compareWithSimulator(reruns, variant, tolerances),
} satisfies Record<string, (reruns: Reruns, ...args: never[]) => unknown>;

export type ToolName = keyof typeof TOOLS;
export type ToolArgs<Name extends ToolName> =
  Parameters<(typeof TOOLS)[Name]> extends [unknown, ...infer Args] ? Args : never;
export type ToolResult<Name extends ToolName> = Awaited<ReturnType<(typeof TOOLS)[Name]>>;
