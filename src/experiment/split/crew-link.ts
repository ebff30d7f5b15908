/** How the GPU's worker reaches the crew. The worker sets it up, as only it knows how to start one. */
import type { Source } from '../source';
import type { Crew } from './crew';

export type CallCrew = <Method extends keyof Crew>(
  method: Method,
  ...args: Parameters<Crew[Method]>
) => Promise<Awaited<ReturnType<Crew[Method]>>>;

export interface CrewLink {
  call: CallCrew;
  /** The experiment that is loaded. */
  files: Record<string, string>;
  source: Source;
  userConsole: { readonly on: boolean };
}

export const crew: { link?: CrewLink } = {};
